import { SaysoError } from '@sayso/protocol/errors';
import { ByteReader, type ByteSource } from './byte-reader.ts';
import { energyOf, type Samples } from './format.ts';
import { Resampler } from './resampler.ts';
import { CONVERT_ADVICE, isWav, readWavHeader, viewOf, type WavHeader } from './wav-header.ts';

const BLOCKS_PER_SECOND = 4;
const SNIFFED_BYTES = 4_100;

/** Names a file's format from its first bytes. */
export type FormatNamer = (start: Uint8Array) => Promise<string | undefined>;

function toMono(bytes: Uint8Array, header: WavHeader): Samples {
  const { channels, bytesPerSample, readSample, littleEndian } = header;
  const view = viewOf(bytes);
  const mix = new Float32Array(Math.floor(bytes.length / (channels * bytesPerSample)));
  const tracks = Array.from({ length: channels }, (_, channel) => {
    const track = new Float32Array(mix.length);
    for (let index = 0; index < mix.length; index++) {
      const sample = readSample(view, (index * channels + channel) * bytesPerSample, littleEndian);
      track[index] = sample;
      mix[index] = (mix[index] ?? 0) + sample / channels;
    }
    return { track, energy: energyOf(track) };
  });
  // A miswired microphone gives opposite channels, whose average is silence.
  const loudest = tracks.reduce((best, next) => (next.energy > best.energy ? next : best));
  if (energyOf(mix) * channels ** 2 < loudest.energy / 4) mix.set(loudest.track);
  for (const { track } of tracks) track.fill(0);
  return mix;
}

async function refusal(start: Uint8Array, nameFormat: FormatNamer | undefined): Promise<SaysoError> {
  if (start.length === 0) return new SaysoError('bad_audio', 'This file is empty.');
  const format = await nameFormat?.(start);
  const what = format ? `This file is ${format}, not WAV.` : 'This is not a WAV file.';
  return new SaysoError('bad_audio', `${what} ${CONVERT_ADVICE}`);
}

/** Streams a WAV file as 16 kHz mono. A file that stops early gives what it has. Throws `bad_audio`. */
export async function* readWav(source: ByteSource, nameFormat?: FormatNamer): AsyncGenerator<Samples> {
  const reader = new ByteReader(source);
  try {
    const start = await reader.peek(SNIFFED_BYTES);
    if (!isWav(start)) throw await refusal(start, nameFormat);
    const header = await readWavHeader(reader);
    const resampler = new Resampler(header.sampleRate);
    const blockBytes =
      Math.ceil(header.sampleRate / BLOCKS_PER_SECOND) * header.channels * header.bytesPerSample;
    for (let left = header.dataBytes; left > 0; left -= blockBytes) {
      const bytes = await reader.read(Math.min(left, blockBytes));
      if (bytes.length === 0) break;
      const mono = toMono(bytes, header);
      const samples = resampler.push(mono);
      bytes.fill(0);
      mono.fill(0);
      yield samples;
    }
    yield resampler.flush();
  } finally {
    await reader.close();
  }
}
