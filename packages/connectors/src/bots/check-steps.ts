import { AI_STEP, type Bot, type JsonObject, type Step } from '@sayso/protocol';
import { lineOf } from '@sayso/protocol/toml';
import { propertiesOf } from '../input.ts';
import type { Registry } from '../registry.ts';
import { botRefusal } from './definition.ts';
import { commandProblemIn, hasBrokenPlaceholder, placeholdersIn } from './values.ts';

const TRIGGER_VALUE = { manual: 'time', cron: 'time', note: 'text', file: 'path' } as const;

export async function actionsOf(
  registry: Registry,
  connector: string,
): Promise<readonly { name: string; input_schema?: JsonObject }[] | undefined> {
  return connector === AI_STEP.connector
    ? [AI_STEP.action]
    : (await registry.find(connector))?.manifest.actions;
}

function inputProblemIn(
  { input = {} }: Step,
  schema: JsonObject | undefined,
  earlier: ReadonlySet<string>,
  triggerValue: string,
): string | undefined {
  const names = Object.keys(propertiesOf(schema));
  const stray =
    names.length > 0 &&
    !schema?.additionalProperties &&
    Object.keys(input).find((name) => !names.includes(name));
  if (stray) return `this action takes no "${stray}". It takes ${names.join(', ')}`;
  const missing = [schema?.required]
    .flat()
    .find((name) => typeof name === 'string' && !Object.hasOwn(input, name));
  if (missing) return `the input needs ${JSON.stringify(missing)}`;
  if (hasBrokenPlaceholder(input)) return 'write a value with dots alone, such as {{feed.items.0.title}}';
  for (const path of placeholdersIn(input)) {
    const [source = '', field = triggerValue] = path.split('.');
    if (source === 'trigger' && field !== triggerValue)
      return `this trigger gives only {{trigger.${triggerValue}}}`;
    if (source !== 'trigger' && !earlier.has(source)) return `{{${path}}} names no earlier step`;
  }
  return commandProblemIn(input);
}

/** Refuses, by its line, whatever could only fail or mislead once the bot ran. */
export async function checkSteps({ steps, trigger }: Bot, toml: string, registry: Registry): Promise<void> {
  const earlier = new Set<string>();
  for (const [index, step] of steps.entries()) {
    const refuse = (key: string, problem: string): Error =>
      botRefusal(lineOf(toml, ['steps', index, key]), `${problem}.`);
    const actions = await actionsOf(registry, step.connector);
    if (!actions) throw refuse('connector', `no connector is called "${step.connector}"`);
    const action = actions.find(({ name }) => name === step.action);
    if (!action) throw refuse('action', `${step.connector} has no action "${step.action}"`);
    const problem = inputProblemIn(step, action.input_schema, earlier, TRIGGER_VALUE[trigger.type]);
    if (problem) throw refuse('input', problem);
    earlier.add('previous').add(step.name ?? 'previous');
  }
}
