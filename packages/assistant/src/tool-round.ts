import type { Toolbox, ToolUser, Usage } from '@sayso/policy';
import {
  failureOf,
  hasCode,
  isObject,
  MAX_SHARED_CHARACTERS,
  parseJson,
  type ChatNews,
  type Json,
  type JsonObject,
  type Shared,
  type ToolFacts,
} from '@sayso/protocol';
import type { ToolRequest } from './adapters/adapter.ts';
import type { RawCall } from './answer.ts';
import type { Screen } from './screen.ts';

type State = Extract<ChatNews, { news: 'tool' }>['state'];

/** Apart from an approved result, these fixed words are all that the model is told. */
const TOLD: Record<Exclude<State, 'shared'> | 'bad_json' | 'declined', string> = {
  done: 'Done.',
  not_shared: 'The tool ran. The person did not share its result.',
  withheld: 'The tool ran. Its result was withheld as unsafe.',
  hidden: 'There is no such tool.',
  failed: 'It was not done. Do not try again unless the person asks.',
  declined: 'The person declined, so no more tools are run for this message.',
  bad_json: 'The arguments were not a JSON object. Nothing was done.',
};

export interface Round {
  readonly offered: readonly ToolFacts[];
  readonly toolbox: Toolbox;
  readonly screen: Screen;
  readonly usage: Usage;
  readonly user: ToolUser;
  /** Resolves once a passkey has approved that exact text. */
  readonly share: (shared: Shared) => Promise<void>;
  tell(news: ChatNews): Promise<void>;
  /** Once the person has said no, nothing more is put to them for this message. */
  isDeclined: boolean;
}

/** As plain lines, so that a person can read it and JSON's escapes hide nothing from the sanitizer. */
function spelled(value: Json): string {
  if (typeof value !== 'object' || value === null) return String(value);
  return Object.entries(value)
    .map(([name, each]) => (Array.isArray(value) ? '' : `${name}: `) + spelled(each))
    .join('\n');
}

function saysNothing(output: Json): boolean {
  return (
    output === null ||
    (isObject(output) &&
      Object.entries(output).every(([name, value]) => name === 'status' && typeof value === 'number'))
  );
}

async function passOn(output: Json, { screen, usage, share }: Round): Promise<[State, string?]> {
  if (saysNothing(output)) return ['done'];
  const screened = await screen.outgoing(spelled(output)).catch(() => undefined);
  if (!screened || screened.hasInjection) {
    await usage.countBlocks(screened ? 1 : 0);
    return ['withheld'];
  }
  const isLong = screened.text.length > MAX_SHARED_CHARACTERS;
  const text = isLong
    ? `${screened.text.slice(0, MAX_SHARED_CHARACTERS).replace(/\p{Surrogate}/gu, '')}\n[The rest was cut.]`
    : screened.text;
  return share({ source: 'tool', text, mayHoldInstructions: false }).then(
    () => ['shared', text],
    () => ['not_shared'],
  );
}

/** Does what the model proposed, as far as the policy and the person allow. Gives both halves for the history. */
export async function useTool(
  call: RawCall,
  id: string,
  round: Round,
): Promise<{ request: ToolRequest; text: string }> {
  const input = parseJson(call.json.trim() || '{}');
  const isOffered = round.offered.some(({ name }) => name === call.name);
  const name = /^[\w-]{1,64}$/.test(call.name) ? call.name : 'unknown';
  const request = { id, name, input: isObject(input) ? input : {} };
  const ending = async (state: State, text: string, error?: unknown): ReturnType<typeof useTool> => {
    await round.tell({
      news: 'tool',
      name,
      state,
      ...(error !== undefined && { failure: failureOf(error) }),
    });
    return { request, text };
  };
  if (!isOffered) return ending('hidden', TOLD.hidden);
  if (round.isDeclined) return ending('failed', TOLD.declined);
  if (!isObject(input)) return ending('failed', TOLD.bad_json);
  try {
    await round.screen.outgoing(spelled(input));
    const [state, text] = await passOn(
      await round.toolbox.run(name, round.screen.restore(input) as JsonObject, round.user),
      round,
    );
    round.isDeclined = state === 'not_shared';
    return await ending(state, text ?? TOLD[state === 'shared' ? 'done' : state]);
  } catch (error) {
    round.isDeclined = hasCode(error, 'denied') || hasCode(error, 'timed_out');
    return hasCode(error, 'forbidden') ? ending('hidden', TOLD.hidden) : ending('failed', TOLD.failed, error);
  }
}
