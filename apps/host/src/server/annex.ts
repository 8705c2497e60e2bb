import { areNotesLocked, type Annex, type AnnexParts, type Session } from '@sayso/notebook';
import {
  handlersWhileLocked,
  waitingWhileLocked,
  Agents,
  copyPasskeys,
  GateService,
  isShownWhileLocked,
  refusal,
  type Surroundings,
} from '@sayso/policy';
import {
  failureOf,
  type Approval,
  type GateEvent,
  type Call,
  type ExportFacts,
  type Handlers,
  type Note,
} from '@sayso/protocol';
import { bind, QwenService, type Directory, type Speaker } from '@sayso/voice/qwen/index';
import { SpeechServer } from '@sayso/voice/speech-server';
import { systemClock } from '../adapters/clock.ts';
import { outbound, postSpeech, postToModel } from '../adapters/outbound.ts';
import { ConnectorService } from '@sayso/connectors';
import { portOf } from '@sayso/policy/capabilities';
import { WorkerSandbox } from '../adapters/sandbox-pool.ts';
import { worldOf } from '../connectors/world.ts';
import { Assistant } from '@sayso/assistant';
import { Places } from '@sayso/voice/places';
import { locateEdit, locateProject } from '../agents/project-files.ts';
import { Confinement } from '../connectors/confinement.ts';
import { asPlainText } from '@sayso/notebook/plain-text';

export interface Setting extends Pick<Surroundings, 'site' | 'configuredPolicy'> {
  readonly folder: string;
}

/** The gate of one unlocked vault, and what goes through it. */
export class HostAnnex implements Annex {
  readonly qwen: QwenService;
  readonly connectors: ConnectorService;
  readonly assistant: Assistant;
  readonly agents: Agents;
  readonly #places: Places;
  readonly #speechServer: SpeechServer;
  readonly #sandbox = new WorkerSandbox();

  private constructor(
    private readonly parts: AnnexParts,
    readonly guard: GateService,
    { site, folder }: Setting,
  ) {
    const { store } = parts.vault;
    const ownPort = portOf(new URL(site.origin));
    const world = {
      ...worldOf(parts, guard, this.#sandbox, folder, ownPort),
      askModel: (...asked: Parameters<Assistant['askForBot']>) => this.assistant.askForBot(...asked),
    };
    this.connectors = new ConnectorService(guard, store, world, () =>
      parts.announce({ event: 'connectors' }),
    );
    this.connectors.bots.start().catch(failureOf);
    const onChange = (): void => parts.announce({ event: 'gate' });
    this.#speechServer = new SpeechServer(guard, store, {
      post: postSpeech,
      clock: systemClock,
      site,
      onChange,
    });
    const connect = outbound((grant) => guard.credentials.resolve(grant));
    this.qwen = new QwenService(guard, connect, systemClock, onChange, this.#speechServer);

    const shared = { store, clock: systemClock, toolbox: this.connectors.tools };
    const noteText = async (id: string): Promise<string> =>
      asPlainText(await parts.service.handlers['notes.get']({ id }));
    this.assistant = new Assistant(guard, { ...shared, post: postToModel, ownPort, noteText, onChange });

    const confinement = new Confinement(folder);
    const onAgents = (): void => parts.announce({ event: 'agents' });
    this.#places = new Places(systemClock, onAgents);
    this.agents = new Agents(guard, {
      ...shared,
      locateEdit: (path, from) => locateEdit(path, from, confinement),
      locateProject: (path) => locateProject(path, confinement),
      onPlaces: (link, message) => this.#places.receive(link, message),
      admitToGate: (until) => parts.admitToGate(until, guard.gate.standing),
      onChange: onAgents,
    });
  }

  static async open(parts: AnnexParts, setting: Setting): Promise<HostAnnex> {
    const { vault, service, sessions, announce } = parts;
    const guard = await GateService.open({
      ...setting,
      store: vault.store,
      clock: systemClock,
      isAppAttached: (action) =>
        [...sessions].some(
          ({ connection, isGateOnly }) => connection && (!isGateOnly || isShownWhileLocked(action)),
        ),
      confirmPassphrase: (text) => service.confirmPassphrase(text),
      announce(event: GateEvent) {
        announce(event);
        if (event.event !== 'waiting') return;
        for (const { connection, isGateOnly } of sessions)
          if (isGateOnly) connection?.send({ event: 'waiting', ...waitingWhileLocked(event) });
      },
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
      ...this.assistant.handlersFor(this.#speakerFor(session)),
      ...this.agents.handlersFor(session),
      ...this.#places.handlersFor(session),
    };
  }

  gateHandlersFor(session: Session): Partial<Handlers<Call>> {
    return handlersWhileLocked(this.guard, session);
  }

  get areNotesLocked(): boolean {
    return areNotesLocked(this.parts.sessions);
  }

  notesLocked(isLocked: boolean): void {
    if (isLocked)
      this.guard.gate.stopThoseWaiting((action) => !isShownWhileLocked(action), refusal('locked'));
    (isLocked ? this.connectors.bots.close() : this.connectors.bots.start()).catch(failureOf);
  }

  approve(id: string, session: Session, approval: Approval): Promise<void> {
    const { gate } = this.guard;
    if (
      session.isGateOnly &&
      gate.pending().some((each) => each.id === id && !isShownWhileLocked(each.action))
    )
      throw refusal('locked');
    return gate.approve(id, session.binding, approval);
  }

  personSeen(): void {
    this.guard.personSeen();
  }

  forgetNote(id: string): Promise<void> {
    this.assistant.forgetNote(id);
    this.connectors.bots.forgetNote(id);
    return this.guard.forgetNote(id);
  }

  recordExport(facts: ExportFacts): Promise<void> {
    return this.guard.recordExport(facts);
  }

  noteSaved(note: Note): void {
    this.connectors.bots.noteSaved(note);
  }

  async close(): Promise<void> {
    this.agents.close();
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
      bindTurn: (place) => (place ? this.#places.bind(place) : bind(directory, session.binding, 'notebook')),
      send: (event) => new Promise((sent) => session.connection?.send(event, sent)),
    };
  }
}
