import { jsonChange, listJson, Secret, type Change, type Store } from '@sayso/crypto';
import { SaysoError, type ConnectorDeed, type KeyFacts } from '@sayso/protocol';
import { hostOf, spellHost } from './capabilities.ts';
import { redeem, type Grant } from './grant.ts';
import { CREDENTIALS_PREFIX } from './passkeys.ts';

const aboutKey = (connector: string, key = ''): string =>
  `${CREDENTIALS_PREFIX}connector-about/${connector}/${key}`;
export const CONNECTOR_SECRETS = `${CREDENTIALS_PREFIX}connector-secret/`;
const secretKey = (connector: string, key: string): string => `${CONNECTOR_SECRETS}${connector}/${key}`;

/** Each connector's own keys. The vault alone seals them, so that a bot can use one with nobody there. */
export class ConnectorKeys {
  constructor(private readonly store: Store) {}

  about(connector: string): Promise<KeyFacts[]> {
    return listJson<KeyFacts>(this.store, { prefix: aboutKey(connector) });
  }

  /** The changes that leave it with exactly `wanted`, of which `typed` are new. */
  async replacing(
    connector: string,
    wanted: readonly KeyFacts[],
    typed: ReadonlyMap<string, Secret> = new Map(),
  ): Promise<Change[]> {
    const gone = (await this.about(connector)).filter(({ key }) => !wanted.some((each) => each.key === key));
    return [
      ...gone.flatMap(({ key }) => [{ key: aboutKey(connector, key) }, { key: secretKey(connector, key) }]),
      ...wanted.flatMap((facts) => {
        // SECURITY: the copy goes straight into the sealed store.
        const value = typed.get(facts.key)?.expose((bytes) => bytes.slice());
        return value
          ? [
              jsonChange(aboutKey(connector, facts.key), facts),
              { key: secretKey(connector, facts.key), value },
            ]
          : [];
      }),
    ];
  }

  /** Only for a granted request to the very host that the key was saved for. The caller disposes of it. */
  async resolve(grant: Grant<ConnectorDeed>): Promise<Secret> {
    const { connector, effect } = redeem(grant, 'connector', 'credential').action;
    const isFor = ({ key, host }: KeyFacts): boolean =>
      effect?.type === 'request' &&
      key === effect.credential?.key &&
      spellHost(host) === hostOf(new URL(effect.url));
    const facts = (await this.about(connector)).find(isFor);
    const stored = facts && (await this.store.get(secretKey(connector, facts.key)));
    if (!stored)
      throw new SaysoError('not_permitted', 'Its key has been erased. Install it again to enter the key.');
    return Secret.take(stored);
  }
}
