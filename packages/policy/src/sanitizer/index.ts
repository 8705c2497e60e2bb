export { CredentialFilter } from './credential-filter.ts';
export type { Finding } from './finding.ts';
export { fingerprintOf, type Fingerprint } from './fingerprints.ts';
export { Placeholders } from './placeholders.ts';
export { Sanitizer, type Known } from './sanitizer.ts';
