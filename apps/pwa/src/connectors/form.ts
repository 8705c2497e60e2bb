import { propertiesOf } from '@sayso/connectors/input';
import { isObject, parseJson, type Json, type JsonObject } from '@sayso/protocol/json';
import { Explained, t } from '../locales/text.ts';

export interface FormField {
  readonly name: string;
  readonly hint: string;
  readonly isRequired: boolean;
  readonly kind: 'text' | 'lines' | 'json';
  /** As JSON, unless the kind is text. */
  readonly choices?: readonly string[];
}

/** With no schema, the one field is the whole input. */
export const WHOLE = '';

export function fieldsOf(schema: JsonObject | undefined): FormField[] {
  if (!schema) return [{ name: WHOLE, hint: '', isRequired: false, kind: 'json' }];
  const required = [schema.required].flat();
  return Object.entries(propertiesOf(schema)).map(([name, property]) => {
    const {
      type = 'string',
      description,
      items,
      enum: listed,
    } = isObject(property) ? property : ({} as JsonObject);
    const kind =
      type === 'string'
        ? 'text'
        : type === 'array' && isObject(items) && items.type === 'string'
          ? 'lines'
          : 'json';
    const choices = type === 'boolean' ? [true, false] : Array.isArray(listed) ? listed : undefined;
    return {
      name,
      kind,
      hint: typeof description === 'string' ? description : '',
      isRequired: required.includes(name),
      choices: choices && [
        ...new Set(choices.map((each) => (kind === 'text' ? String(each) : JSON.stringify(each)))),
      ],
    };
  });
}

/** Empty fields are left out. In a bot, a field may instead hold a placeholder. */
export function inputOf(
  fields: readonly FormField[],
  typed: Readonly<Record<string, string | undefined>>,
): JsonObject {
  const entries = fields.flatMap(({ name, kind }): [string, Json][] => {
    const text = typed[name] ?? '';
    if (text === '') return [];
    const value =
      kind === 'text' || /^\{\{[\w. -]+\}\}$/.test(text)
        ? text
        : kind === 'lines'
          ? text.replace(/\n$/, '').split('\n')
          : parseJson(text);
    if (value === undefined || (name === WHOLE && !isObject(value)))
      throw new Explained(t.connectors.notJson(name || t.action.input));
    return name === WHOLE && isObject(value) ? Object.entries(value) : [[name, value]];
  });
  return Object.fromEntries(entries);
}
