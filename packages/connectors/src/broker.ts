import { redeem, type Gate, type Grant, type Holder, type Impact } from '@sayso/policy';
import { notPermitted, permittedUrl } from '@sayso/policy/capabilities';
import {
  parseJson,
  SaysoError,
  type Asker,
  type ConnectorDeed,
  type ConnectorFacts,
  type Deed,
  type Effect,
  type Json,
  type ShellExec,
} from '@sayso/protocol';
import { readRequest, requestEffectOf, rootsOf, type HostRequest } from './host-calls.ts';
import type { HostCall, StopClock } from './sandbox/contract.ts';
import type { States } from './state.ts';
import type { Answer, World } from './world.ts';

const MAX_REDIRECTS = 5;

/** The clock stops for each, so their number bounds a run. */
const MAX_APPROVALS = 10;

/** A run, a bot's chain of runs, or a conversation. Once it has held private data, it always has. */
export interface Flow {
  isPrivate: boolean;
  /** Deleting one of these erases what the trail kept of the flow's requests. */
  readonly noteIds: string[];
}

export interface Errand {
  readonly asker: Asker;
  readonly signal: AbortSignal;
  readonly flow: Flow;
  /** Whose leases may cover its reads. */
  readonly holder?: Holder;
  readonly onlyFor?: string;
  /** Anything but a read is then refused, whatever the action's author claimed. */
  readonly isReadOnly?: boolean;
  /** Even starting then asks, since a guest can change its own state with no card. */
  readonly asksFirst?: boolean;
  onParked?(): void;
}

export interface Running {
  readonly stopClock: StopClock;
  readonly ended: AbortSignal;
}

/** Answers one run's host calls. Each is held to the capabilities, judged by what it does, and put to the gate. */
export class Broker {
  readonly #readable = new Set<string>();
  #approvals = 0;

  constructor(
    private readonly parts: { gate: Gate; world: World; states: States },
    private readonly connector: ConnectorFacts,
    private readonly action: string,
    private readonly errand: Errand,
  ) {}

  answer(call: HostCall, json: string, run: Running): Promise<Json> {
    const { world, states } = this.parts;
    const { name, capabilities } = this.connector;
    const { flow } = this.errand;
    const calls: { [C in HostCall]: (request: HostRequest<C>) => Promise<Json> } = {
      http: (request) => this.#http(request, run),
      read_file: async ({ path }) => ({ text: await world.files.read(await this.#toRead(path, run)) }),
      list_folder: async ({ path }) => ({ entries: await world.files.list(await this.#toRead(path, run)) }),
      write_file: async ({ path, text, append }) => {
        let place = '';
        const describe = async (): Promise<Effect> =>
          world.files.describeWrite(
            (place = (await world.files.locate(path, rootsOf(capabilities, 'FilesystemWrite'))).path),
            text,
            append,
          );
        await this.#effect(run, 'destructive', describe, (grant) => world.files.write(grant));
        return { path: place };
      },
      open_page: async ({ url }) => {
        const describe = (): Effect => ({
          type: 'navigate',
          url: permittedUrl(capabilities, 'BrowserNavigate', url, world.ownPort).href,
        });
        await this.#effect(run, 'destructive', describe, (grant) => world.openPage(grant));
        return {};
      },
      run_command: ({ argv, folder }) => {
        flow.isPrivate = true;
        return this.#ask<ShellExec, Json>(
          run,
          'destructive',
          (signal) => world.describeCommand(argv, folder, signal),
          (grant) => world.runCommand(grant),
        );
      },
      state_get: async ({ key }) => {
        // Another run may have written since this one began.
        const { values, isPrivate } = await states.read(name);
        if (isPrivate) world.refuseIfNotesLocked();
        flow.isPrivate ||= isPrivate;
        const value = values.find(([each]) => each === key)?.[1] ?? null;
        // A bot may have left a note's words there, and an agent sees those only once the person has.
        if (isPrivate && value !== null && this.errand.asker.kind === 'local')
          await this.#showNotes(JSON.stringify(value), 'disclosure', run);
        return { value };
      },
      state_set: ({ key, value }) => states.set(name, key, value, flow.isPrivate, run.ended).then(() => ({})),
    };
    return (calls[call] as (request: unknown) => Promise<Json>)(readRequest(call, json));
  }

  /** A bot was approved for its tag. Anyone else gets a note only once the person has seen its text go. */
  async readNotes(tag: string, run: Running): Promise<Json> {
    const { flow, asker } = this.errand;
    const notes = await this.parts.world.notesTagged(tag);
    flow.isPrivate = true;
    flow.noteIds.push(...notes.map(({ id }) => id));
    const texts = notes.map(({ text }) => text);
    const isForBot = asker.kind === 'bot';
    await this.#showNotes(isForBot ? `#${tag}` : texts.join('\n\n'), isForBot ? 'read' : 'disclosure', run);
    return { notes: texts };
  }

  async addNote(text: string, run: Running): Promise<Json> {
    const impact = this.errand.asker.kind === 'bot' ? 'read' : 'destructive';
    await this.#effect(
      run,
      impact,
      () => ({ type: 'add_note', text }),
      (grant) => {
        redeem(grant, 'connector');
        return this.parts.world.addNote(text);
      },
    );
    return {};
  }

  async #showNotes(text: string, impact: 'read' | 'disclosure', run: Running): Promise<void> {
    await this.#effect(
      run,
      impact,
      () => ({ type: 'read_notes', text }),
      (grant) => Promise.resolve(redeem(grant, 'connector')),
    );
  }

  /** One approval, or one use of a lease, covers a declared folder for the rest of the run. */
  async #toRead(asked: string, run: Running): Promise<string> {
    const locate = (): ReturnType<World['files']['locate']> =>
      this.parts.world.files.locate(asked, rootsOf(this.connector.capabilities, 'FilesystemRead'));
    const isCovered = await locate().then(
      ({ root }) => this.#readable.has(root),
      () => false,
    );
    if (!isCovered) {
      await this.#effect(
        run,
        'read',
        async () => ({ type: 'read', folder: (await locate()).root }),
        (grant) => {
          const { effect } = redeem(grant, 'connector').action;
          return Promise.resolve(effect?.type === 'read' && this.#readable.add(effect.folder));
        },
      );
    }
    const { path, root } = await locate();
    if (!this.#readable.has(root)) throw new SaysoError('changed', 'The folder changed after it was shown.');
    this.errand.flow.isPrivate = true;
    return path;
  }

  async #http(first: HostRequest<'http'>, run: Running): Promise<Json> {
    const { world } = this.parts;
    let request = first;
    for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
      const { isPrivate } = this.errand.flow;
      const isRead = request.method === 'GET' || request.method === 'HEAD';
      const wanted = request;
      const answer = await this.#effect(
        run,
        !isRead ? 'destructive' : isPrivate ? 'disclosure' : 'read',
        () => requestEffectOf(wanted, this.connector.capabilities, world.ownPort, isPrivate),
        (grant) => world.request(grant),
      );
      const { location } = answer.headers;
      // The others would turn a message into an empty GET, whose success says nothing of the message.
      if (!(isRead ? [301, 302, 303, 307, 308] : [307, 308]).includes(answer.status) || !location)
        return this.#parsed(answer, first.parse, run);
      const next = URL.parse(location, request.url);
      const headers = next?.origin === new URL(request.url).origin ? request.headers : {};
      request = {
        ...request,
        url: next?.href ?? '',
        headers,
      };
    }
    throw new SaysoError('request_failed', `The server redirected more than ${MAX_REDIRECTS} times.`);
  }

  async #parsed(answer: Answer, parse: HostRequest<'http'>['parse'], { ended }: Running): Promise<Json> {
    const { status, body } = answer;
    if (!parse) return { ...answer };
    const value =
      parse === 'json'
        ? parseJson(body)
        : await this.parts.world.parseFeed(body, ended).catch(() => undefined);
    if (value === undefined)
      throw new SaysoError(
        'request_failed',
        `The server’s answer (status ${status}) is not ${parse === 'json' ? 'JSON' : 'a feed'}.`,
      );
    return { status, [parse]: value };
  }

  #effect<T>(
    run: Running,
    impact: Impact | 'disclosure',
    effect: () => Effect | Promise<Effect>,
    perform: (grant: Grant<ConnectorDeed>) => Promise<T>,
  ): Promise<T> {
    const describe = async (): Promise<ConnectorDeed> => ({
      kind: 'connector',
      connector: this.connector.name,
      action: this.action,
      startedBy: this.errand.asker,
      effect: await effect(),
    });
    return this.#ask(run, impact, describe, perform);
  }

  /** A `disclosure` changes nothing, but no lease covers it. */
  async #ask<D extends Deed, T>(
    run: Running,
    impact: Impact | 'disclosure',
    describe: (signal: AbortSignal) => Promise<D>,
    perform: (grant: Grant<D>) => Promise<T>,
  ): Promise<T> {
    const { holder, onlyFor, flow, isReadOnly } = this.errand;
    let startClock: (() => void) | undefined;
    const resume = (): void => {
      startClock?.();
      startClock = undefined;
    };
    let result!: T;
    const request = {
      asker: { kind: 'connector', name: this.connector.name } as const,
      signal: run.ended,
      impact: impact === 'disclosure' ? 'destructive' : impact,
      holder,
      onlyFor,
      noteIds: [...flow.noteIds],
      describe: (signal: AbortSignal): Promise<D> => {
        if (isReadOnly && impact === 'destructive')
          throw notPermitted('it claims only to read, and tried to change something');
        if (this.#approvals >= MAX_APPROVALS)
          throw notPermitted(`one run can ask for ${MAX_APPROVALS} approvals at most`);
        return describe(signal);
      },
      onParked: (): void => {
        this.#approvals++;
        startClock = run.stopClock();
        this.errand.onParked?.();
      },
    };
    await this.parts.gate
      .ask(request, async (grant) => {
        resume();
        result = await perform(grant);
        return {};
      })
      .finally(resume);
    return result;
  }
}
