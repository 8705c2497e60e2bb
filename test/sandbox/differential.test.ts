import { meter } from '@sayso/connectors/sandbox/meter';
import { describe, expect, test } from 'vitest';
import { generate, mutate, seeded } from './generate.ts';
import { assemblyScriptGuest, clangGuest } from './guests.ts';
import { compare, observe } from './observe.ts';

const compiled = { AssemblyScript: await assemblyScriptGuest('incremental'), clang: await clangGuest() };

describe('metered against unmetered', () => {
  test.each(Object.entries(compiled))('a module from %s leaves the same result and memory', (_, wasm) => {
    const metered = meter(wasm).wasm;
    const results = new Set();
    for (let seed = 1; seed <= 20; seed++) {
      const { seen, fuelUsed } = observe(metered, seed);
      expect(seen).toEqual(observe(wasm, seed).seen);
      expect(fuelUsed).toBeGreaterThan(50_000);
      results.add(seen.result);
    }
    expect(results.size).toBe(20);
  });

  test('generated modules agree, and pay exactly for the instructions that they run', () => {
    for (let seed = 1; seed <= 200; seed++) {
      const wasm = generate(seed);
      expect(compare(wasm, seed), `seed ${seed}`).toBe('same');
      const { count } = observe(generate(seed, true), seed).seen;
      expect(observe(meter(wasm).wasm, seed).fuelUsed, `seed ${seed}`).toBe(count);
    }
  });

  test.each([
    ['generated', (round) => generate(round % 25), 1200],
    ['clang', () => compiled.clang, 600],
    ['AssemblyScript', () => compiled.AssemblyScript, 150],
  ])('mutated %s modules are refused, killed or agree', (_, original, rounds) => {
    const random = seeded(7);
    const verdicts = { refused: 0, killed: 0, same: 0 };
    for (let round = 0; round < rounds; round++) verdicts[compare(mutate(original(round), random), round)]++;
    expect(verdicts.same).toBeGreaterThan(rounds / 20);
    expect(verdicts.refused).toBeGreaterThan(rounds / 20);
  });
});
