/** By the URL's own spelling, which `URL` has made canonical. No name is looked up. */
export function isLoopback({ hostname }: URL): boolean {
  return /^(localhost|\[::1\]|127(\.\d+){3})$/.test(hostname);
}
