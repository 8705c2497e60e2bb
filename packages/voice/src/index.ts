export { SAMPLE_RATE, type Samples } from './audio/format.ts';
export { nameFormat } from './audio/name-format.ts';
export { readWav } from './audio/wav.ts';
export { loadModels, type SpeechModels } from './models/load-models.ts';
export { modelFileName, verified, type ModelBytes, type ModelPart } from './models/model-files.ts';
export { transcribeRecording } from './recogniser/transcribe-recording.ts';
export { Transcriber } from './recogniser/transcriber.ts';
export type * from './turn-types.ts';
