import { SaysoError } from '@sayso/protocol/errors';

/** The one pinned list. The build, the browser and the command line all check against it. */
export const MODEL_FILES = {
  runtime: {
    name: 'runtime.wasm',
    bytes: 14_848_852,
    sha256: '4b884c203b0fa48d057be3332c65513ff85aa3c5bddd6946acc0fab7ecda001d',
  },
  encoder: {
    name: 'encoder.onnx',
    bytes: 7_937_661,
    sha256: 'c6fc4b7bc5af75c0591fd157a1f3829b533d18e9769a888fd95a62e470dd4f4a',
  },
  decoder: {
    name: 'decoder.onnx',
    bytes: 20_243_286,
    sha256: 'eed87831c3a6103534aae7d47a5d485025c659a1323901513961c39fe8a1a367',
  },
  detector: {
    name: 'detector.onnx',
    bytes: 2_327_524,
    sha256: '2623a2953f6ff3d2c1e61740c6cdb7168133479b267dfef114a4a3cc5bdd788f',
  },
  tokens: {
    name: 'tokens.txt',
    bytes: 242_918,
    sha256: '0f97b4337921e6e7e9b4620fc73338ee570aecd3c16038bc23870a887e995045',
  },
} as const;

export type ModelPart = keyof typeof MODEL_FILES;
export type ModelBytes = Uint8Array<ArrayBuffer>;
export type ModelReader = (part: ModelPart) => Promise<ModelBytes>;

export const MODEL_PARTS = Object.keys(MODEL_FILES) as ModelPart[];

/** The name changes whenever the content does, so the file can be cached for ever. */
export function modelFileName(part: ModelPart): string {
  const { name, sha256 } = MODEL_FILES[part];
  return `${sha256.slice(0, 12)}-${name}`;
}

/** Returns the bytes if they are the pinned ones, and throws `damaged` otherwise. */
export async function verified(part: ModelPart, bytes: ModelBytes): Promise<ModelBytes> {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
  const hex = Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
  if (hex === MODEL_FILES[part].sha256) return bytes;
  throw new SaysoError(
    'damaged',
    `The speech file ${modelFileName(part)} is damaged, so it was not used. Install Sayso again.`,
  );
}
