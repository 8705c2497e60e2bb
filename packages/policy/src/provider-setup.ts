import { Secret } from '@sayso/crypto';
import { loopbackUrl, SaysoError } from '@sayso/protocol';

export function proxyOf(text: string): string {
  // Read as http, since only then does URL make the host canonical.
  const url = /^socks5h?:/i.test(text) ? loopbackUrl(text.replace(/^\w+/, 'http'), ['http:']) : undefined;
  if (!url?.port)
    throw new SaysoError(
      'bad_proxy',
      'A proxy must be SOCKS5 on this computer, such as socks5://127.0.0.1:9050.',
    );
  return `socks5://${url.host}`;
}

/** Space around a pasted key is dropped. Anything else that could break out of a header is refused. */
export function apiKeyFrom(text: string): Secret {
  if (!/^[!-~]{4,256}$/.test(text.trim())) {
    throw new SaysoError(
      'bad_key',
      'An API key is one word of up to 256 plain characters. Copy it again from the provider.',
    );
  }
  return Secret.take(new TextEncoder().encode(text.trim()));
}
