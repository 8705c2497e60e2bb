import { MAX_WASM_BYTES } from '@sayso/connectors/sandbox/contract';
import { meter } from '@sayso/connectors/sandbox/meter';
import { expect, test } from 'vitest';
import { clangGuest, wat } from './guests.ts';

const raw = (...sections) => Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, ...sections);
const withCode = (...code) =>
  raw(1, 4, 1, 0x60, 0, 0, 3, 2, 1, 0, 10, code.length + 4, 1, code.length + 2, 0, ...code, 0x0b);
const branchy = (branches) =>
  `(func (local ${'i32 '.repeat(5000)}) ${'(br_if 0 (local.get 0))'.repeat(branches)})`;

test.each([
  ['text', new TextEncoder().encode('<html></html>'), 'not WebAssembly'],
  ['too many bytes', new Uint8Array(MAX_WASM_BYTES + 1), 'larger than 4 MB'],
  ['a write to the future counter', wat('(func (global.set 0 (i32.const 99)))'), 'not valid'],
  ['a write to the future local counter', wat('(func (local.set 0 (i32.const 99)))'), 'not valid'],
  ['an export of the future counter', wat('(export "mine" (global 0))'), 'not valid'],
  ['a reserved export', wat('(global (export "sayso:fuel") i32 (i32.const 0))'), 'sayso:'],
  ['two memories', wat('(memory 1) (memory 1)'), 'more than 1 memory'],
  ['a load from a second memory', withCode(0x41, 0, 0x28, 0x42, 1, 0, 0x1a), 'several memories'],
  ['shared memory', wat('(memory 1 1 shared)'), 'shared memory'],
  ['64-bit memory', wat('(memory i64 1)'), '64-bit memory'],
  ['too much memory', wat('(memory 1025)'), 'memory of more than 1024 pages'],
  ['an imported memory', wat('(import "a" "b" (memory 1))'), 'other than a function'],
  ['an imported global', wat('(import "a" "b" (global i32))'), 'other than a function'],
  ['too large a table', wat('(table 65537 funcref)'), 'table of more than'],
  ['too many tables', wat('(table 1 funcref)'.repeat(5)), 'more than 4 tables'],
  ['a GC array type', raw(1, 4, 1, 0x5e, 0x7f, 1), 'GC'],
  ['a GC reference', raw(1, 5, 1, 0x60, 1, 0x6e, 0), 'GC'],
  ['a GC instruction', withCode(0x41, 0, 0xfb, 0x1c, 0x1a), 'GC'],
  ['a GC initialiser', raw(6, 8, 1, 0x6f, 0, 0x41, 0, 0xfb, 0x1c, 0x0b), 'computes an initial value'],
  ['catch_all', wat('(func try nop catch_all end)'), 'exceptions'],
  ['try_table', withCode(0x1f, 0x40, 0, 0x0b), 'exceptions'],
  ['a tag', wat('(tag)'), 'exceptions'],
  ['tail calls', wat('(func (return_call 0))'), 'tail calls'],
  ['SIMD', wat('(func (drop (v128.const i64x2 0 0)))'), 'SIMD'],
  ['atomics', wat('(func (atomic.fence))'), 'threads'],
  ['an unknown opcode', withCode(0x27), 'unknown instruction 0x27'],
  ['an unknown prefixed opcode', withCode(0xfc, 0x12), 'unknown instruction 0xfc12'],
  ['an unknown section', raw(14, 0), 'unknown section'],
  ['a repeated section', raw(1, 1, 0, 1, 1, 0), 'repeats'],
  ['code after the last end', withCode(0x0b, 0x01), 'stray bytes'],
  ['a count of four billion', raw(1, 5, 0xff, 0xff, 0xff, 0xff, 0x0f), 'more than 4096 types'],
  ['an endless number', raw(1, 0x80, 0x80, 0x80, 0x80, 0x80, 0), 'malformed number'],
  ['too many locals', wat(`(func (local ${'i32 '.repeat(10_001)}))`), 'locals'],
  ['too many results', wat(`(type (func (result ${'i32 '.repeat(17)})))`), 'results'],
  ['too long a function', wat(`(func ${'f64.const 0 drop '.repeat(53_000)})`), 'function of more than'],
  [
    'a towering stack',
    wat(`(func (result ${'i32 '.repeat(16)}) ${'call 0 '.repeat(700)} return)`),
    'operands',
  ],
  ['a function that is costly to compile', wat(branchy(1000)), 'too complex'],
  ['a module that is costly to compile', wat(branchy(700).repeat(12)), 'too complex'],
])('refuses %s', (_, wasm, reason) => {
  expect(() => meter(wasm)).toThrow(
    expect.objectContaining({ code: 'bad_module', message: expect.stringContaining(reason) }),
  );
});

test('refuses a module wherever it is cut short', async () => {
  const wasm = await clangGuest();
  for (let length = 0; length < wasm.length; length++) {
    const cut = wasm.slice(0, length);
    if (!WebAssembly.validate(cut)) expect(() => meter(cut)).toThrow('cannot be run');
  }
});

test('accepts every kind of segment', () => {
  const { wasm } = meter(
    wat(`(memory 1) (table 4 funcref) (table $second 4 funcref) (table $outside 1 externref) (func $f)
      (elem (i32.const 0) $f) (elem func $f) (elem (table $second) (i32.const 0) func $f) (elem declare func $f)
      (elem (i32.const 1) funcref (ref.null func)) (elem funcref (ref.null func) (ref.func $f))
      (elem (table $outside) (i32.const 0) externref (ref.null extern))
      (data (i32.const 0) "active") (data "passive") (func (data.drop 1) (elem.drop 1))`),
  );
  expect(WebAssembly.validate(wasm)).toBe(true);
});
