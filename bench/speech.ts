import { loadModels, transcribeRecording, type SpeechModels } from '@sayso/voice';
import { readInstalledModel } from '../scripts/models.ts';
import type { Row } from './report.ts';
import { readCorpus, wordErrorRate, type Clip, type Transcribed } from './speech-corpus.ts';
import { passagesOf, timeDictation, timeWholeClip, type Timed } from './speech-latency.ts';

const HIGHEST_WER = 10;
const LENGTHS = [
  { seconds: 10, speedUp: 3, passages: 16 },
  { seconds: 30, speedUp: 10, passages: 7 },
];

function percent(rate: number): string {
  return `${rate.toFixed(1)}%`;
}

function notRun(measure: string, reason: string): Row {
  return { measure, sayso: `not run: ${reason}`, baseline: '', target: '', met: false };
}

function waits(results: Timed[]): { median: number; text: string } {
  const sorted = results.map(({ waitMs }) => waitMs).sort((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  const median = ((sorted[Math.floor(middle)] ?? NaN) + (sorted[Math.ceil(middle)] ?? NaN)) / 2;
  return { median, text: `${median.toFixed(0)} ms (worst ${Math.max(...sorted).toFixed(0)})` };
}

async function benchAccuracy(models: SpeechModels, clips: Clip[]): Promise<Row> {
  const ours: Transcribed[] = [];
  const whole: Transcribed[] = [];
  for (const { text: said, audio } of clips) {
    whole.push({ said, heard: (await models.decode(audio))?.text ?? '' });
    ours.push({ said, heard: (await transcribeRecording(models, [audio.slice()])).text });
  }
  return {
    measure: `Word error rate, ${String(clips.length)} recorded clips`,
    sayso: percent(wordErrorRate(ours)),
    baseline: `${percent(wordErrorRate(whole))} whole-clip`,
    target: `under ${String(HIGHEST_WER)}%`,
    met: wordErrorRate(ours) < HIGHEST_WER,
  };
}

async function benchDictation(
  models: SpeechModels,
  clips: Clip[],
  { seconds, speedUp, passages }: (typeof LENGTHS)[number],
): Promise<Row[]> {
  const ours: Timed[] = [];
  const whole: Timed[] = [];
  for (const passage of passagesOf(clips, seconds, passages)) {
    whole.push(await timeWholeClip(models, passage));
    ours.push(await timeDictation(models, passage));
  }
  const speech = `${String(seconds)} s of speech`;
  if (ours.length === 0) return [notRun(`Stop to final text, ${speech}`, 'no clips add up to that length')];
  return [
    {
      measure: `Stop to final text, ${speech}, median of ${String(ours.length)}`,
      sayso: waits(ours).text,
      baseline: `${waits(whole).text} whole-clip`,
      target: `${String(speedUp)}x sooner`,
      met: waits(ours).median * speedUp <= waits(whole).median,
    },
    {
      measure: `Word error rate, dictating ${speech}`,
      sayso: percent(wordErrorRate(ours)),
      baseline: `${percent(wordErrorRate(whole))} whole-clip`,
      target: 'at most 1 point worse',
      met: wordErrorRate(ours) <= wordErrorRate(whole) + 1,
    },
  ];
}

/** Takes about eight minutes, because dictation is fed in real time. */
export async function benchSpeech(corpusDir: string | undefined): Promise<Row[]> {
  if (corpusDir === undefined) {
    return ['Word error rate', 'Stop to final text'].map((measure) => notRun(measure, 'no speech corpus'));
  }
  const models = await loadModels(readInstalledModel);
  const clips = await readCorpus(corpusDir);
  const rows = [await benchAccuracy(models, clips)];
  for (const length of LENGTHS) rows.push(...(await benchDictation(models, clips, length)));
  return rows;
}

if (import.meta.main) {
  const rows = await benchSpeech(process.argv[2]);
  console.table(rows);
  if (rows.some((row) => !row.met)) process.exitCode = 1;
}
