import { readJson, jsonChange, listJson, randomHex, Serial, type Store } from '@sayso/crypto';
import { refusal, type GateService } from '@sayso/policy';
import {
  failureOf,
  SaysoError,
  type Bot,
  type BotDeed,
  type BotRun,
  type BotStatus,
  type JsonObject,
  type Note,
} from '@sayso/protocol';
import { tidyToml } from '@sayso/protocol/toml';
import type { Flow } from '../broker.ts';
import type { Installing } from '../installer.ts';
import { name as nameSchema } from '../manifest.ts';
import { botRefusal, parseBot } from './definition.ts';
import { RunLog, runsKey } from './run-log.ts';
import { arm, type Armed } from './triggers.ts';
import { checkSteps } from './check-steps.ts';
import { runChain, type ChainParts } from './chain.ts';

const PREFIX = 'bot/about/';
const MAX_BOTS = 50;
const MAX_WAITING_RUNS = 200;
const SHOWN_CHARACTERS = 4000;

interface Live extends Armed {
  readonly bot: Bot;
  readonly stop: AbortController;
  readonly runs: Serial;
  waiting: number;
}

interface Parts extends ChainParts {
  readonly guard: GateService;
  readonly store: Store;

  readonly onChange: () => void;
}

/** The bots of one unlocked vault. They exist only while it is, and each runs one chain at a time. */
export class Bots {
  readonly #live = new Map<string, Live>();
  readonly #log: RunLog;
  /** Every run that waits or is under way. */
  readonly #flows = new Map<Flow, AbortController>();
  #isClosed = false;

  constructor(private readonly parts: Parts) {
    this.#log = new RunLog(parts.store);
  }

  async start(): Promise<void> {
    this.#isClosed = false;
    for (const bot of await this.#all()) await this.#arm(bot);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#live.keys()].map((name) => this.#disarm(name)));
  }

  async list(): Promise<BotStatus[]> {
    return Promise.all(
      (await this.#all()).map(async (bot) => {
        const isApproved = await this.#isApproved(bot);
        return {
          bot,
          isApproved,
          nextAt: isApproved ? this.#live.get(bot.name)?.nextAt : undefined,
          runs: await this.#log.of(bot.name),
        };
      }),
    );
  }

  async save(read: () => Promise<string>, caller: Installing): Promise<void> {
    const { guard, onChange } = this.parts;
    let bot!: Bot;
    const describe = async (): Promise<BotDeed> => {
      const toml = tidyToml(await read());
      await this.#check((bot = parseBot(toml)), toml);
      return this.#deedOf(bot);
    };
    await guard.gate.ask({ ...caller, describe }, async (grant) => {
      await this.#disarm(bot.name);
      await guard.mandates.keep(grant, [jsonChange(PREFIX + bot.name, bot)]);
      return {};
    });
    await this.#arm(bot);
    onChange();
  }

  /** Needs no passkey, and stops a run that is under way. Only a new approval starts it again. */
  async withdraw(name: string, isRemoved: boolean): Promise<void> {
    await this.#get(name);
    await this.#disarm(name);
    await this.parts.guard.mandates.drop(
      name,
      isRemoved ? [{ key: PREFIX + name }, { key: runsKey(name) }] : [],
    );
    if (isRemoved) this.#log.forget(name);
    this.parts.onChange();
  }

  async runByHand(name: string): Promise<void> {
    const live = this.#live.get(name);
    if (!live || !(await this.#isApproved(live.bot))) throw refusal('revoked');
    this.#queue(
      live,
      { time: new Date(this.parts.world.clock.now()).toISOString() },
      { isPrivate: false, noteIds: [] },
    );
  }

  noteSaved({ id, text, details }: Note): void {
    for (const live of this.#live.values()) {
      const { trigger } = live.bot;
      if (trigger.type === 'note' && details?.tags?.includes(trigger.tag))
        this.#queue(live, { text }, { isPrivate: true, noteIds: [id] });
    }
  }

  /** A deleted note goes no further, and no run's output keeps its words. */
  forgetNote(id: string): void {
    for (const [{ noteIds }, ended] of this.#flows) if (noteIds.includes(id)) ended.abort();
    this.#log.dropOutputs();
    this.parts.onChange();
  }

  #all(): Promise<Bot[]> {
    return listJson<Bot>(this.parts.store, { prefix: PREFIX });
  }

  async #get(name: string): Promise<Bot> {
    const bot = nameSchema.safeParse(name).success && (await readJson<Bot>(this.parts.store, PREFIX + name));
    if (!bot) throw new SaysoError('bad_input', 'There is no such bot.');
    return bot;
  }

  async #deedOf(bot: Bot): Promise<BotDeed> {
    const pinned = bot.steps.map(async ({ connector }) => {
      const found = await this.parts.registry.find(connector);
      return [connector, found ? `${found.manifest.signature ?? ''} ${found.installation}` : ''] as const;
    });
    return { kind: 'approve_bot', bot, connectors: Object.fromEntries(await Promise.all(pinned)) };
  }

  async #isApproved(bot: Bot): Promise<boolean> {
    return this.parts.guard.mandates.holds(await this.#deedOf(bot));
  }

  async #check(bot: Bot, toml: string): Promise<void> {
    const { name, trigger } = bot;
    const others = (await this.#all()).filter((other) => other.name !== name);
    if (others.length >= MAX_BOTS) throw botRefusal(undefined, `there can be ${MAX_BOTS} bots at most.`);
    if (trigger.type === 'file')
      await this.parts.world.files.watch(trigger.path, () => undefined, AbortSignal.abort());
    await checkSteps(bot, toml, this.parts.registry);
  }

  async #arm(bot: Bot): Promise<void> {
    if (this.#isClosed) return;
    this.#live.get(bot.name)?.stop.abort();
    const stop = new AbortController();
    // Even the name of a changed file is private.
    const fire = (values: JsonObject): void =>
      this.#queue(live, values, { isPrivate: bot.trigger.type === 'file', noteIds: [] });
    const live: Live = { bot, stop, signal: stop.signal, runs: new Serial(), waiting: 0, fire };
    this.#live.set(bot.name, live);
    await arm(bot.trigger, this.parts.world, live).catch((error: unknown) =>
      this.#note(bot, { ...this.#newRun(), state: 'failed', failure: failureOf(error) }),
    );
  }

  async #disarm(name: string): Promise<void> {
    const live = this.#live.get(name);
    this.#live.delete(name);
    live?.stop.abort();
    await live?.runs.run(() => Promise.resolve());
  }

  #queue(live: Live, trigger: JsonObject, flow: Flow): void {
    if (live.waiting >= MAX_WAITING_RUNS) {
      void this.#note(live.bot, {
        ...this.#newRun(),
        state: 'failed',
        failure: failureOf(
          new SaysoError(
            'request_failed',
            `${MAX_WAITING_RUNS} runs were already waiting, so this one was skipped.`,
          ),
        ),
      });
      return;
    }
    live.waiting++;
    const ended = new AbortController();
    this.#flows.set(flow, ended);
    live.runs
      .run(
        async () =>
          !live.signal.aborted &&
          !ended.signal.aborted &&
          (await this.#isApproved(live.bot)) &&
          this.#run(live, trigger, flow, ended),
      )
      .catch(failureOf)
      .finally(() => {
        live.waiting--;
        this.#flows.delete(flow);
      });
  }

  async #run({ bot, signal }: Live, trigger: JsonObject, flow: Flow, ended: AbortController): Promise<void> {
    const { guard } = this.parts;
    signal.addEventListener('abort', () => ended.abort(), ended);
    const errand = {
      asker: { kind: 'bot', name: bot.name },
      signal: ended.signal,
      holder: ended,
      flow,
    } as const;

    let run = this.#newRun();
    try {
      signal.throwIfAborted();
      await guard.mandates.lease(await this.#deedOf(bot), ended);
      const output = await runChain(bot, trigger, errand, this.parts, async (stepsDone) => {
        await this.#note(bot, (run = { ...run, stepsDone }));
        // A connector may have been updated, or a passkey removed, since the last step.
        return this.#isApproved(bot);
      });
      run = {
        ...run,
        state: 'done',
        stepsDone: bot.steps.length,
        output: JSON.stringify(output, undefined, 2).slice(0, SHOWN_CHARACTERS),
      };
    } catch (error) {
      run = {
        ...run,
        state: 'failed',
        failure: failureOf(signal.aborted || ended.signal.aborted ? refusal('revoked') : error),
      };
    }
    ended.abort();
    await this.#note(bot, run);
  }

  #newRun(): BotRun {
    return { id: randomHex(12), at: this.parts.world.clock.now(), stepsDone: 0, state: 'running' };
  }

  async #note({ name }: Bot, run: BotRun): Promise<void> {
    await this.#log.note(name, run).catch(() => undefined);
    this.parts.onChange();
  }
}
