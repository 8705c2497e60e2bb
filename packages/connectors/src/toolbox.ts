import { isOffered, type GateService, type Toolbox, type ToolUser } from '@sayso/policy';
import { SaysoError, type Json, type JsonObject, type ToolFacts } from '@sayso/protocol';
import type { Registry } from './registry.ts';
import type { Runner } from './runner.ts';

interface Offered {
  readonly facts: ToolFacts;
  readonly connector: string;
  readonly action: string;
  readonly isBuiltIn: boolean;
}

/** The installed connectors' actions that the tool policy lets a model or an agent see. */
export class ConnectorTools implements Toolbox {
  constructor(
    private readonly guard: GateService,
    private readonly registry: Registry,
    private readonly runner: Runner,
  ) {}

  async list(): Promise<ToolFacts[]> {
    return (await this.#offered()).map(({ facts }) => facts);
  }

  async run(name: string, input: JsonObject, user: ToolUser): Promise<Json> {
    const tool = (await this.#offered()).find(({ facts }) => facts.name === name);
    if (!tool) throw new SaysoError('forbidden', 'There is no such tool.');
    const { isReadOnly } = tool.facts;
    // Every change that a built-in makes has a card of its own.
    return this.runner.run(tool.connector, tool.action, input, {
      ...user,
      isReadOnly,
      asksFirst: !isReadOnly && !tool.isBuiltIn,
    });
  }

  async #offered(): Promise<Offered[]> {
    const policy = await this.guard.currentPolicy();
    return (await this.registry.list())
      .filter(({ isEnabled, isRevoked }) => isEnabled && !isRevoked)
      .flatMap(({ name: connector, actions, schemas, builtIn }) =>
        actions.map(({ name: action, description, isReadOnly }) => {
          const inputSchema = { properties: {}, ...schemas[action], type: 'object' };
          return {
            connector,
            action,
            isBuiltIn: builtIn !== undefined,
            facts: { name: `${connector}__${action}`, description, inputSchema, isReadOnly },
          };
        }),
      )
      .filter(({ facts }) => isOffered(facts, policy));
  }
}
