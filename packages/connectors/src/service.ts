import type { Store } from '@sayso/crypto';
import { type Caller, type GateService, type Page } from '@sayso/policy';
import { type Asker, isObject, parseJson, type ConnectorCall, type Handlers } from '@sayso/protocol';
import { Bots } from './bots/bots.ts';
import { Installer } from './installer.ts';
import { Registry } from './registry.ts';
import { Runner } from './runner.ts';
import { States } from './state.ts';
import type { World } from './world.ts';
import { ConnectorTools } from './toolbox.ts';

/** One unlocked vault's connectors and bots. */
export class ConnectorService {
  readonly registry: Registry;
  readonly installer: Installer;
  readonly runner: Runner;
  readonly bots: Bots;
  readonly tools: ConnectorTools;

  constructor(
    private readonly guard: GateService,
    store: Store,
    world: World,
    onChange: () => void,
  ) {
    const registry = (this.registry = new Registry(store, world.verifier, onChange));
    this.installer = new Installer(guard, registry, store, world.sandbox);
    this.runner = new Runner({ gate: guard.gate, world, states: new States(store) }, registry);
    this.tools = new ConnectorTools(guard, registry, this.runner);
    this.bots = new Bots({ guard, store, world, registry, runner: this.runner, onChange });
  }

  handlersFor(page: Page): Handlers<ConnectorCall> {
    const { registry, installer, runner, bots } = this;
    const caller = (asker?: Asker): Caller => this.guard.callerFor(page, asker);
    return {
      'connectors.list': () => registry.list(),
      'connectors.missingKeys': ({ manifest }) => installer.missingKeys(manifest),
      'connectors.install': ({ manifest, bytes, keys }) =>
        installer.install(() => Promise.resolve({ manifest, wasm: bytes }), keys, caller()),
      'connectors.addBuiltIn': (typed) => installer.addBuiltIn(typed, caller()),
      'connectors.disable': ({ name }) => installer.disable(name),
      'connectors.manage': ({ kind, name }) => installer.manage(kind, name, caller()),
      'connectors.run': async ({ name, action, input: json, noteId }) => {
        const input = parseJson(json);
        // Whatever a person types may be private. Each connector has a breaker of its own, apart from Settings'.
        const flow = {
          isPrivate: isObject(input) && Object.keys(input).length > 0,
          noteIds: noteId ? [noteId] : [],
        };
        await registry.get(name);
        return {
          output: await runner.run(name, action, input, {
            ...caller({ kind: 'app', name: `connector ${name}` }),
            flow,
          }),
        };
      },
      'bots.list': () => bots.list(),
      'bots.save': ({ toml }) => bots.save(() => Promise.resolve(toml), caller()),
      'bots.pause': ({ name }) => bots.withdraw(name, false),
      'bots.remove': ({ name }) => bots.withdraw(name, true),
      'bots.run': ({ name }) => bots.runByHand(name),
    };
  }
}
