import { once } from 'node:events';
import { randomHex } from '@sayso/crypto';
import type { QwenAnswer, QwenEvent, QwenSetup } from '@sayso/protocol';
import type { Approver } from './approver.ts';
import { API_KEY } from './fake-qwen.ts';

/** A tenth of a second that differs from its neighbours. */
export function chunk(index: number): string {
  return Buffer.alloc(3200, index + 1).toString('base64');
}

export async function addQwen(person: Approver, setup: Partial<QwenSetup>): Promise<void> {
  await Promise.all([person.client.call('qwen.add', { key: API_KEY, ...setup }), person.approveNext()]);
}

/** One turn, as a page drives it. */
export class SpokenTurn {
  readonly turn = randomHex(12);
  /** The answer, or the failure's code. */
  readonly result: Promise<QwenAnswer | string>;
  #isOver = false;
  #chunks = 0;

  constructor(
    private readonly person: Approver,
    via?: 'server',
  ) {
    this.result = person.client
      .call('qwen.ask', { turn: this.turn, via })
      .catch((error: unknown) => (error as { code: string }).code)
      .finally(() => (this.#isOver = true));
  }

  get news(): QwenEvent[] {
    return this.person.client.events.filter(
      (event): event is QwenEvent => event.event === 'qwen' && event.turn === this.turn,
    );
  }

  /** Resolves when the provider is listening, or the turn has failed. */
  async approve(): Promise<this> {
    await this.person.approveNext();
    const { socket } = this.person.client;
    while (!this.#isOver && !this.news.some(({ news }) => news === 'listening')) {
      const done = new AbortController();
      await Promise.race([once(socket, 'message', done), this.result]).finally(() => done.abort());
    }
    return this;
  }

  append(pcm = chunk(this.#chunks)): Promise<void> {
    return this.person.client.call('qwen.audio', { turn: this.turn, index: this.#chunks++, pcm });
  }

  /** Speaks, commits and waits for the end. A failure on the way is in the result. */
  async finish(chunks = 10): Promise<QwenAnswer | string> {
    try {
      for (let count = 0; count < chunks; count++) await this.append();
      await this.person.client.call('qwen.commit', { turn: this.turn });
    } catch {
      // See above.
    }
    return this.result;
  }
}
