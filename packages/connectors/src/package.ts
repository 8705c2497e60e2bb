import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Secret } from '@sayso/crypto';
import { isSignedBy, sign, signingKeyOf, type Signed } from '@sayso/crypto/signing';
import { toxicPairIn } from '@sayso/policy/capabilities';
import { canonicalJson } from '@sayso/policy/challenge';
import { SaysoError } from '@sayso/protocol/errors';
import { parseManifest, type Manifest } from './manifest.ts';
import type { Sandbox } from './sandbox/contract.ts';

export interface Package {
  readonly manifest: Manifest;
  readonly wasm: Uint8Array;
}

/** The host has quicker ones, for the check before every call. */
export interface Verifier {
  sha256(bytes: Uint8Array): string;
  isSignedBy(signed: Signed, message: Uint8Array): boolean;
}

const STRICT: Verifier = { sha256: (bytes) => bytesToHex(sha256(bytes)), isSignedBy };

const signedBytes = (manifest: Manifest): Uint8Array =>
  utf8ToBytes(canonicalJson({ ...manifest, signature: undefined }));

export function signManifest({ manifest, wasm }: Package, key: Secret): Manifest {
  const unsigned = { ...manifest, wasm_sha256: STRICT.sha256(wasm), author_key: signingKeyOf(key) };
  return { ...unsigned, signature: sign(key, signedBytes(unsigned)).signature };
}

const SIGNED_KEYS = ['wasm_sha256', 'author_key', 'signature'] as const;

/** Puts three lines at the top, in place of any earlier ones, and leaves the rest as it was written. */
export function signManifestText(text: string, wasm: Uint8Array, key: Secret): string {
  const earlier = new RegExp(
    String.raw`^[ \t]*(${SIGNED_KEYS.join('|')})[ \t]*=[ \t]*["'][0-9a-f]{64,128}["'].*\r?\n?`,
    'gm',
  );
  const signed = signManifest({ manifest: parseManifest(text), wasm }, key);
  const lines = SIGNED_KEYS.map(
    (name) => `${name} = "${signed[name] ?? ''}"${text.includes('\r\n') ? '\r\n' : '\n'}`,
  );
  const result = lines.join('') + text.replace(/^\uFEFF/, '').replace(earlier, '');
  verifyPackage({ manifest: parseManifest(result), wasm });
  return result;
}

/** Returns the module's hash. */
export function verifyPackage({ manifest, wasm }: Package, verifier = STRICT): string {
  const { author_key: publicKey, signature, wasm_sha256: expected } = manifest;
  if (!publicKey || !signature || !expected)
    throw new SaysoError('bad_signature', 'It is unsigned. Its author must run "sayso connector sign".');
  if (!verifier.isSignedBy({ publicKey, signature }, signedBytes(manifest)))
    throw new SaysoError(
      'bad_signature',
      'The signature does not match: manifest.toml was changed after it was signed.',
    );
  if (verifier.sha256(wasm) !== expected)
    throw new SaysoError(
      'bad_signature',
      'The hash does not match: connector.wasm is not the one that was signed.',
    );
  return expected;
}

export function refuseIfToxic({ capabilities = [] }: Manifest): void {
  const pair = toxicPairIn(capabilities);
  if (pair) throw new SaysoError('toxic', `A toxic pair, which cannot be allowed. ${pair}.`);
}

/** Every check that needs no vault. A built-in has no module for the sandbox to look at. */
export async function checkPackage(whole: Package, sandbox: Sandbox | undefined): Promise<void> {
  const hash = verifyPackage(whole);
  refuseIfToxic(whole.manifest);
  const exported = await sandbox?.inspect(whole.wasm, hash);
  const missing = exported && whole.manifest.actions.find(({ name }) => !exported.includes(name));
  if (missing)
    throw new SaysoError('bad_module', `connector.wasm does not export the action ${missing.name}.`);
}
