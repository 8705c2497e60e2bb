import { chunksOf, counting } from '@sayso/crypto/streams';
import { SaysoError } from '@sayso/protocol/errors';
import { SAMPLE_RATE, type Samples } from '../audio/format.ts';
import { readWav } from '../audio/wav.ts';

/** A browser decodes a compressed file whole. This is about half an hour of a phone's voice memo. */
const MAX_COMPRESSED_BYTES = 30 * 1024 * 1024;
const CHUNK_SAMPLES = 2 * SAMPLE_RATE;

/** A WAV file is read as it goes, at any length. Anything else is left to the browser's own decoders. */
export async function* samplesIn(
  file: Blob,
  onProgress: (fraction: number) => void,
): AsyncGenerator<Samples> {
  if ((await file.slice(8, 12).text()) === 'WAVE') {
    yield* readWav(counting(chunksOf(file.stream()), (bytes) => onProgress(bytes / file.size)));
    return;
  }
  if (file.size > MAX_COMPRESSED_BYTES) throw new SaysoError('too_large');
  const audio = await new OfflineAudioContext(1, 1, SAMPLE_RATE)
    .decodeAudioData(await file.arrayBuffer())
    .catch(() => {
      throw new SaysoError('bad_audio');
    });
  const channels = Array.from({ length: audio.numberOfChannels }, (_, index) => audio.getChannelData(index));
  for (let at = 0; at < audio.length; at += CHUNK_SAMPLES) {
    onProgress(at / audio.length);
    yield Float32Array.from({ length: Math.min(CHUNK_SAMPLES, audio.length - at) }, (_, index) =>
      channels.reduce((sum, channel) => sum + (channel[at + index] ?? 0) / channels.length, 0),
    );
  }
}
