import type { Annex, AnnexParts, Session } from '@sayso/notebook';
import { copyPasskeys, GateService, type Surroundings } from '@sayso/policy';
import { failureOf, type Call, type ExportFacts, type Handlers, type Note } from '@sayso/protocol';
import { bind, QwenService, type Directory, type Speaker } from '@sayso/voice/qwen/index';
import { SpeechServer } from '@sayso/voice/speech-server';
import { systemClock } from '../adapters/clock.ts';
import { outbound, postSpeech } from '../adapters/outbound.ts';
import { ConnectorService } from '@sayso/connectors';
import { portOf } from '@sayso/policy/capabilities';
import { WorkerSandbox } from '../adapters/sandbox-pool.ts';
import { worldOf } from '../connectors/world.ts';

export interface Setting extends Pick<Surroundings, 'site' | 'configuredPolicy'> {
  readonly folder: string;
}

/** The gate of one unlocked vault, and what goes through it. */
export class HostAnnex implements Annex {
  readonly qwen: QwenService;
  readonly connectors: ConnectorService;
  readonly #speechServer: SpeechServer;
  readonly #sandbox = new WorkerSandbox();

  private constructor(
    private readonly parts: AnnexParts,
    readonly guard: GateService,
    { site, folder }: Setting,
  ) {
    const world = worldOf(parts, guard, this.#sandbox, folder, portOf(new URL(site.origin)));
    this.connectors = new ConnectorService(guard, parts.vault.store, world, () =>
      parts.announce({ event: 'connectors' }),
    );
    this.connectors.bots.start().catch(failureOf);
    const onChange = (): void => parts.announce({ event: 'gate' });
    this.#speechServer = new SpeechServer(guard, parts.vault.store, {
      post: postSpeech,
      clock: systemClock,
      site,
      onChange,
    });
    const connect = outbound((grant) => guard.credentials.resolve(grant));
    this.qwen = new QwenService(guard, connect, systemClock, onChange, this.#speechServer);
  }

  static async open(parts: AnnexParts, setting: Setting): Promise<HostAnnex> {
    const { vault, service, sessions, announce } = parts;
    const guard = await GateService.open({
      ...setting,
      store: vault.store,
      clock: systemClock,
      isAppAttached: () => [...sessions].some(({ connection }) => connection),
      confirmPassphrase: (text) => service.confirmPassphrase(text),
      announce,
    });
    return new HostAnnex(parts, guard, setting);
  }

  readonly inherit = (): ReturnType<typeof copyPasskeys> => copyPasskeys(this.parts.vault.store, systemClock);

  handlersFor(session: Session): Partial<Handlers<Call>> {
    return {
      ...this.guard.handlersFor(session),
      ...this.qwen.handlersFor(this.#speakerFor(session)),
      ...this.#speechServer.handlersFor(session),
      ...this.connectors.handlersFor(session),
    };
  }

  personSeen(): void {
    this.guard.personSeen();
  }

  forgetNote(id: string): Promise<void> {
    return this.guard.forgetNote(id);
  }

  recordExport(facts: ExportFacts): Promise<void> {
    return this.guard.recordExport(facts);
  }

  noteSaved(note: Note): void {
    this.connectors.bots.noteSaved(note);
  }

  async close(): Promise<void> {
    await Promise.all([this.guard.close(), this.connectors.bots.close()]);
    await this.#sandbox.close();
  }

  #speakerFor(session: Session): Speaker {
    const live = (id: string): Session | undefined =>
      [...this.parts.sessions].find(({ binding }) => binding === id);
    const directory: Directory = {
      session: live,
      membership: (id) => live(id) && this.parts.service.notebook,
    };
    return {
      binding: session.binding,
      signal: session.signal,
      bindTurn: () => bind(directory, session.binding, 'notebook'),
      send: (event) => new Promise((sent) => session.connection?.send(event, sent)),
    };
  }
}
