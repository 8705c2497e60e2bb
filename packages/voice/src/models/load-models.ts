import type { ModelReader } from './model-files.ts';
import { createDecode, type Decode } from './moonshine.ts';
import { configureRuntime, loadNetwork } from './runtime.ts';
import { createVoiceDetector, type VoiceDetector } from './silero.ts';

export interface SpeechModels {
  decode: Decode;
  createDetector: () => VoiceDetector;
}

/** `read` must give bytes that have passed `verified`. */
export async function loadModels(read: ModelReader): Promise<SpeechModels> {
  const [runtime, detectorModel, encoderModel, decoderModel, tokens] = await Promise.all([
    read('runtime'),
    read('detector'),
    read('encoder'),
    read('decoder'),
    read('tokens'),
  ]);
  configureRuntime(runtime);
  const detector = await loadNetwork(detectorModel);
  return {
    decode: createDecode(await loadNetwork(encoderModel), await loadNetwork(decoderModel), tokens),
    createDetector: () => createVoiceDetector(detector),
  };
}
