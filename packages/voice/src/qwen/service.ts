import { consuming } from '@sayso/crypto';
import {
  apiKeyFrom,
  keyFingerprintOf,
  THE_APP,
  type Caller,
  type Clock,
  type GateService,
  type Page,
} from '@sayso/policy';
import {
  SaysoError,
  type Asker,
  type CallInput,
  type Deed,
  type QwenTurn,
  type Handlers,
  type HostEvent,
  type QwenAnswer,
  type QwenCall,
  type QwenProvider,
  type QwenSetup,
  type TurnNews,
} from '@sayso/protocol';

import type { Binding } from '../binding.ts';
import { qwenProviderFrom } from './provider.ts';
import { runQwenTurn, testQwen, TURN_LIMITS, type Connect, type Listener, type Speech } from './turn.ts';
import { metered, TURN_TOKENS } from './tokens.ts';

/** Each has a breaker of its own, so that failing tests pause neither Settings nor a turn. */
const TESTER: Asker = { kind: 'app', name: 'qwen test' };
const SPEAKER: Asker = { kind: 'app', name: 'qwen' };

/** A page, as a turn needs it. */
export interface Speaker extends Page {
  /** Captures this page's notebook, or an agent's session, as it is now. */
  bindTurn(place?: string): Binding;
  /** Resolves once it has left, so a slow page slows the provider. */
  send(event: HostEvent): Promise<void>;
}

interface Running {
  readonly id: string;
  readonly cancel: AbortController;
  speech?: Speech;
  chunks: number;
}

/** Sets Qwen up, and carries each page's one turn from its disclosure to its answer. */
export class QwenService {
  readonly #running = new WeakMap<Page, Running>();
  readonly #qwen: Listener<QwenTurn> = {
    asker: SPEAKER,
    describe: async (place) => {
      await this.guard.currentPolicy();
      await this.guard.usage.refuseUnlessRoom(SPEAKER.name, TURN_TOKENS);
      return { kind: 'qwen_turn', ...(await this.#provider()), ...TURN_LIMITS, place };
    },
    run: (grant, ports) =>
      metered(this.guard.usage, SPEAKER.name, ports, (counting) =>
        runQwenTurn(grant, { ...counting, connect: this.connect, clock: this.clock }),
      ),
  };

  constructor(
    private readonly guard: GateService,
    private readonly connect: Connect,
    private readonly clock: Clock,
    private readonly onChange: () => void,
    private readonly server: Listener,
  ) {}

  add(
    { key, ...setup }: QwenSetup,
    caller: Caller,
    onDescribed?: (provider: QwenProvider) => void,
  ): Promise<void> {
    return consuming(apiKeyFrom(key), async (secret) => {
      const provider = qwenProviderFrom(setup, keyFingerprintOf(secret));
      onDescribed?.(provider);
      await this.guard.gate.ask(
        { ...caller, describe: () => ({ kind: 'add_provider', ...provider }) as const },
        (grant) => this.guard.credentials.put(grant, secret).then(() => ({})),
      );
      this.#changed();
    });
  }

  handlersFor(page: Speaker): Handlers<QwenCall> {
    return {
      'qwen.settings': async () => ({ provider: await this.guard.credentials.about('qwen') }),
      'qwen.add': (setup) => this.add(setup, this.guard.callerFor(page, THE_APP)),
      'qwen.remove': () => this.#remove(page),
      'qwen.test': () => this.#test(page),
      'qwen.ask': ({ turn, via, place }) =>
        this.#ask(page, turn, via === 'server' ? this.server : this.#qwen, place),
      'qwen.audio': (chunk) => this.#append(page, chunk),
      'qwen.commit': async ({ turn }) => this.#listening(page, turn).speech.commit(),
      'qwen.cancel': ({ turn }) => {
        const running = this.#running.get(page);
        if (running?.id === turn) running.cancel.abort();
        return Promise.resolve();
      },
    };
  }

  #changed(): void {
    // What was approved for the old provider stops, and its failures say nothing of the new one.
    for (const asker of [SPEAKER, TESTER]) this.guard.gate.startAfresh(asker);
    this.onChange();
  }

  async #provider(): Promise<QwenProvider> {
    const about = await this.guard.credentials.about('qwen');
    if (!about) throw new SaysoError('no_provider', 'Qwen has not been set up.');
    return about.settings;
  }

  async #remove(page: Page): Promise<void> {
    const describe = async () => ({ kind: 'remove_provider', ...(await this.#provider()) }) as const;
    await this.guard.gate.ask({ ...this.guard.callerFor(page, THE_APP), describe }, (grant) =>
      this.guard.credentials.remove(grant).then(() => ({})),
    );
    this.#changed();
  }

  async #test(page: Speaker): Promise<void> {
    const ports = { connect: this.connect, clock: this.clock, binding: page.bindTurn() };
    const describe = async () => ({ kind: 'qwen_test', ...(await this.#provider()) }) as const;
    await this.guard.gate.ask({ ...this.guard.callerFor(page, TESTER), describe }, (grant) =>
      testQwen(grant, ports).then(() => ({})),
    );
  }

  async #ask(page: Speaker, id: string, listener: Listener, place?: string): Promise<QwenAnswer> {
    const binding = page.bindTurn(place);
    if (this.#running.has(page))
      throw new SaysoError('queue_full', 'This window already has a turn under way.');
    const running: Running = { id, cancel: new AbortController(), chunks: 0 };
    const { signal } = running.cancel;
    page.signal.addEventListener('abort', () => running.cancel.abort(), { signal });
    if (page.signal.aborted) running.cancel.abort();
    this.#running.set(page, running);

    binding.signal?.addEventListener('abort', () => running.cancel.abort(), { signal });
    const onNews = (news: TurnNews): Promise<void> => page.send({ event: 'qwen', turn: id, ...news });
    const onListening = (speech: Speech): void => {
      running.speech = speech;
      void onNews({ news: 'listening' });
    };
    const describe = (): Promise<Deed> => listener.describe(binding.workspace);
    const soFar = (): { sentSeconds: number } => ({
      sentSeconds: running.speech?.sentSeconds() ?? 0,
    });
    let answer: QwenAnswer = { answer: '', isCut: false };
    try {
      await this.guard.gate.ask(
        { ...this.guard.callerFor(page, listener.asker), signal, describe, soFar },
        async (grant) => {
          void onNews({ news: 'approved' });
          answer = await listener.run(grant, { binding, onListening, onNews });
          return soFar();
        },
      );
      return answer;
    } catch (error) {
      throw binding.signal?.aborted ? binding.signal.reason : error;
    } finally {
      this.#running.delete(page);
      running.cancel.abort();
    }
  }

  #listening(page: Page, id: string): Running & { speech: Speech } {
    const running = this.#running.get(page);
    if (running?.id !== id || !running.speech)
      throw new SaysoError('cancelled', 'That turn is not listening.');
    return running as Running & { speech: Speech };
  }

  async #append(page: Page, { turn, index, pcm }: CallInput<'qwen.audio'>): Promise<void> {
    const running = this.#listening(page, turn);
    if (index !== running.chunks++) {
      running.cancel.abort();
      throw new SaysoError('bad_request', 'Audio came out of order.');
    }

    await running.speech.append(pcm);
  }
}
