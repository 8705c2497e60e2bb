import { readRequest, requestEffectOf, rootsOf, wiredFor } from '@sayso/connectors/host-calls';
import { checkInput } from '@sayso/connectors/input';
import { parseManifest } from '@sayso/connectors/manifest';
import { checkPackage, refuseIfToxic, verifyPackage } from '@sayso/connectors/package';
import { MAX_MESSAGE_BYTES, type HostCall, type Sandbox } from '@sayso/connectors/sandbox/contract';
import { permittedUrl } from '@sayso/policy/capabilities';
import { revealAsText } from '@sayso/policy/visible';
import { isObject, parseJson, SaysoError, type Capability, type Json } from '@sayso/protocol';
import { WorkerSandbox } from '../adapters/sandbox-pool.ts';
import { Confinement } from '../connectors/confinement.ts';
import { nativeVerifier } from '../connectors/native-verifier.ts';
import { readNamedFile, readPackageFolder } from '../connectors/package-folder.ts';

function inSandbox<T>(use: (sandbox: Sandbox) => Promise<T>): Promise<T> {
  const sandbox = new WorkerSandbox();
  return use(sandbox).finally(() => sandbox.close());
}

export async function check(folder: string): Promise<void> {
  const { manifest: text, wasm } = await readPackageFolder(folder);
  const manifest = parseManifest(text);
  await inSandbox((sandbox) => checkPackage({ manifest, wasm }, sandbox));
  const { name, version, author_key: key = '', actions, capabilities = [] } = manifest;
  console.log(`${name} ${revealAsText(version)} passes every check. Its author's key is ${key}.`);
  console.log(`Actions: ${actions.map((each) => each.name).join(', ')}`);
  console.log(
    `Capabilities: ${capabilities.map((each) => revealAsText(Object.values(each).join(' '))).join(', ') || 'none'}`,
  );
}

/** With no gate there is no effect: a call is held to the capabilities, and then given a prepared answer. */
function rehearsal(
  capabilities: readonly Capability[],
  answers: Json | undefined,
  dataFolder: string,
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
      await new Confinement(dataFolder).locate(
        readRequest(call, json).path,
        rootsOf(capabilities, call === 'write_file' ? 'FilesystemWrite' : 'FilesystemRead'),
      );
    console.error(`${call} ${revealAsText(json.slice(0, 500))}`);
    if (answer === undefined)
      throw new SaysoError(
        'not_permitted',
        `A test performs no ${call}, which needs an approval. Give it an answer with --answers.`,
      );
    return answer;
  };
}

/** An unsigned connector can be tried, but not one whose signature is wrong. */
export async function test(
  dataFolder: string,
  folder: string,
  action: string,
  options: { input: string; answers?: string },
): Promise<void> {
  const { manifest: text, wasm } = await readPackageFolder(folder);
  const manifest = parseManifest(text);
  if (manifest.signature) verifyPackage({ manifest, wasm });
  refuseIfToxic(manifest);
  const declared = manifest.actions.find(({ name }) => name === action);
  if (!declared)
    throw new SaysoError(
      'bad_input',
      `Its actions are: ${manifest.actions.map(({ name }) => name).join(', ')}.`,
    );
  const input = checkInput(parseJson(options.input), declared.input_schema);
  const answers =
    options.answers &&
    parseJson(new TextDecoder().decode(await readNamedFile(options.answers, MAX_MESSAGE_BYTES)));
  if (options.answers && !isObject(answers))
    throw new SaysoError('bad_input', `${options.answers} must hold a JSON object.`);
  const { capabilities = [] } = manifest;
  const answer = rehearsal(capabilities, answers, dataFolder);
  const output = await inSandbox((sandbox) =>
    sandbox.run({
      wasm,
      sha256: nativeVerifier.sha256(wasm),
      action,
      input: JSON.stringify(input),
      wired: wiredFor(capabilities),
      signal: new AbortController().signal,
      onHostCall: async (call, json) => JSON.stringify(await answer(call, json)),
    }),
  );
  // A guest's control characters must not reach a terminal.
  console.log(
    output.replace(
      /(?![\n\t])\p{Cc}/gu,
      (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
    ),
  );
}
