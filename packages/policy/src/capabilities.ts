import type { Capability } from '@sayso/protocol';
import { SaysoError } from '@sayso/protocol/errors';
import { isLoopback } from '@sayso/protocol/loopback';

/** Another way to write this computer, a group, or a cloud's metadata service. */
const NEVER = /^(0\.|169\.254\.|2(2[4-9]|[3-5]\d)\.)[\d.]+$|^\[(::(?!1\])|fe[89ab]|ff|64:ff9b:|fd00:ec2:)/;

/** Its one spelling, with its port. Undefined unless it is one exact host. */
export function spellHost(typed: string): string | undefined {
  const url = /^[^\s/\\@?#*%]+$/.test(typed) ? URL.parse(`https://${typed}`) : null;
  const isExact =
    url &&
    /^(\[[\da-f:]+\]|[\w-]+(\.[\w-]+)*)$/.test(url.hostname) &&
    !NEVER.test(url.hostname) &&
    url.port !== '0';
  return isExact ? hostOf(url) : undefined;
}

export function portOf({ port, protocol }: URL): string {
  return port || (protocol === 'http:' ? '80' : '443');
}

export function hostOf(url: URL): string {
  return `${url.hostname}:${portOf(url)}`;
}

export const isLocalHost = (host: string): boolean => isLoopback(new URL(`https://${host}`));

export function capabilitiesOf<T extends Capability['type']>(
  all: readonly Capability[],
  type: T,
): (Capability & { type: T })[] {
  return all.filter((capability): capability is Capability & { type: T } => capability.type === type);
}

/** The reason why these must never be held together, if there is one. Nothing overrides it. */
export function toxicPairIn(all: readonly Capability[]): string | undefined {
  const has = (type: Capability['type']): boolean => capabilitiesOf(all, type).length > 0;
  const hosts = capabilitiesOf(all, 'NetworkOutbound').map(({ host }) => host);
  const pairs: [boolean, string][] = [
    [
      capabilitiesOf(all, 'KeychainRead').some((key) =>
        hosts.some((host) => spellHost(host) !== spellHost(key.host)),
      ),
      'KeychainRead + NetworkOutbound to a host other than the key’s: what the key unlocks could be sent elsewhere',
    ],
    [
      has('FilesystemRead') && !hosts.every(isLocalHost),
      'FilesystemRead + NetworkOutbound to another machine: your files could be sent away',
    ],
    [
      has('ShellExec') && has('NetworkOutbound'),
      'ShellExec + NetworkOutbound: a server could choose the commands, and get their output',
    ],
    [
      has('BrowserNavigate') && has('KeychainRead'),
      'BrowserNavigate + KeychainRead: what the key unlocks could leave in an address',
    ],
    [
      has('FilesystemWrite') && has('ShellExec'),
      'FilesystemWrite + ShellExec: it could write a program and then run it',
    ],
    [
      has('KeychainRead') && has('ShellExec'),
      'KeychainRead + ShellExec: a command could carry off what the key unlocks',
    ],
  ];
  return pairs.find(([isPresent]) => isPresent)?.[1];
}

export function notPermitted(problem: string): SaysoError {
  return new SaysoError('not_permitted', `Refused: ${problem}.`);
}

/** Throws unless the address is exactly one that was declared, and is not Sayso's own. */
export function permittedUrl(
  all: readonly Capability[],
  type: 'NetworkOutbound' | 'BrowserNavigate',
  address: string,
  ownPort: string,
): URL {
  const url = URL.parse(address);
  if (
    !url ||
    url.username ||
    url.password ||
    !(url.protocol === 'https:' || (url.protocol === 'http:' && isLoopback(url)))
  )
    throw notPermitted('an address must be https, or http on this computer, with no user name');
  if (!capabilitiesOf(all, type).some(({ host }) => spellHost(host) === hostOf(url)))
    throw notPermitted(`${hostOf(url)} is not a host that it declared for ${type}`);
  if (isLoopback(url) && portOf(url) === ownPort) throw notPermitted('that port is Sayso’s own');
  return url;
}
