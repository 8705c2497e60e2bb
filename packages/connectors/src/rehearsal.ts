import { permittedUrl } from '@sayso/policy/capabilities';
import { isObject, SaysoError, type Capability, type Json } from '@sayso/protocol';
import { readRequest, requestEffectOf, rootsOf } from './host-calls.ts';
import type { HostCall } from './sandbox/contract.ts';
import type { Files } from './world.ts';

/** With no gate there is no effect: a call is held to the capabilities, and then given a prepared answer. */
export function rehearsal(
  capabilities: readonly Capability[],
  answers: Json | undefined,
  files: Pick<Files, 'locate'>,
  onEffect: (call: HostCall, json: string) => void,
): (call: HostCall, json: string) => Promise<Json> {
  const state = new Map<string, string | null>();
  const left = new Map(
    Object.entries(isObject(answers) ? answers : {}).map(([call, given]) => [
      call,
      Array.isArray(given) ? [...(given as Json[])] : [given],
    ]),
  );
  return async (call, json) => {
    const prepared = left.get(call) ?? [];
    const answer = prepared.length > 1 ? prepared.shift() : prepared[0];
    if (call === 'state_get') return answer ?? { value: state.get(readRequest(call, json).key) ?? null };
    if (call === 'state_set') {
      const { key, value } = readRequest(call, json);
      state.set(key, value);
      return {};
    }
    if (call === 'http') requestEffectOf(readRequest(call, json), capabilities, '', false);
    else if (call === 'open_page')
      permittedUrl(capabilities, 'BrowserNavigate', readRequest(call, json).url, '');
    else if (call !== 'run_command' && answer === undefined)
      await files.locate(
        readRequest(call, json).path,
        rootsOf(capabilities, call === 'write_file' ? 'FilesystemWrite' : 'FilesystemRead'),
      );
    onEffect(call, json);
    if (answer === undefined)
      throw new SaysoError(
        'not_permitted',
        `A test performs no ${call}, which needs an approval. Give it an answer with --answers.`,
      );
    return answer;
  };
}
