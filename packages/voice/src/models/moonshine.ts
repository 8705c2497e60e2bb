import { Tensor } from 'onnxruntime-web/wasm';
import { SAMPLE_RATE } from '../audio/format.ts';
import { DecoderState } from './decoder-state.ts';
import { tensorNamed, type Network } from './runtime.ts';
import {
  createSpeller,
  END_TOKEN,
  FIRST_TEXT_TOKEN,
  guessNext,
  START_TOKEN,
  VOCABULARY_SIZE,
  withoutLoop,
} from './tokens.ts';

/** Ordinary speech stays under this. Past it, repetition is taken to be the model's own. */
const USUAL_TOKENS_PER_SECOND = 6.5;
const SPARE_TOKENS = 8;
const GUESSES_PER_STEP = 12;

export interface Reading {
  text: string;
  tokens: readonly number[];
}

export interface DecodeOptions {
  /** Tokens from an earlier reading. Checking a guess costs a quarter as much as producing a token. */
  draft?: readonly number[];
  /** Asked between steps; false abandons the decode. */
  isWanted?: () => Promise<boolean>;
}

/** Reads one phrase. It always gives words, even for silence, so give it only speech. */
export type Decode = (audio: Float32Array, options?: DecodeOptions) => Promise<Reading | undefined>;

function bestToken(scores: Float32Array, mayEnd: boolean): number {
  let best = END_TOKEN;
  let bestScore = mayEnd ? (scores[END_TOKEN] ?? -Infinity) : -Infinity;
  for (let token = FIRST_TEXT_TOKEN; token < VOCABULARY_SIZE; token++) {
    const score = scores[token] ?? -Infinity;
    if (score > bestScore) [best, bestScore] = [token, score];
  }
  return best;
}

async function generate(
  state: DecoderState,
  usualLength: number,
  { draft = [], isWanted }: DecodeOptions,
): Promise<number[] | undefined> {
  const tokens: number[] = [];
  // Spoken digits take a token each and their separators more, hence the room beyond the usual.
  while (tokens.length < 2 * usualLength) {
    if (isWanted && !(await isWanted())) return undefined;
    const guesses = guessNext(tokens, draft, GUESSES_PER_STEP);
    const steps = await state.feed([tokens.at(-1) ?? START_TOKEN, ...guesses]);
    for (const [index, scores] of steps.entries()) {
      // Left to itself, the model often ends at once when a phrase opens quietly.
      const token = bestToken(scores, tokens.length > 0);
      if (token === END_TOKEN) return tokens;
      tokens.push(token);
      if (token !== guesses[index]) break;
    }
    state.rewind(tokens.length);
    const unlooped = tokens.length > usualLength ? withoutLoop(tokens) : undefined;
    if (unlooped) return unlooped;
  }
  return tokens;
}

export function createDecode(encoder: Network, decoder: Network, tokenTable: Uint8Array): Decode {
  const spell = createSpeller(tokenTable);
  return async (audio, options = {}) => {
    const outputs = await encoder.run({ input_values: new Tensor('float32', audio, [1, audio.length]) });
    const state = new DecoderState(decoder, tensorNamed(outputs, 'last_hidden_state'));
    try {
      const usualLength = (audio.length / SAMPLE_RATE) * USUAL_TOKENS_PER_SECOND + SPARE_TOKENS;
      const tokens = await generate(state, usualLength, options);
      return tokens && { text: spell(tokens), tokens };
    } finally {
      state.clear();
    }
  };
}
