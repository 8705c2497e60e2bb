import { refusal } from '@sayso/policy';
import { AI_STEP, type Bot, type Json, type JsonObject } from '@sayso/protocol';
import type { Errand } from '../broker.ts';
import { checkInput } from '../input.ts';
import type { Registry } from '../registry.ts';
import type { Runner } from '../runner.ts';
import type { World } from '../world.ts';
import { actionsOf } from './check-steps.ts';
import { fillInput } from './values.ts';

export interface ChainParts {
  readonly world: World;
  readonly registry: Registry;
  readonly runner: Runner;
}

/** Runs the steps in turn, and gives the last one's value. `mayGoOn` is asked before each. */
export async function runChain(
  { steps }: Bot,
  trigger: JsonObject,
  errand: Errand,
  { world, registry, runner }: ChainParts,
  mayGoOn: (stepsDone: number) => Promise<boolean>,
): Promise<Json> {
  const values: Record<string, Json> = { trigger };
  for (const [index, { name = 'previous', connector, action, input = {} }] of steps.entries()) {
    if (!(await mayGoOn(index))) throw refusal('revoked');
    const schema = (await actionsOf(registry, connector))?.find((each) => each.name === action)?.input_schema;
    const filled = fillInput(input, schema, values, () => (errand.flow.isPrivate = true));
    values[name] = values.previous = await (connector === AI_STEP.connector
      ? world.askModel(checkInput(filled, schema).prompt as string, errand)
      : runner.run(connector, action, filled, errand));
  }
  errand.signal.throwIfAborted();
  return values.previous ?? null;
}
