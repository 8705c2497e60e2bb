export { readChain } from './audit/chain.ts';
export type { Clock } from './clock.ts';
export type { Page } from './enrolment.ts';
export type { Gate, Outcome } from './gate.ts';
export { redeem, type Grant } from './grant.ts';
export { verifyReceipt } from './receipt.ts';
export { refusal } from './refusals.ts';
export { GateService, type Surroundings } from './service.ts';
export type { Site } from './webauthn.ts';
