import { decodeJson, jsonChange, type Change, type Store } from '@sayso/crypto';
import type { BotDeed } from '@sayso/protocol';
import { hexHashOf } from './challenge.ts';
import { redeem, type Grant } from './grant.ts';
import { type Holder, type Leases } from './leases.ts';
import { CREDENTIALS_PREFIX } from './passkeys.ts';
import { refusal } from './refusals.ts';

const PREFIX = `${CREDENTIALS_PREFIX}mandate/`;

/** For each connector, in each run. */
const TERMS = { minutes: 30, uses: 50 };

const digestOf = ({ bot, connectors }: BotDeed): string => hexHashOf({ bot, connectors });

/** Remembers which bots a passkey approved, exactly as they were, and lends each of their runs a lease. */
export class Mandates {
  constructor(
    private readonly store: Store,
    private readonly leases: Leases,
  ) {}

  keep(grant: Grant<BotDeed>, alongside: readonly Change[]): Promise<void> {
    const { action } = redeem(grant, 'approve_bot');
    return this.store.commit([jsonChange(PREFIX + action.bot.name, digestOf(action)), ...alongside]);
  }

  async holds(deed: BotDeed): Promise<boolean> {
    return decodeJson(await this.store.get(PREFIX + deed.bot.name)) === digestOf(deed);
  }

  async lease(deed: BotDeed, run: Holder): Promise<void> {
    if (!(await this.holds(deed))) throw refusal('revoked');
    for (const connector of Object.keys(deed.connectors))
      this.leases.lend(
        {
          ...TERMS,
          kind: 'connector',
          holder: deed.bot.name,
          subject: connector,
          covers: (asked) => asked.kind === 'connector' && asked.connector === connector,
        },
        run,
      );
  }

  drop(name: string, alongside: readonly Change[] = []): Promise<void> {
    return this.store.commit([{ key: PREFIX + name }, ...alongside]);
  }

  async dropAll(): Promise<void> {
    await this.store.commit((await this.store.list({ prefix: PREFIX })).map(({ key }) => ({ key })));
  }
}
