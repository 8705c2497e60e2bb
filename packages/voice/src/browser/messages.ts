import type { Samples } from '../audio/format.ts';

/** From the page to the worker. `id` names a transcription, because one may finish while the next starts. */
export type Request =
  | { type: 'load'; modelsUrl: string; isCached: boolean }
  | { type: 'open' | 'release' | 'end'; id: number }
  | { type: 'recording'; port: MessagePort }
  | { type: 'audio'; id: number; samples: Samples };

export type TranscriptionReport =
  | { type: 'provisional' | 'phrase'; id: number; text: string }
  | { type: 'phrase_lost' | 'overloaded' | 'heard_enough' | 'finished' | 'failed'; id: number };

export type LoadReport =
  | { type: 'progress'; fraction: number }
  | { type: 'ready' }
  | { type: 'load_failed'; code: 'damaged' | 'unreachable' | 'internal' };

export type Report = LoadReport | TranscriptionReport;

export const CAPTURE_PROCESSOR = 'capture';
