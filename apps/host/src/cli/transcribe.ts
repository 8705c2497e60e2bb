import { createReadStream } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { SaysoError } from '@sayso/protocol/errors';
import {
  loadModels,
  modelFileName,
  nameFormat,
  readWav,
  transcribeRecording,
  verified,
  type ModelBytes,
  type ModelPart,
  type SpeechModels,
} from '@sayso/voice';

const FILE_PROBLEMS: Partial<Record<string, string>> = {
  EACCES: 'You do not have permission to read this file.',
  EISDIR: 'This is a folder. Name the WAV files inside it.',
  ENOENT: 'There is no such file.',
  EPERM: 'You do not have permission to read this file.',
};

async function readModel(modelsDir: string, part: ModelPart): Promise<ModelBytes> {
  const path = join(modelsDir, modelFileName(part));
  const bytes = await readFile(path).catch(() => {
    throw new SaysoError('not_found', `The speech file ${path} could not be read. Run "npm run build".`);
  });
  return verified(part, bytes);
}

function describe(error: unknown): string {
  if (error instanceof SaysoError) return error.message;
  const code = error instanceof Error && 'code' in error ? String(error.code) : 'unknown reason';
  return FILE_PROBLEMS[code] ?? `This file could not be read (${code}).`;
}

async function transcribeFile(
  models: SpeechModels,
  file: string,
): Promise<{ text: string; problem?: string }> {
  try {
    const { text, isComplete } = await transcribeRecording(
      models,
      readWav(createReadStream(file), nameFormat),
    );
    return isComplete
      ? { text }
      : { text, problem: 'Part of the speech could not be decoded and is missing.' };
  } catch (error) {
    return { text: '', problem: describe(error) };
  }
}

/** Prints one line for each file, even one that fails, so that line N always belongs to file N. */
export async function transcribe(files: string[], modelsDir: string): Promise<number> {
  let models: SpeechModels;
  try {
    models = await loadModels((part) => readModel(modelsDir, part));
  } catch (error) {
    if (!(error instanceof SaysoError)) throw error;
    process.stderr.write(`${error.message}\n`);
    return 1;
  }
  let exitCode = 0;
  for (const file of files) {
    const { text, problem } = await transcribeFile(models, file);
    process.stdout.write(`${text}\n`);
    if (problem) {
      process.stderr.write(`${file}: ${problem}\n`);
      exitCode = 1;
    }
  }
  return exitCode;
}
