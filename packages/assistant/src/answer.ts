import { estimateTokens } from '@sayso/policy';
import { SaysoError } from '@sayso/protocol';
import type { Piece } from './adapters/adapter.ts';

const MAX_OUTPUT_BYTES = 64 * 1024;
const MAX_CALLS = 8;

export interface RawCall {
  id: string;
  name: string;
  json: string;
}

/** Gathers one streamed answer, up to the output cap. */
export class Answer {
  readonly calls: RawCall[] = [];
  hasBegun = false;
  isFinished = false;
  isCut = false;
  /** Nothing more is to be read. */
  isOver = false;
  readonly #byIndex = new Map<number, RawCall>();
  readonly #reported: { input?: number; output?: number } = {};
  readonly #room = new Uint8Array(MAX_OUTPUT_BYTES);
  #bytes = 0;
  #thoughtTokens = 0;

  constructor(
    private readonly inputTokens: number,
    private readonly maxOutputTokens: number,
  ) {}

  /** What the provider reported, or else an estimate. */
  get tokens(): number {
    const { input = 0, output = 0 } = this.#reported;
    return (input || this.inputTokens) + (output || this.#outputEstimate);
  }

  get #outputEstimate(): number {
    return Math.ceil(this.#bytes / 3) + this.#thoughtTokens;
  }

  /** Gives the text to show, if the piece has any. */
  take(piece: Piece): string {
    switch (piece.type) {
      case 'text':
        return this.#fitting(piece.text);
      case 'thought':
        this.hasBegun ||= piece.text !== '';
        this.#thoughtTokens += estimateTokens(piece.text);
        if (this.#thoughtTokens > 2 * this.maxOutputTokens) this.isCut = this.isOver = true;
        break;
      case 'call':
        this.#addToCall(piece);
        break;
      case 'usage':
        this.#reported.input = piece.input ?? this.#reported.input;
        this.#reported.output = piece.output ?? this.#reported.output;
        break;
      case 'finish':
        this.isFinished = true;
        this.isCut ||= piece.isCut;
        break;
      case 'end':
        this.isFinished = this.isOver = true;
        break;
      default:
        throw new SaysoError(
          piece.type === 'busy' ? 'model_busy' : 'model_failed',
          'The provider reported an error.',
        );
    }
    return '';
  }

  #addToCall({ index, id = '', name = '', json }: Extract<Piece, { type: 'call' }>): void {
    let call = this.#byIndex.get(index);
    // Some servers number every call 0.
    if (!call || (id !== '' && call.id !== '' && id !== call.id)) {
      if (this.calls.length >= MAX_CALLS) this.isCut = this.isOver = true;
      this.#byIndex.set(index, (call = { id: '', name: '', json: '' }));
      this.calls.push(call);
    }
    call.id ||= this.#fitting(id);
    call.name ||= this.#fitting(name);
    call.json += this.#fitting(json);
  }

  #fitting(text: string): string {
    const { read, written } = new TextEncoder().encodeInto(text, this.#room.subarray(this.#bytes));
    this.hasBegun ||= text !== '';
    this.#bytes += written;
    if (read < text.length) this.isCut = this.isOver = true;
    return text.slice(0, read);
  }
}
