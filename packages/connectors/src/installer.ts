import { consuming, randomHex, Secret, type Store } from '@sayso/crypto';
import { storedSigningKey } from '@sayso/crypto/signing';
import { keyFingerprintOf, redeem, type Caller, type GateService } from '@sayso/policy';
import { capabilitiesOf, spellHost } from '@sayso/policy/capabilities';
import {
  AI_STEP,
  SaysoError,
  type CallInput,
  type ConnectorFacts,
  type InstallDeed,
  type KeyFacts,
  type ManageKind,
} from '@sayso/protocol';
import { BUILT_IN_KEY, manifestOf } from './built-ins.ts';
import { factsOf, manifestSchema, parseManifest, type Manifest } from './manifest.ts';
import { checkPackage, signManifest, type Package } from './package.ts';
import { registering, removing, revoking, type Registry } from './registry.ts';
import type { Sandbox } from './sandbox/contract.ts';
import { tidyTag } from '@sayso/protocol/tag';

const MAX_CONNECTORS = 100;

type Candidate = Package & { builtIn?: ConnectorFacts['builtIn'] };
export type Installing = Caller & { onParked?(): void };

function secretsFrom(typed: Readonly<Record<string, string>>): Map<string, Secret> {
  const given = Object.entries(typed).filter(([, text]) => text.trim() !== '');
  if (given.some(([, text]) => !/^[!-~]{4,1024}$/.test(text.trim())))
    throw new SaysoError('bad_input', 'A key is one word of 4 to 1,024 plain characters.');
  return new Map(given.map(([name, text]) => [name, Secret.take(new TextEncoder().encode(text.trim()))]));
}

/** Every change to what is installed. The checks run inside the gate, so that a refusal is in the trail. */
export class Installer {
  constructor(
    private readonly guard: GateService,
    private readonly registry: Registry,
    private readonly store: Store,
    private readonly sandbox: Sandbox,
  ) {}

  /** Which keys must be typed first. What cannot even be read is left for `install` to refuse, on the record. */
  async missingKeys(manifestText: string): Promise<string[]> {
    try {
      const manifest = parseManifest(manifestText);
      const kept = await this.#keysFor(manifest, new Map());
      return capabilitiesOf(manifest.capabilities ?? [], 'KeychainRead')
        .map(({ key }) => key)
        .filter((key) => !kept.some((each) => each.key === key));
    } catch {
      return [];
    }
  }

  install(
    read: () => Promise<{ manifest: string; wasm: Uint8Array }>,
    keys: Record<string, string>,
    caller: Installing,
  ): Promise<void> {
    return this.#install(keys, caller, async () => {
      const { manifest, wasm } = await read();
      return { manifest: parseManifest(manifest), wasm };
    });
  }

  addBuiltIn(typed: CallInput<'connectors.addBuiltIn'>, caller: Installing): Promise<void> {
    const { template } = typed;
    const target = template === 'notes' ? tidyTag(typed.target) : typed.target.trim();
    return this.#install({ [BUILT_IN_KEY]: typed.key }, caller, async () => {
      const { data, error } = manifestSchema.safeParse(
        manifestOf({ ...typed, target, name: typed.name.trim() || template }),
      );
      if (error)
        throw new SaysoError(
          'bad_input',
          `The ${String(error.issues[0]?.path.at(-1))} ${error.issues[0]?.message ?? ''}.`,
        );
      // These bytes stand where a module would, so that the hash and the signature cover them.
      const builtIn = { template, target };
      const wasm = new TextEncoder().encode(JSON.stringify(builtIn));
      const manifest = await consuming(await storedSigningKey(this.store, 'connectors'), (key) =>
        Promise.resolve(signManifest({ manifest: data, wasm }, key)),
      );
      return { manifest, wasm, builtIn };
    });
  }

  /** Turning one off needs no passkey. */
  disable(name: string): Promise<void> {
    return this.registry.change([name], async () =>
      registering({ ...(await this.registry.get(name)), isEnabled: false }),
    );
  }

  async manage(kind: ManageKind, name: string, caller: Caller): Promise<void> {
    const { manifest, builtIn } = await this.registry.get(name);
    const facts = factsOf(manifest, builtIn);
    if (kind === 'revoke_author' && builtIn)
      throw new SaysoError('bad_input', 'A built-in has no author to revoke.');
    await this.guard.gate.ask({ ...caller, describe: () => ({ kind, facts }) }, async (grant) => {
      redeem(grant, kind);
      const byAuthor = (await this.registry.list())
        .filter(({ authorKey }) => authorKey === facts.authorKey)
        .map((each) => each.name);
      await this.registry.change(kind === 'revoke_author' ? byAuthor : [name], async () => {
        if (kind === 'revoke_author')
          return revoking([...(await this.registry.revokedAuthors()), facts.authorKey]);
        await this.#refuseIfChanged(name, facts);
        if (kind === 'enable_connector')
          return registering({ ...(await this.registry.get(name)), isEnabled: true });
        return [...removing(name), ...(await this.guard.connectorKeys.replacing(name, []))];
      });
      return {};
    });
  }

  async #install(
    typedKeys: Record<string, string>,
    caller: Installing,
    prepare: () => Promise<Candidate>,
  ): Promise<void> {
    const secrets = secretsFrom(typedKeys);
    const words: string[] = [];
    let candidate!: Candidate;
    const describe = async (): Promise<InstallDeed> => {
      candidate = await prepare();
      words.push(candidate.manifest.name);
      return this.#describe(candidate, secrets);
    };
    try {
      await this.guard.gate.ask({ ...caller, describe, words }, async (grant) => {
        const { facts, previous, keys } = redeem(grant, 'install_connector').action;
        const { manifest, wasm, builtIn } = candidate;
        await this.registry.change([facts.name], async () => {
          await this.#refuseIfChanged(facts.name, previous);
          return [
            ...registering({ manifest, builtIn, isEnabled: true, installation: randomHex(12) }, wasm),
            ...(await this.guard.connectorKeys.replacing(facts.name, keys, secrets)),
          ];
        });
        return {};
      });
    } finally {
      for (const secret of secrets.values()) secret.dispose();
    }
  }

  async #describe(
    { manifest, wasm, builtIn }: Candidate,
    secrets: ReadonlyMap<string, Secret>,
  ): Promise<InstallDeed> {
    await checkPackage({ manifest, wasm }, builtIn ? undefined : this.sandbox);
    const facts = factsOf(manifest, builtIn);
    if ((await this.registry.revokedAuthors()).includes(facts.authorKey))
      throw new SaysoError('bad_signature', 'You revoked the key that signed this.');
    const others = await this.registry.list();
    if (facts.name.toLowerCase() === AI_STEP.connector)
      throw new SaysoError(
        'bad_manifest',
        `The name "${facts.name}" is kept for a bot’s AI step. Choose another.`,
      );
    const installed = others.find(({ name }) => name.toLowerCase() === facts.name.toLowerCase());
    if (installed && (installed.authorKey !== facts.authorKey || installed.name !== facts.name))
      throw new SaysoError(
        'bad_signature',
        `${installed.name} is installed under a different author key or spelling, so this cannot replace it.`,
      );
    if (!installed && others.length >= MAX_CONNECTORS)
      throw new SaysoError('bad_input', `There can be ${MAX_CONNECTORS} connectors at most.`);
    const keys = await this.#keysFor(manifest, secrets);
    if (keys.length < capabilitiesOf(facts.capabilities, 'KeychainRead').length)
      throw new SaysoError('bad_input', 'It needs a key for each KeychainRead.');
    const earlier = installed && (await this.registry.get(facts.name));
    return {
      kind: 'install_connector',
      facts,
      keys,
      previous: earlier && factsOf(earlier.manifest, earlier.builtIn),
    };
  }

  /** A saved key carries over to an update only for the same host. */
  async #keysFor(
    { name, capabilities = [] }: Manifest,
    secrets: ReadonlyMap<string, Secret>,
  ): Promise<KeyFacts[]> {
    const saved = await this.guard.connectorKeys.about(name);
    return capabilitiesOf(capabilities, 'KeychainRead').flatMap(({ key, host }) => {
      const secret = secrets.get(key);
      return secret
        ? [{ key, host, fingerprint: keyFingerprintOf(secret) }]
        : saved.filter((each) => each.key === key && spellHost(each.host) === spellHost(host));
    });
  }

  async #refuseIfChanged(name: string, shown: ConnectorFacts | undefined): Promise<void> {
    if ((await this.registry.find(name))?.manifest.signature !== shown?.signature)
      throw new SaysoError('changed', 'The connector changed while this waited.');
  }
}
