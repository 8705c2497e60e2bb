import { wiredFor } from '@sayso/connectors/host-calls';
import { checkInput } from '@sayso/connectors/input';
import { parseManifest } from '@sayso/connectors/manifest';
import { checkPackage, refuseIfToxic, verifyPackage } from '@sayso/connectors/package';
import { MAX_MESSAGE_BYTES, type Sandbox } from '@sayso/connectors/sandbox/contract';
import { revealAsText } from '@sayso/policy/visible';
import { isObject, parseJson, SaysoError } from '@sayso/protocol';
import { WorkerSandbox } from '../adapters/sandbox-pool.ts';
import { Confinement } from '../connectors/confinement.ts';
import { nativeVerifier } from '../connectors/native-verifier.ts';
import { readNamedFile, readPackageFolder } from '../connectors/package-folder.ts';
import { rehearsal } from '@sayso/connectors/rehearsal';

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
  const answer = rehearsal(capabilities, answers, new Confinement(dataFolder), (call, json) =>
    console.error(`${call} ${revealAsText(json.slice(0, 500))}`),
  );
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
