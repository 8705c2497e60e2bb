/** Reads the sample at an offset as a number from -1 to 1. */
export type SampleReader = (view: DataView, offset: number, littleEndian: boolean) => number;

const PCM = 1;
const FLOAT = 3;
const A_LAW = 6;
const MU_LAW = 7;

function readInt24(view: DataView, offset: number, littleEndian: boolean): number {
  const high = view.getInt8(littleEndian ? offset + 2 : offset);
  return high * 65_536 + view.getUint16(littleEndian ? offset : offset + 1, littleEndian);
}

/** Floats may pass 1, and some programs store them at integer scale, but they must not overflow later sums. */
function bounded(sample: number): number {
  return Math.abs(sample) <= 2 ** 31 ? sample : 0;
}

/** The two telephone encodings of ITU-T G.711. */
function expandALaw(byte: number): number {
  const code = byte ^ 0x55;
  const exponent = (code >> 4) & 7;
  const step = ((code & 15) << 4) + 8;
  const size = exponent === 0 ? step : (step + 256) << (exponent - 1);
  return code & 0x80 ? size : -size;
}

function expandMuLaw(byte: number): number {
  const code = ~byte;
  const size = ((((code & 15) << 3) + 132) << ((code >> 4) & 7)) - 132;
  return code & 0x80 ? -size : size;
}

/** By format tag, then by bytes in a sample. */
const READERS: Partial<Record<number, Partial<Record<number, SampleReader>>>> = {
  [PCM]: {
    1: (view, offset) => (view.getUint8(offset) - 128) / 128,
    2: (view, offset, littleEndian) => view.getInt16(offset, littleEndian) / 2 ** 15,
    3: (view, offset, littleEndian) => readInt24(view, offset, littleEndian) / 2 ** 23,
    4: (view, offset, littleEndian) => view.getInt32(offset, littleEndian) / 2 ** 31,
  },
  [FLOAT]: {
    4: (view, offset, littleEndian) => bounded(view.getFloat32(offset, littleEndian)),
    8: (view, offset, littleEndian) => bounded(view.getFloat64(offset, littleEndian)),
  },
  [A_LAW]: { 1: (view, offset) => expandALaw(view.getUint8(offset)) / 2 ** 15 },
  [MU_LAW]: { 1: (view, offset) => expandMuLaw(view.getUint8(offset)) / 2 ** 15 },
};

const COMPRESSED: Partial<Record<number, string>> = {
  0x0002: 'Microsoft ADPCM',
  0x0011: 'IMA ADPCM',
  0x0031: 'GSM 6.10',
  0x0045: 'G.726 ADPCM',
  0x0050: 'MPEG',
  0x0055: 'MP3',
  0x00ff: 'AAC',
  0x0161: 'WMA',
  0x028f: 'G.722',
  0x2000: 'AC-3',
  0xf1ac: 'FLAC',
};

export function sampleReaderFor(tag: number, bytesPerSample: number): SampleReader | undefined {
  return READERS[tag]?.[bytesPerSample];
}

/** The name of an encoding that cannot be read; undefined for one that can. */
export function unreadableEncoding(tag: number): string | undefined {
  if (READERS[tag]) return undefined;
  return COMPRESSED[tag] ?? `format 0x${tag.toString(16).padStart(4, '0')}`;
}
