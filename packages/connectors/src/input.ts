import { SaysoError } from '@sayso/protocol/errors';
import { isObject, type Json, type JsonObject } from '@sayso/protocol/json';

export function propertiesOf(schema: JsonObject | undefined): JsonObject {
  return isObject(schema?.properties) ? schema.properties : {};
}

function typeOf(value: Json): string {
  if (value === null) return 'null';
  return Array.isArray(value) ? 'array' : typeof value;
}

/** Checks the top level's required names and types. An author's patterns are never run, since one could stall the host. */
export function checkInput(input: Json | undefined, schema: JsonObject | undefined): JsonObject {
  if (!isObject(input)) throw new SaysoError('bad_input', 'The input must be a JSON object.');
  const required = [schema?.required].flat().filter((name) => typeof name === 'string');
  const missing = required.find((name) => !Object.hasOwn(input, name));
  if (missing) throw new SaysoError('bad_input', `The input needs ${JSON.stringify(missing)}.`);
  for (const [name, property] of Object.entries(propertiesOf(schema))) {
    const value = Object.hasOwn(input, name) ? input[name] : undefined;
    const type = isObject(property) ? property.type : undefined;
    if (value === undefined || typeof type !== 'string') continue;
    if (type === 'integer' ? !Number.isInteger(value) : typeOf(value) !== type)
      throw new SaysoError(
        'bad_input',
        `${JSON.stringify(name)} must be of the type ${JSON.stringify(type)}.`,
      );
  }
  return input;
}
