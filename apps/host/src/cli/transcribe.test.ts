import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { modelFileName } from '@sayso/voice';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { silence } from '@sayso/voice/testing/signals';
import { buildWav } from '@sayso/voice/testing/wav-builder';
import { copyModels } from '../../../../scripts/models.ts';
import { SAMPLE_TEXT, sampleSpeech } from '../../../../test/speech/sample.ts';
import { transcribe } from './transcribe.ts';

let folder: string;
beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'transcribe-'));
  await copyModels(folder);
});
afterAll(() => rm(folder, { recursive: true }));

async function fileOf(name: string, content: Uint8Array | string): Promise<string> {
  await writeFile(join(folder, name), content);
  return join(folder, name);
}

async function run(files: string[], modelsDir = folder) {
  using stdout = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  using stderr = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  const code = await transcribe(files, modelsDir);
  return { code, stdout: stdout.mock.calls.join(''), stderr: stderr.mock.calls.join('') };
}

test('speech in one channel of a 48 kHz file gives a line, and silence an empty one', async () => {
  const speech = await sampleSpeech();
  const right = Float32Array.from({ length: 3 * speech.length }, (_, at) => speech[Math.floor(at / 3)] ?? 0);
  const files = [
    await fileOf('stereo.wav', buildWav([new Float32Array(right.length), right], { rate: 48_000, bits: 24 })),
    await fileOf('silent.wav', buildWav([silence(1)])),
  ];
  expect(await run(files)).toEqual({ code: 0, stdout: `${SAMPLE_TEXT}\n\n`, stderr: '' });
});

test('a file that fails keeps its line, is explained, and does not stop the rest', async () => {
  const { code, stdout, stderr } = await run([
    await fileOf('flac.wav', 'fLaC'.padEnd(100)),
    join(folder, 'missing.wav'),
    folder,
    await fileOf('good.wav', buildWav([await sampleSpeech()])),
  ]);
  expect([code, stdout]).toEqual([1, `\n\n\n${SAMPLE_TEXT}\n`]);
  expect(stderr).toMatch(/flac\.wav: This file is FLAC.*\n.*no such file.*\n.*is a folder/);
});

test('a damaged model is refused', async () => {
  const models = join(folder, 'damaged');
  await copyModels(models);
  await writeFile(join(models, modelFileName('encoder')), 'not a model');
  const { code, stdout, stderr } = await run(['any.wav'], models);
  expect([code, stdout]).toEqual([1, '']);
  expect(stderr).toContain('encoder.onnx is damaged');
});
