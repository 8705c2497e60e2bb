export { bind, type Binding, type Directory } from '../binding.ts';
export { QwenService, type Speaker } from './service.ts';
export {
  Hangup,
  runQwenTurn,
  TURN_LIMITS,
  type Connect,
  type ProviderSocket,
  type Speech,
  type TurnPorts,
} from './turn.ts';
