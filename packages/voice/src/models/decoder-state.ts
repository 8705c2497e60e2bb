import { Tensor } from 'onnxruntime-web/wasm';
import { floatsOf, tensorNamed, type Network } from './runtime.ts';

const HEADS = 8;
const HEAD_SIZE = 36;

function firstPositions(cache: Tensor, count: number): Tensor {
  const floats = floatsOf(cache);
  const kept = new Float32Array(HEADS * count * HEAD_SIZE);
  for (let head = 0; head < HEADS; head++) {
    const start = (head * floats.length) / HEADS;
    kept.set(floats.subarray(start, start + count * HEAD_SIZE), head * count * HEAD_SIZE);
  }
  return new Tensor('float32', kept, [1, HEADS, count, HEAD_SIZE]);
}

/** Moonshine's decoder part-way through one phrase, with its attention caches. */
export class DecoderState {
  readonly #network: Network;
  readonly #encoded: Tensor;
  readonly #caches = new Map<string, Tensor>();
  #length = 0;

  constructor(network: Network, encoded: Tensor) {
    this.#network = network;
    this.#encoded = encoded;
    const empty = new Tensor('float32', new Float32Array(), [0, HEADS, 1, HEAD_SIZE]);
    for (const name of network.inputNames) {
      if (name.startsWith('past_key_values.')) this.#caches.set(name, empty);
    }
  }

  /** Feeds tokens, and gives for each one the scores of every token that could follow it. */
  async feed(tokens: readonly number[]): Promise<Float32Array[]> {
    const isFirst = this.#length === 0;
    const outputs = await this.#network.run({
      ...Object.fromEntries(this.#caches),
      encoder_hidden_states: this.#encoded,
      input_ids: new Tensor('int64', tokens.map(BigInt), [1, tokens.length]),
      use_cache_branch: new Tensor('bool', [!isFirst], [1]),
    });
    for (const name of this.#caches.keys()) {
      // The model fills in the encoder's entries on the first step only.
      if (isFirst || name.includes('.decoder.')) {
        this.#caches.set(name, tensorNamed(outputs, name.replace('past_key_values', 'present')));
      }
    }
    this.#length += tokens.length;
    const scores = floatsOf(tensorNamed(outputs, 'logits'));
    const width = scores.length / tokens.length;
    return tokens.map((_, index) => scores.subarray(index * width, (index + 1) * width));
  }

  /** Forgets all but the first `length` tokens that were fed. */
  rewind(length: number): void {
    if (length >= this.#length) return;
    for (const [name, cache] of this.#caches) {
      if (name.includes('.decoder.')) this.#caches.set(name, firstPositions(cache, length));
    }
    this.#length = length;
  }

  clear(): void {
    for (const tensor of [this.#encoded, ...this.#caches.values()]) floatsOf(tensor).fill(0);
  }
}
