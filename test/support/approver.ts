import { once } from 'node:events';
import type { Assertion, PendingApproval } from '@sayso/protocol';
import { SoftwareKey } from './authenticator.ts';
import { Client, post, type Answer } from './client.ts';
import { PASSPHRASE, type Sayso } from './sayso.ts';

/** An unlocked page with a passkey, speaking to the real host. */
export class Approver {
  readonly #seen = new Set<string>();

  constructor(
    readonly sayso: Sayso,
    readonly client: Client,
    readonly session: string,
    readonly key: SoftwareKey,
  ) {}

  /** Enrols a first passkey, unless it is given one that is already enrolled. */
  static async unlock(sayso: Sayso, enrolled?: SoftwareKey, passphrase = PASSPHRASE): Promise<Approver> {
    const client = await Client.unlock(sayso, passphrase);
    const { session } = await client.call('gate.settings', {});
    const approver = new Approver(sayso, client, session, enrolled ?? new SoftwareKey(sayso.origin));
    if (!enrolled) await approver.enrol(approver.key, PASSPHRASE);
    return approver;
  }

  async enrol(key: SoftwareKey, passphrase?: string): Promise<void> {
    const { challenge } = await this.client.call('passkeys.begin', { passphrase });
    await this.client.call('passkeys.finish', { name: 'Key', registration: key.register(challenge) });
  }

  /** The next request that this has not returned before. */
  async nextCard(signal?: AbortSignal): Promise<PendingApproval> {
    for (;;) {
      const latest = this.client.events.findLast((event) => event.event === 'waiting');
      const card = latest?.pending.find(({ id }) => !this.#seen.has(id));
      if (card) {
        this.#seen.add(card.id);
        return card;
      }
      await once(this.client.socket, 'message', { signal });
      signal?.throwIfAborted();
    }
  }

  answer({ id }: PendingApproval, assertion: Assertion, passphrase?: string): Promise<Answer> {
    return post(
      this.sayso,
      `/approvals/${id}`,
      { assertion, passphrase },
      { authorization: `Bearer ${this.client.unlocked.token}` },
    );
  }

  async approveNext(passphrase?: string): Promise<PendingApproval> {
    const card = await this.nextCard();
    const { status, body } = await this.answer(card, this.key.sign(card, this.session), passphrase);
    if (status !== 200) throw new Error(body);
    return card;
  }
}
