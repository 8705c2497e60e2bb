import { redeem, type Clock, type Grant, type Granted } from '@sayso/policy';
import {
  hasCode,
  MAX_ANSWER_SECONDS,
  MAX_CHUNK_BYTES,
  MAX_SPEECH_SECONDS,
  MIN_SPEECH_SECONDS,
  SaysoError,
  SPEECH_BYTES_PER_SECOND,
  type Asker,
  type Deed,
  type OutboundDeed,
  type QwenAnswer,
  type QwenTurn,
  type TurnNews,
} from '@sayso/protocol';
import { base64Bytes } from '../audio/pcm.ts';
import type { Binding } from '../binding.ts';
import { Answer, MAX_TEXT_CHARACTERS } from './answer.ts';
import { isWhatWasAsked, plainText, readEvent, type ServerEvent } from './events.ts';
import { fault, faultFrom } from './faults.ts';

/** The phases in order, and the seconds that each may take. Listening allows for a permission prompt. */
const PHASES = {
  connecting: 20,
  configuring: 10,
  listening: 55,
  committing: 10,
  answering: 80,
  transcribing: 5,
};
type Phase = keyof typeof PHASES;

export const TURN_LIMITS = {
  maxSpeechSeconds: MAX_SPEECH_SECONDS,
  maxAnswerSeconds: MAX_ANSWER_SECONDS,
  maxSeconds: Object.values(PHASES).reduce((sum, seconds) => sum + seconds),
};

const MAX_EVENTS = 10_000;
const MAX_RECEIVED_CHARACTERS = 16 * 1024 * 1024;
/** So that tiny chunks cannot make work without end. */
const MAX_CHUNKS = 2500;

/** How the other side ended it: the status and body of a refused upgrade, or a close code and reason. */
export class Hangup extends Error {
  constructor(
    readonly status: number,
    readonly words: string,
  ) {
    super('The provider hung up.');
  }
}

export interface ProviderSocket {
  /** Text frames. It ends only by throwing. */
  readonly frames: AsyncIterable<string>;
  /** Resolves once the frame has left. */
  send(frame: string): Promise<void>;
}

/** Opens the granted address with its credential. The socket closes when `signal` aborts. */
export type Connect = (grant: Grant<OutboundDeed>, signal: AbortSignal) => Promise<ProviderSocket>;

export interface Speech {
  /** Up to 100 ms of 16 kHz PCM, in base64. Wait for each before sending the next. */
  append(pcm: string): Promise<void>;
  commit(): Promise<void>;
  /** Counted before it leaves, so it is never less than was sent. */
  sentSeconds(): number;
}

export interface TurnPorts {
  readonly connect: Connect;
  readonly clock: Clock;
  readonly binding: Binding;
  /** The provider is ready: only now should a microphone be opened. */
  onListening(speech: Speech): void;
  /** Whatever this keeps, of text or PCM, is its own to protect and erase. Nothing more is read until it resolves. */
  onNews(news: TurnNews): void | Promise<void>;
}

/** Somewhere that a turn's speech can be sent. */
export interface Listener<D extends Deed = Deed> {
  readonly asker: Asker;
  describe(place: string): Promise<D>;
  run(grant: Grant<D>, ports: Omit<TurnPorts, 'connect' | 'clock'>): Promise<QwenAnswer>;
}

/** One manual turn, or for a test only its first two phases. The first thing to go wrong is what is reported. */
class Exchange {
  readonly #ended = new AbortController();
  readonly #answer: Answer;
  #phase: Phase = 'connecting';
  #cancelDeadline: (() => void) | undefined;
  #socket: ProviderSocket | undefined;
  #speechBytes = 0;
  #chunks = 0;
  #isSending = false;
  readonly #ids: { itemId?: string; responseId?: string } = {};
  #heard: { transcript?: string } | undefined;

  constructor(
    private readonly granted: Granted<OutboundDeed>,
    private readonly ports: TurnPorts,
  ) {
    this.#answer = new Answer(granted.action.kind === 'qwen_turn' ? granted.action.maxAnswerSeconds : 0);
  }

  async run(grant: Grant<OutboundDeed>): Promise<QwenAnswer> {
    const { signal } = this.#ended;
    const ended = new Promise((resolve) => signal.addEventListener('abort', resolve));
    this.granted.signal.addEventListener('abort', () => this.#end(this.granted.signal.reason), { signal });
    this.#enter('connecting');
    this.#read(grant).catch((error: unknown) => this.#end(error));
    await ended;
    if (signal.reason !== 'finished') throw signal.reason;
    this.#checkBinding();
    return { ...this.#heard, ...this.#answer.result() };
  }

  #end(reason: unknown): void {
    this.#cancelDeadline?.();
    const cause = reason instanceof Hangup ? this.#faultOf(reason) : reason;
    // The answer is whole by now, and only the person's own words were still awaited.
    const isLateLoss =
      this.#phase === 'transcribing' && (reason instanceof Hangup || hasCode(cause, 'provider_failed'));
    this.#ended.abort(isLateLoss ? 'finished' : cause);
  }

  /** An unknown model can show as nothing but a connection that drops before it is set up. */
  #faultOf({ words, status }: Hangup): SaysoError {
    const isEarly = this.#socket && (this.#phase === 'connecting' || this.#phase === 'configuring');
    return faultFrom(words, status, isEarly ? 'provider_dropped' : 'provider_failed');
  }

  #enter(phase: Phase): void {
    this.#phase = phase;
    this.#cancelDeadline?.();
    const late = (): void => this.#end(phase === 'transcribing' ? 'finished' : fault('provider_slow'));
    this.#cancelDeadline = this.ports.clock.after(PHASES[phase] * 1000, late);
  }

  #checkBinding(): void {
    if (!this.ports.binding.holds())
      throw new SaysoError('revoked', 'The session that this turn belonged to has ended.');
  }

  /** Before anything goes either way. */
  #check(): void {
    if (this.#ended.signal.aborted) throw new SaysoError('cancelled', 'The turn is over.');
    this.#checkBinding();
  }

  async #send(event: object): Promise<void> {
    this.#check();
    await this.#socket?.send(JSON.stringify(event));
  }

  async #read(grant: Grant<OutboundDeed>): Promise<void> {
    this.#check();
    this.#socket = await this.ports.connect(grant, this.#ended.signal);
    let events = 0;
    let characters = 0;
    for await (const frame of this.#socket.frames) {
      this.#check();
      if (++events > MAX_EVENTS || (characters += frame.length) > MAX_RECEIVED_CHARACTERS)
        throw fault('provider_broke');
      const event = readEvent(frame);
      const news = event && (await this.#react(event));
      if (news) await this.ports.onNews(news);
      if (this.#answer.isOver && this.#heard) this.#end('finished');
      else if (this.#answer.isOver && this.#phase === 'answering') this.#enter('transcribing');
    }
  }

  #expect(...phases: Phase[]): void {
    if (!phases.includes(this.#phase)) throw fault('provider_broke');
  }

  /** One turn has one item of the person's, and one response. */
  #expectSame(name: 'itemId' | 'responseId', event: ServerEvent): void {
    const id = event[name];
    if (id !== undefined && id !== (this.#ids[name] ??= id)) throw fault('provider_broke');
  }

  async #react(event: ServerEvent): Promise<TurnNews | undefined> {
    switch (event.type) {
      case 'session.created': {
        this.#expect('connecting');
        this.#enter('configuring');
        const session = {
          modalities: ['text', 'audio'],
          voice: this.granted.action.voice,
          turn_detection: null,
        };
        await this.#send({ type: 'session.update', session });
        return undefined;
      }
      case 'session.updated':
        this.#expect('configuring');
        if (!isWhatWasAsked(event.session)) throw fault('provider_broke');
        this.#listen();
        return undefined;
      case 'input_audio_buffer.speech_started':
        // The provider is deciding by itself when the turn ends.
        throw fault('provider_broke');
      case 'input_audio_buffer.committed':
        this.#expect('committing');
        this.#expectSame('itemId', event);
        this.#enter('answering');
        await this.#send({ type: 'response.create' });
        return undefined;
      case 'conversation.item.input_audio_transcription.delta':
      case 'conversation.item.input_audio_transcription.text':
        return this.#heard ? undefined : this.#hearing((event.text ?? '') + (event.stash ?? ''));
      case 'conversation.item.input_audio_transcription.completed':
        this.#expect('committing', 'answering', 'transcribing');
        this.#expectSame('itemId', event);
        if (this.#heard) return undefined;
        this.#heard = { transcript: plainText(event.transcript).trim() || undefined };
        return this.#hearing(event.transcript);
      case 'conversation.item.input_audio_transcription.failed':
        this.#heard ??= {};
        return undefined;
      default:
        if (event.type.startsWith('response.')) this.#expect('answering', 'transcribing');
        this.#expectSame('responseId', event);
        return this.#answer.take(event);
    }
  }

  #hearing(text: string): TurnNews {
    if (text.length > MAX_TEXT_CHARACTERS) throw fault('provider_broke');
    return { news: 'heard', text: plainText(text) };
  }

  #listen(): void {
    const { action } = this.granted;
    if (action.kind === 'qwen_test') {
      this.#end('finished');
      return;
    }
    this.#enter('listening');
    this.ports.onListening({
      append: (pcm) => this.#speak(() => this.#appending(pcm, action)),
      commit: () => this.#speak(() => this.#committing()),
      sentSeconds: () => this.#speechBytes / SPEECH_BYTES_PER_SECOND,
    });
  }

  /** Our own side is strict: anything out of place ends the turn. */
  async #speak(next: () => object): Promise<void> {
    try {
      if (this.#phase !== 'listening' || this.#isSending)
        throw new SaysoError('bad_request', 'Audio came out of order.');
      this.#isSending = true;
      await this.#send(next());
      this.#isSending = false;
    } catch (error) {
      this.#end(error);
      throw error;
    }
  }

  #appending(audio: string, { maxSpeechSeconds }: QwenTurn): object {
    const bytes = base64Bytes(audio);
    const isChunk = bytes > 0 && bytes % 2 === 0 && bytes <= MAX_CHUNK_BYTES && ++this.#chunks <= MAX_CHUNKS;
    if (!isChunk || this.#speechBytes + bytes > maxSpeechSeconds * SPEECH_BYTES_PER_SECOND) {
      throw new SaysoError('bad_request', 'That is not audio within the limits of a turn.');
    }
    this.#speechBytes += bytes;
    return { type: 'input_audio_buffer.append', audio };
  }

  #committing(): object {
    this.#check();
    if (this.#speechBytes < MIN_SPEECH_SECONDS * SPEECH_BYTES_PER_SECOND) throw fault('too_short');
    this.#enter('committing');
    return { type: 'input_audio_buffer.commit' };
  }
}

/** Sends one spoken turn, as far as the Grant allows, and nothing else. The answer is only ever a proposal. */
export async function runQwenTurn(grant: Grant<QwenTurn>, ports: TurnPorts): Promise<QwenAnswer> {
  const granted = redeem(grant, 'qwen_turn');
  if (granted.action.place !== ports.binding.workspace)
    throw new SaysoError('forbidden', 'That was approved for another place.');
  return new Exchange(granted, ports).run(grant);
}

/** Connects and agrees the session's settings. No audio can be sent. */
export async function testQwen(
  grant: Grant<Extract<OutboundDeed, { kind: 'qwen_test' }>>,
  ports: Pick<TurnPorts, 'connect' | 'clock' | 'binding'>,
): Promise<void> {
  await new Exchange(redeem(grant, 'qwen_test'), {
    ...ports,
    onListening: () => undefined,
    onNews: () => undefined,
  }).run(grant);
}
