import { Tensor } from 'onnxruntime-web/wasm';
import { FRAME_SAMPLES, SAMPLE_RATE } from '../audio/format.ts';
import { floatsOf, tensorNamed, type Network } from './runtime.ts';

const CONTEXT_SAMPLES = 64;

/** Follows one stream. */
export interface VoiceDetector {
  /** How likely the next frame is to be speech, from 0 to 1. */
  hear(frame: Float32Array): Promise<number>;
  forget(): void;
}

export function createVoiceDetector(network: Network): VoiceDetector {
  const window = new Float32Array(CONTEXT_SAMPLES + FRAME_SAMPLES);
  const input = new Tensor('float32', window, [1, window.length]);
  const sr = new Tensor('int64', [BigInt(SAMPLE_RATE)], []);
  let state: Tensor = new Tensor('float32', new Float32Array(2 * 128), [2, 1, 128]);
  return {
    async hear(frame: Float32Array): Promise<number> {
      window.copyWithin(0, FRAME_SAMPLES).set(frame, CONTEXT_SAMPLES);
      const outputs = await network.run({ input, state, sr });
      state = tensorNamed(outputs, 'stateN');
      return floatsOf(tensorNamed(outputs, 'output'))[0] ?? 0;
    },
    forget(): void {
      window.fill(0);
      floatsOf(state).fill(0);
    },
  };
}
