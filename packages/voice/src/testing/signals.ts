import { joinSamples, SAMPLE_RATE, type Samples } from '../audio/format.ts';
import { readWav } from '../audio/wav.ts';

export async function decodeWav(...chunks: Uint8Array[]): Promise<Samples> {
  const parts: Samples[] = [];
  for await (const part of readWav(chunks)) parts.push(part);
  return joinSamples(parts);
}

export function signal(seconds: number, at: (time: number) => number, rate = SAMPLE_RATE): Samples {
  return Float32Array.from({ length: Math.round(seconds * rate) }, (_, index) => at(index / rate));
}

export function silence(seconds: number): Samples {
  return signal(seconds, () => 0);
}

export function tone(seconds: number, hertz: number, rate = SAMPLE_RATE): Samples {
  return signal(seconds, (time) => 0.5 * Math.sin(2 * Math.PI * hertz * time), rate);
}

/** White noise, the same every time. */
export function noise(seconds: number, peak: number): Samples {
  let state = 1;
  return signal(seconds, () => {
    state = (state * 48_271) % 0x7fff_ffff;
    return peak * (state / 0x4000_0000 - 1);
  });
}

export function between(audio: Samples, from: number, to: number): Samples {
  return audio.slice(from * SAMPLE_RATE, to * SAMPLE_RATE);
}

export function plainWords(text: string): string {
  return text.toLowerCase().replace(/[^a-z ]/g, '');
}
