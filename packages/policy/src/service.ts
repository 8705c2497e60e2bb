import type { Store } from '@sayso/crypto';
import {
  hasCode,
  SaysoError,
  type Action,
  type Asker,
  type Deed,
  type ExportFacts,
  type GateCall,
  type GateEvent,
  type GateSettings,
  type Handlers,
  type Policy,
  type Receipt,
  type Waiting,
} from '@sayso/protocol';
import { readActivity, readReceipt } from './audit/activity.ts';
import { AuditTrail } from './audit/trail.ts';
import type { Clock } from './clock.ts';
import { Credentials } from './credentials.ts';
import { Enrolments, type Page } from './enrolment.ts';
import { Gate, type Caller, type GateParts } from './gate.ts';
import { Leases, MAX_USES, type Holder } from './leases.ts';
import { Passkeys } from './passkeys.ts';
import { PolicyBook, THE_APP } from './policy-book.ts';
import { Sentinel } from './sentinel.ts';
import type { Site } from './webauthn.ts';
import { ConnectorKeys } from './connector-keys.ts';
import { Mandates } from './mandates.ts';
import { redeem, type Grant } from './grant.ts';
import { Usage } from './guardrails/usage.ts';
import { KeyMarks } from './key-marks.ts';
import { isUnderEditLease } from './agents/edits.ts';

export interface Surroundings {
  readonly store: Store;
  readonly site: Site;
  readonly clock: Clock;
  /** What config.toml asks for now. Rejects with `bad_config` if it cannot be read. */
  readonly configuredPolicy: () => Promise<Partial<Policy>>;
  readonly isAppAttached: (action: Action) => boolean;
  readonly confirmPassphrase: (text: string) => Promise<void>;
  readonly announce: (event: GateEvent) => void;
}

/** One unlocked vault's gate, with everything around it, and the calls that a page may make of them. */
export class GateService {
  readonly gate: Gate;
  readonly credentials: Credentials;
  readonly connectorKeys: ConnectorKeys;
  readonly mandates: Mandates;
  readonly marks: KeyMarks;
  readonly usage: Usage;
  readonly #parts: GateParts;
  readonly #enrolments: Enrolments;

  private constructor(
    private readonly around: Surroundings,
    private readonly book: PolicyBook,
    passkeys: Passkeys,
  ) {
    const { store, site, clock, announce, isAppAttached, confirmPassphrase } = around;
    const policy = (asker: Asker): Policy => book.policyFor(asker);
    const onChange = (): void => announce({ event: 'waiting', ...this.#waiting() });
    const trail = new AuditTrail(
      store,
      clock,
      () => book.policy.activityDays,
      () => announce({ event: 'activity' }),
    );
    const [sentinel, leases] = [new Sentinel(clock, policy), new Leases(clock, onChange)];
    this.#parts = {
      clock,
      passkeys,
      sentinel,
      leases,
      trail,
      policy,
      isAppAttached,
      confirmPassphrase,
      onChange,
    };
    this.gate = new Gate(this.#parts);
    this.marks = new KeyMarks(store);
    this.usage = new Usage(store, clock, () => book.policy.dailyTokens);
    this.credentials = new Credentials(store, passkeys, this.marks);
    this.connectorKeys = new ConnectorKeys(store);
    this.mandates = new Mandates(store, leases);
    this.#enrolments = new Enrolments(this.gate, this.#parts, this.credentials, this.mandates, store, site);
  }

  static async open(around: Surroundings): Promise<GateService> {
    const { store, site, clock } = around;
    const service = new GateService(
      around,
      await PolicyBook.load(store),
      await Passkeys.load(store, site, clock),
    );
    await service.#readConfig();
    // Expiry does not wait for the next ask. Any failure comes up again when the trail is used.
    service.#parts.trail.read().catch(() => undefined);
    return service;
  }

  get policy(): Policy {
    return this.book.policy;
  }

  get hasPasskey(): boolean {
    return this.#parts.passkeys.all.length > 0;
  }

  personSeen(): void {
    this.#parts.sentinel.personSeen();
  }

  /** A person asked for it in this page, so only this page can approve it. */
  callerFor({ signal, binding }: Page, asker = THE_APP): Caller {
    this.personSeen();
    return { asker, signal, onlyFor: binding };
  }

  /** The signal aborts when the lease ends. */
  openLease(grant: Grant<Extract<Deed, { kind: 'chat_open' | 'lease_edits' }>>, holder: Holder): AbortSignal {
    const { action } = redeem(grant, ['chat_open', 'lease_edits']);
    const terms = { holder: action.asker.name, minutes: action.minutes, uses: MAX_USES };
    if (action.kind === 'lease_edits') {
      const covers = (deed: Deed): boolean => isUnderEditLease(deed, action.folder);
      return this.#parts.leases.lend({ ...terms, kind: 'edits', subject: action.folder, covers }, holder);
    }
    const covers = (deed: Deed): boolean =>
      deed.kind === 'chat_call' &&
      (['api', 'url', 'proxy', 'model'] as const).every((name) => deed[name] === action[name]);
    return this.#parts.leases.lend({ ...terms, kind: 'chat', subject: action.model, covers }, holder);
  }

  /** Takes on whatever config.toml has tightened since the unlock. A file with a mistake may have been meant to, so it refuses. */
  async currentPolicy(): Promise<Policy> {
    const { problem } = await this.#readConfig();
    if (problem) throw new SaysoError('bad_config', problem);
    return this.policy;
  }

  /** Call it before deleting the note, so that a crash in between cannot leave its words in the trail. */
  async forgetNote(id: string): Promise<void> {
    await this.gate.stopThoseQuoting(id);
    await this.#parts.trail.erase(({ payload }) => payload?.noteIds.includes(id) ?? false);
  }

  /** Nothing is exported unless this is on the disk. */
  recordExport(exported: ExportFacts): Promise<void> {
    return this.#parts.trail.append({ event: 'exported', payload: { exported } });
  }

  async close(): Promise<void> {
    await this.gate.close();
    await this.#parts.trail.writeCounts();
  }

  handlersFor(page: Page): Handlers<GateCall> {
    const { leases, passkeys, trail } = this.#parts;
    return {
      'gate.waiting': () => Promise.resolve(this.#waiting()),
      'gate.settings': () => this.#settings(page),
      'gate.deny': ({ ids }) => {
        for (const id of ids) this.gate.deny(id);
        return Promise.resolve();
      },
      'gate.revokeLease': async ({ id }) => {
        if (leases.revoke(id)) await trail.append({ event: 'lease_revoked' });
      },
      'gate.changePolicy': (wanted) => this.#byPerson(() => this.#changePolicy(page, wanted)),
      'passkeys.begin': ({ passphrase }) => this.#enrolments.begin(page, passphrase),
      'passkeys.finish': (input) => this.#byPerson(() => this.#enrolments.finish(page, input)),
      'passkeys.remove': ({ fingerprint }) =>
        this.#byPerson(() => this.#enrolments.remove(page, fingerprint)),
      'passkeys.reset': ({ passphrase }) => this.#byPerson(() => this.#enrolments.reset(page, passphrase)),
      'passkeys.acknowledge': () => this.#byPerson(() => passkeys.acknowledgeClearing(page.binding)),
      'activity.list': (query) => readActivity(trail, query, (id) => this.gate.isInProgress(id)),
      'activity.erase': async ({ id }) => {
        await trail.erase(({ entry }) => id === undefined || entry.request === id);
        // Erasing is how a full store is freed, so it does not depend on this.
        await trail.append({ event: 'details_erased' }).catch(() => undefined);
      },
      'activity.receipt': ({ id, passphrase }) => this.#receipt(id, passphrase),
    };
  }

  #waiting(): Waiting {
    return { pending: this.gate.pending(), leases: this.#parts.leases.list() };
  }

  async #byPerson(change: () => Promise<void>): Promise<void> {
    this.personSeen();
    await change();
    this.around.announce({ event: 'gate' });
  }

  /** A file that cannot be read leaves the sealed policy in force. */
  async #readConfig(): Promise<{ wanted: Partial<Policy>; problem?: string }> {
    try {
      const wanted = await this.around.configuredPolicy();
      const { changes, seal } = this.book.tighten(wanted);
      // Already in force, so unlocking does not wait for the write.
      if (changes.length > 0)
        this.#parts.trail
          .append({ event: 'policy_tightened', payload: { changes } }, [seal])
          .catch(() => undefined);
      return { wanted };
    } catch (error) {
      if (hasCode(error, 'bad_config') || hasCode(error, 'disk_failed'))
        return { wanted: {}, problem: error.message };
      throw error;
    }
  }

  async #settings(page: Page): Promise<GateSettings> {
    const { wanted, problem } = await this.#readConfig();
    const { passkeys } = this.#parts;
    return {
      session: page.binding,
      prfSalt: passkeys.prfSalt,
      passkeys: passkeys.all.map(
        ({ id, name, fingerprint, isSynced, transports, createdAt, lastUsedAt }) => ({
          id,
          name,
          fingerprint,
          isSynced,
          transports,
          createdAt,
          lastUsedAt,
        }),
      ),
      clearedAt: passkeys.clearedAt(page.binding),
      policy: this.policy,
      configured: Object.keys(wanted) as (keyof Policy)[],
      proposed: this.book.changesFor(wanted),
      configProblem: problem,
    };
  }

  async #changePolicy(page: Page, wanted: Partial<Policy>): Promise<void> {
    const changes = this.book.changesFor(wanted);
    if (changes.length === 0) return;
    await this.gate.ask(
      { asker: THE_APP, signal: page.signal, describe: () => ({ kind: 'policy', changes }) as const },
      (grant) => this.book.apply(grant).then(() => ({})),
    );
  }

  async #receipt(id: string, passphrase: string): Promise<Receipt> {
    await this.around.confirmPassphrase(passphrase);
    const receipt = await readReceipt(this.#parts.trail, id);
    if (!receipt) throw new SaysoError('not_found', 'That receipt has been erased.');
    await this.#parts.trail.append({ event: 'receipt_saved' });
    return receipt;
  }
}
