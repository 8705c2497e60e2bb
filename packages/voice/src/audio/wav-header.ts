import { SaysoError } from '@sayso/protocol/errors';
import type { ByteReader } from './byte-reader.ts';
import { sampleReaderFor, unreadableEncoding, type SampleReader } from './wav-encodings.ts';

const EXTENSIBLE = 0xfffe;
const UNKNOWN_SIZE = 0xffff_ffff;
const RATES = { lowest: 2_000, highest: 768_000 };
const MOST_CHANNELS = 64;
const MOST_CHUNKS = 1_000;
/** Enough for every field that is read from `fmt ` and `ds64`. */
const FIELD_BYTES = 40;

export const CONVERT_ADVICE = 'Convert it to plain (PCM) WAV on this device and try again.';

interface WavFormat {
  sampleRate: number;
  channels: number;
  bytesPerSample: number;
  readSample: SampleReader;
}

export interface WavHeader extends WavFormat {
  littleEndian: boolean;
  /** Infinity when the recorder never came back to fill it in. */
  dataBytes: number;
}

function damaged(what: string): SaysoError {
  return new SaysoError('bad_audio', `This WAV file is damaged: ${what}. Try exporting it again.`);
}

function textAt(bytes: Uint8Array, offset: number): string {
  return String.fromCharCode(...bytes.subarray(offset, offset + 4));
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

export function isWav(start: Uint8Array): boolean {
  return ['RIFF', 'RIFX', 'RF64', 'BW64'].includes(textAt(start, 0)) && textAt(start, 8) === 'WAVE';
}

function parseFormat(fields: DataView, littleEndian: boolean): WavFormat {
  if (fields.byteLength < 16) throw damaged('its header is cut short');
  let tag = fields.getUint16(0, littleEndian);
  if (tag === EXTENSIBLE) {
    if (fields.byteLength < 26) throw damaged('its header is cut short');
    tag = fields.getUint16(24, littleEndian);
  }
  const encoding = unreadableEncoding(tag);
  if (encoding) {
    throw new SaysoError(
      'bad_audio',
      `This WAV file holds compressed audio (${encoding}). ${CONVERT_ADVICE}`,
    );
  }
  const channels = fields.getUint16(2, littleEndian);
  const sampleRate = fields.getUint32(4, littleEndian);
  const bits = fields.getUint16(14, littleEndian);
  if (channels < 1 || channels > MOST_CHANNELS) throw damaged(`it claims ${String(channels)} channels`);
  if (sampleRate < RATES.lowest || sampleRate > RATES.highest) {
    throw damaged(`it claims ${String(sampleRate)} samples a second`);
  }
  // Some recorders put 24 bits in four bytes, and only the block size says so.
  const isPadded = bits === 24 && fields.getUint16(12, littleEndian) === 4 * channels;
  const bytesPerSample = isPadded ? 4 : Math.ceil(bits / 8);
  const readSample = sampleReaderFor(tag, bytesPerSample);
  if (!readSample) throw damaged(`it claims ${String(bits)} bits a sample`);
  return { sampleRate, channels, bytesPerSample, readSample };
}

/** A size of zero is a streamed recording, unless metadata follows at once: then it really is empty. */
async function dataLength(reader: ByteReader, declared: number): Promise<number> {
  if (declared === UNKNOWN_SIZE) return Infinity;
  if (declared > 0) return declared;
  return ['LIST', 'id3 ', 'ID3 ', 'cue '].includes(textAt(await reader.peek(4), 0)) ? 0 : Infinity;
}

/** Leaves the reader at the first sample. The stream must have passed `isWav`. */
export async function readWavHeader(reader: ByteReader): Promise<WavHeader> {
  const littleEndian = textAt(await reader.read(12), 0) !== 'RIFX';
  let format: WavFormat | undefined;
  let longSize: number | undefined;
  for (let count = 0; count < MOST_CHUNKS; count++) {
    const heading = await reader.read(8);
    if (heading.length < 8) break;
    const name = textAt(heading, 0);
    const size = viewOf(heading).getUint32(4, littleEndian);
    if (name === 'data') {
      if (!format) throw damaged('it does not say how its sound is stored');
      return { ...format, littleEndian, dataBytes: await dataLength(reader, longSize ?? size) };
    }
    const fields = viewOf(await reader.peek(Math.min(size, FIELD_BYTES)));
    if (name === 'fmt ') format = parseFormat(fields, littleEndian);
    if (name === 'ds64' && fields.byteLength >= 16) longSize = Number(fields.getBigUint64(8, true));
    await reader.skip(size);
    // An odd-sized chunk should be followed by a zero, which some writers leave out.
    if (size % 2 === 1 && !/^(data|fmt |fact|LIST)$/.test(textAt(await reader.peek(4), 0)))
      await reader.skip(1);
  }
  throw damaged('no sound was found in it');
}
