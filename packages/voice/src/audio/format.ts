/** Both models hear mono floats at this rate. */
export const SAMPLE_RATE = 16_000;

/** The voice detector judges 32 ms at a time, so phrases are measured in these frames. */
export const FRAME_SAMPLES = 512;

export type Samples = Float32Array<ArrayBuffer>;

export function framesIn(seconds: number): number {
  return Math.round((seconds * SAMPLE_RATE) / FRAME_SAMPLES);
}

export function joinSamples(parts: readonly Float32Array[]): Samples {
  const joined = new Float32Array(parts.reduce((total, part) => total + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    joined.set(part, offset);
    offset += part.length;
  }
  return joined;
}

export function energyOf(samples: Float32Array): number {
  let energy = 0;
  for (const sample of samples) energy += sample * sample;
  return energy;
}

export function peakOf(samples: Float32Array): number {
  let peak = 0;
  for (const sample of samples) peak = Math.max(peak, Math.abs(sample));
  return peak;
}
