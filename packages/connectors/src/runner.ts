import { redeem, type Gate } from '@sayso/policy';
import { parseJson, SaysoError, type ConnectorDeed, type Json, type JsonObject } from '@sayso/protocol';
import { Broker, type Errand, type Running } from './broker.ts';
import { BUILT_INS } from './built-ins.ts';
import { wiredFor } from './host-calls.ts';
import { checkInput } from './input.ts';
import type { Loaded, Registry } from './registry.ts';
import type { States } from './state.ts';
import type { World } from './world.ts';
import { overTime } from './sandbox/failures.ts';
import { RunTimer } from './sandbox/run-timer.ts';

/** Runs one action of one connector, for whoever asks. */
export class Runner {
  constructor(
    private readonly parts: { gate: Gate; world: World; states: States },
    private readonly registry: Registry,
  ) {}

  /** Starting passes the sentinel and is recorded, but needs no approval: every effect asks for its own. */
  async run(name: string, action: string, input: Json | undefined, errand: Errand): Promise<Json> {
    const { asker, signal, onlyFor, asksFirst, flow } = errand;
    let connector!: Loaded;
    let checked!: JsonObject;
    let output: Json = null;
    const describe = async (): Promise<ConnectorDeed> => {
      connector = await this.registry.load(name);
      const declared = connector.manifest.actions.find((each) => each.name === action);
      if (!declared)
        throw new SaysoError(
          'bad_input',
          `${name} has no action called ${JSON.stringify(action.slice(0, 40))}.`,
        );
      checked = checkInput(input, declared.input_schema);
      return {
        kind: 'connector',
        connector: name,
        action,
        ...(asksFirst && { input: JSON.stringify(checked, undefined, 1), startedBy: asker }),
      };
    };
    await this.parts.gate.ask(
      {
        asker,
        signal,
        onlyFor,
        impact: asksFirst ? 'destructive' : 'none',
        noteIds: [...flow.noteIds],
        words: [name, action],
        describe,
        onParked: () => errand.onParked?.(),
      },
      async (grant) => {
        const stop = new AbortController();
        for (const each of [redeem(grant, 'connector').signal, connector.withdrawn]) {
          each.throwIfAborted();
          each.addEventListener('abort', () => stop.abort(each.reason), stop);
        }
        try {
          errand.flow.isPrivate ||= (await this.parts.states.read(name)).isPrivate;
          output = await this.#perform(
            connector,
            action,
            checked,
            new Broker(this.parts, connector.facts, action, errand),
            stop,
          );
          return {};
        } catch (error) {
          throw stop.signal.aborted ? stop.signal.reason : error;
        } finally {
          stop.abort(new SaysoError('cancelled'));
        }
      },
    );
    return output;
  }

  async #perform(
    { facts, wasm }: Loaded,
    action: string,
    input: JsonObject,
    broker: Broker,
    stop: AbortController,
  ): Promise<Json> {
    if (!facts.builtIn) {
      const output = await this.parts.world.sandbox.run({
        wasm,
        sha256: facts.sha256,
        action,
        input: JSON.stringify(input),
        wired: wiredFor(facts.capabilities),
        signal: stop.signal,
        onHostCall: async (call, request, run) => JSON.stringify(await broker.answer(call, request, run)),
      });
      return parseJson(output) ?? output;
    }
    const run = this.#timed(stop);
    const native = BUILT_INS[facts.builtIn.template].actions[action];
    const tools = {
      call: (call: Parameters<Broker['answer']>[0], request: object) =>
        broker.answer(call, JSON.stringify(request), run),
      readNotes: (tag: string) => broker.readNotes(tag, run),
      addNote: (text: string) => broker.addNote(text, run),
    };
    return (await native?.run(input as Record<string, string>, facts.builtIn.target, tools)) ?? null;
  }

  /** A built-in has the sandbox's time limit too. */
  #timed(stop: AbortController): Running {
    const timer = new RunTimer(this.parts.world.clock, () => stop.abort(overTime()));
    const start = (): void => {
      if (!stop.signal.aborted) timer.start();
    };
    start();
    stop.signal.addEventListener('abort', () => timer.stop());
    return {
      ended: stop.signal,
      stopClock() {
        timer.stop();
        return start;
      },
    };
  }
}
