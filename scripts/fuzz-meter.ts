// npx tsx scripts/fuzz-meter.ts [SECONDS] [SEED]
import { randomInt } from 'node:crypto';
import { generate, mutate, pick, seeded } from '../test/sandbox/generate.ts';
import { assemblyScriptGuest, clangGuest } from '../test/sandbox/guests.ts';
import { compare, type Verdict } from '../test/sandbox/observe.ts';

const GENERATED = 50;
const MAX_CORPUS = 2000;

const seconds = Number(process.argv[2] ?? 60);
const seed = Number(process.argv[3] ?? randomInt(2 ** 31));
if (!(seconds > 0) || !Number.isInteger(seed)) throw new Error('Usage: fuzz-meter.ts [SECONDS] [SEED]');
// Before anything runs, because a guest that escapes the meter shows itself by never ending.
console.log(`Seed ${seed}`);

const random = seeded(seed);
const compiled = [await clangGuest(), await assemblyScriptGuest('stub')];
const corpus = Array.from({ length: GENERATED }, () => generate(random(2 ** 31)));
const verdicts: Record<Verdict, number> = { refused: 0, killed: 0, same: 0 };

for (const end = performance.now() + seconds * 1000; performance.now() < end;) {
  const wasm = mutate(pick(random, random(5) === 0 ? compiled : corpus), random);
  try {
    const verdict = compare(wasm, random(1000));
    verdicts[verdict]++;
    // Survivors are mutated again, and so drift away from what a compiler would write.
    if (verdict === 'same') corpus[corpus.length < MAX_CORPUS ? corpus.length : random(MAX_CORPUS)] = wasm;
  } catch (error) {
    console.error(`This module, in base64, fails:\n${Buffer.from(wasm).toString('base64')}`);
    throw error;
  }
}
console.log(verdicts);
