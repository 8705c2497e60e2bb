/** By the URL's own spelling, which `URL` has made canonical. No name is looked up. */
export function isLoopback({ hostname }: URL): boolean {
  return /^(localhost|\[::1\]|127(\.\d+){3})$/.test(hostname);
}

export function plainUrl(text: string, protocols: readonly string[]): URL | undefined {
  const url = URL.parse(text);
  const isPlain = url && url.username + url.password + url.search + url.hash === '';
  return isPlain && protocols.includes(url.protocol) ? url : undefined;
}

export function loopbackUrl(text: string, protocols: readonly string[]): URL | undefined {
  const url = plainUrl(text, protocols);
  return url && isLoopback(url) ? url : undefined;
}
