// What a page needs for a turn with a cloud model. It shares the microphone with dictation, and never the recogniser.
export { SpeechSender } from '../speech-sender.ts';
export { levelOf } from '../turn.ts';
export { liveMicrophone } from './index.ts';
export { Playback } from './playback.ts';
