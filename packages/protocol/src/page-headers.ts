/** The part of the policy that a page can state for itself, on a site that sends no headers. */
export const OWN_POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self'",
  "img-src 'self' blob:",
  'media-src blob:',
  "connect-src 'self'",
  "manifest-src 'self'",
  "worker-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "require-trusted-types-for 'script'",
  'trusted-types svelte-trusted-html own-script-url worker-url',
].join('; ');

/** Sent by the host, and added by the service worker to all that it serves. */
export const PAGE_HEADERS = {
  'content-security-policy': `${OWN_POLICY}; frame-ancestors 'none'`,
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-embedder-policy': 'require-corp',
  'cross-origin-resource-policy': 'same-origin',
  'permissions-policy': 'microphone=(self), camera=(), geolocation=()',
  // With no-referrer, some browsers would send a null Origin to the host itself.
  'referrer-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
};
