import { readJson, jsonChange, listJson, Serial, type Change, type Store } from '@sayso/crypto';
import { refusal } from '@sayso/policy';
import { SaysoError, type ConnectorFacts, type InstalledConnector } from '@sayso/protocol';
import { factsOf, name as nameSchema, type Manifest } from './manifest.ts';
import { verifyPackage, type Package, type Verifier } from './package.ts';
import { stateKey } from './state.ts';

const ABOUT = 'connector/about/';
const MODULE = 'connector/module/';
const REVOKED = 'connector/revoked';

export interface Registered {
  readonly manifest: Manifest;
  readonly builtIn?: ConnectorFacts['builtIn'];
  readonly isEnabled: boolean;
  /** New at each install, since the same package with another key is another thing to approve. */
  readonly installation: string;
}

export interface Loaded extends Package {
  readonly facts: ConnectorFacts;
  /** Aborts when it is updated, disabled, removed or revoked. */
  readonly withdrawn: AbortSignal;
}

/** The installed connectors. */
export class Registry {
  readonly #turns = new Serial();
  readonly #loaded = new Map<string, { connector: Loaded; withdrawal: AbortController }>();

  constructor(
    private readonly store: Store,
    private readonly verifier: Verifier,
    private readonly onChange: () => void,
  ) {}

  async list(): Promise<InstalledConnector[]> {
    const revoked = await this.revokedAuthors();
    return (await listJson<Registered>(this.store, { prefix: ABOUT })).map(
      ({ manifest, builtIn, isEnabled }) => ({
        ...factsOf(manifest, builtIn),
        isEnabled,
        isRevoked: revoked.includes(manifest.author_key ?? ''),
        schemas: Object.fromEntries(manifest.actions.map(({ name, input_schema }) => [name, input_schema])),
      }),
    );
  }

  async find(name: string): Promise<Registered | undefined> {
    return nameSchema.safeParse(name).success
      ? await readJson<Registered>(this.store, ABOUT + name)
      : undefined;
  }

  async get(name: string): Promise<Registered> {
    const found = await this.find(name);
    if (!found)
      throw new SaysoError('bad_input', `No connector is called ${JSON.stringify(name.slice(0, 40))}.`);
    return found;
  }

  async revokedAuthors(): Promise<string[]> {
    return (await readJson<string[]>(this.store, REVOKED)) ?? [];
  }

  /** Checks the signature and the hash every time. */
  async load(name: string): Promise<Loaded> {
    const connector = this.#loaded.get(name)?.connector ?? (await this.#turns.run(() => this.#read(name)));
    verifyPackage(connector, this.verifier);
    return connector;
  }

  /** `plan` sees the registry as it is at that moment, and may refuse. Running calls of the named are stopped first. */
  change(names: readonly string[], plan: () => Promise<readonly Change[]>): Promise<void> {
    return this.#turns.run(async () => {
      const changes = await plan();
      for (const name of names) {
        this.#loaded.get(name)?.withdrawal.abort(refusal('revoked'));
        this.#loaded.delete(name);
      }
      await this.store.commit(changes);
      this.onChange();
    });
  }

  async #read(name: string): Promise<Loaded> {
    const known = this.#loaded.get(name);
    if (known) return known.connector;
    const { manifest, builtIn, isEnabled } = await this.get(name);
    if (!isEnabled || (await this.revokedAuthors()).includes(manifest.author_key ?? ''))
      throw new SaysoError('not_permitted', `${name} is turned off.`);
    const withdrawal = new AbortController();
    const connector = {
      manifest,
      wasm: (await this.store.get(MODULE + name)) ?? new Uint8Array(),
      facts: factsOf(manifest, builtIn),
      withdrawn: withdrawal.signal,
    };
    this.#loaded.set(name, { connector, withdrawal });
    return connector;
  }
}

export const registering = (record: Registered, wasm?: Uint8Array): Change[] => [
  jsonChange(ABOUT + record.manifest.name, record),
  ...(wasm ? [{ key: MODULE + record.manifest.name, value: wasm }] : []),
];

export const removing = (name: string): Change[] =>
  [ABOUT + name, MODULE + name, stateKey(name)].map((key) => ({ key }));

export const revoking = (authors: readonly string[]): Change[] => [jsonChange(REVOKED, authors)];
