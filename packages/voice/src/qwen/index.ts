export { bind, type Directory } from '../binding.ts';
export { QwenService, type Speaker } from './service.ts';
export { Hangup, runQwenTurn, type Connect, type ProviderSocket } from './turn.ts';
