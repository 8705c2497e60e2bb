import { FUEL, HOST_CALLS, MAX_HOST_CALLS, MAX_MESSAGE_BYTES } from '@sayso/connectors/sandbox/contract';
import { compileGuest, runGuest } from '@sayso/connectors/sandbox/guest';
import { describe, expect, test, vi } from 'vitest';
import { action, repeat, wat } from './guests.ts';

function run(wasm, { input = '', wired = HOST_CALLS, host = () => '{}' } = {}) {
  return runGuest(compileGuest(wasm), { action: 'run', input, wired: new Set(wired) }, host);
}

const failure = (code, words) => expect.objectContaining({ code, message: expect.stringContaining(words) });
const assert = (condition) => `(if (i32.eqz ${condition}) (then unreachable))`;
const INPUT = '(call $input_offset)';
const zeros = (length) => `(call $alloc (i64.const ${length}))`;

describe('fuel', () => {
  test('the last instruction paid for runs, and one more does not', () => {
    // Five for each turn, two before the loop and one after it.
    const spending = (nops) => action(`${repeat(FUEL / 5 - 1, '')} ${'nop '.repeat(nops)}`);
    expect(run(spending(2))).toBe('');
    expect(() => run(spending(3))).toThrow(failure('over_fuel', 'fuel'));
  });

  test.each([
    ['a loop', action('(loop (br 0))')],
    ['a start function', action('', '(func $spin (loop (br 0))) (start $spin)')],
    ['a constructor', action('', '(func (export "_initialize") (loop (br 0)))')],
    ['calls', action(repeat(20, '(call $f)'), `(func $f (local $n i32) ${repeat(200_000, '')})`)],
    ['frames', action(repeat(20_000, '(call $f)'), `(func $f (local ${'i64 '.repeat(8000)}))`)],
    ['growing by nothing', action(repeat(200_000, '(drop (memory.grow (i32.const 0)))'), '(memory 1)')],
    ['allocating', action(repeat(200, `(call $free ${zeros(1 << 20)})`))],
  ])('runs out in %s', (_, wasm) => {
    expect(() => run(wasm)).toThrow(failure('over_fuel', 'fuel'));
  });

  test.each([
    ['memory.fill', '(i32.const 0)', 3000],
    ['memory.copy', '(i32.const 1)', 3000],
    ['memory.init 0', '(i32.const 0)', 3000],
    ['table.fill 0', '(ref.null func)', 200],
    ['table.copy', '(i32.const 1)', 200],
    ['table.init 0', '(i32.const 0)', 200],
  ])('%s is charged by its length', (operation, source, times) => {
    const fields = `(memory 1) (table 60001 funcref) (func $f)
      (data "${'x'.repeat(60_000)}") (elem func ${'$f '.repeat(60_000)})`;
    const moving = (length) =>
      action(repeat(times, `(${operation} (i32.const 0) ${source} (i32.const ${length}))`), fields);
    expect(run(moving(16))).toBe('');
    expect(() => run(moving(60_000))).toThrow(failure('over_fuel', 'fuel'));
  });

  test('a length that looks negative refunds nothing', () => {
    const wasm = action('(drop (table.grow 0 (ref.null func) (i32.const -1000)))', '(table 1 funcref)');
    expect(() => run(wasm)).toThrow(failure('over_fuel', 'fuel'));
  });
});

describe('memory', () => {
  const grow = (pages) => `(memory.grow (i32.const ${pages}))`;

  test.each(['(memory 1)', '(memory 1 65536)'])(
    '%s grows to 1,024 pages and is killed past them',
    (memory) => {
      expect(run(action(assert(`(i32.eq ${grow(1023)} (i32.const 1))`), memory))).toBe('');
      for (const code of [`(drop ${grow(1023)}) (drop ${grow(1)})`, `(drop ${grow(-1)})`])
        expect(() => run(action(code, memory))).toThrow(failure('over_memory', 'memory'));
    },
  );

  test("a guest's own lower maximum only refuses", () => {
    expect(run(action(assert(`(i32.eq ${grow(2)} (i32.const -1))`), '(memory 1 2)'))).toBe('');
  });

  test('a table stops growing at its cap', () => {
    const growsFrom = (by, from) =>
      assert(`(i32.eq (table.grow 0 (ref.null func) (i32.const ${by})) (i32.const ${from}))`);
    expect(run(action(growsFrom(65_536, 0) + growsFrom(1, -1), '(table 0 funcref)'))).toBe('');
  });

  test.each([
    ['recursion', action('(call $f)', '(func $f (call $f))')],
    ['one huge block', action(`(drop ${zeros(-1)})`)],
    ['large blocks', action(repeat(33, `(drop ${zeros(1 << 20)})`))],
    ['many blocks', action(repeat(65_537, `(drop ${zeros(1)})`))],
  ])('runs out in %s', (_, wasm) => {
    expect(() => run(wasm)).toThrow(failure('over_memory', 'memory'));
  });

  test('freed blocks make room', () => {
    expect(run(action(repeat(40, `(call $free ${zeros(1 << 20)})`)))).toBe('');
  });
});

describe("Extism's ABI", () => {
  test('passes text through unchanged', () => {
    const input = '\ufeff{"note":"señal 你好 🔑"}';
    expect(run(action(`(call $give ${INPUT})`), { input })).toBe(input);
  });

  test('loads and stores bytes and words', () => {
    const wasm = action(`(local.set $block ${zeros(17)})
      (call $store_u64 (local.get $block) (call $input_load_u64 (i64.const 1)))
      (call $store_u64 (i64.add (local.get $block) (i64.const 8)) (call $load_u64 ${INPUT}))
      (call $store_u8 (i64.add (local.get $block) (i64.const 16)) (call $load_u8 ${INPUT}))
      (call $give (local.get $block))`);
    expect(run(wasm, { input: 'abcdefghi' })).toBe('bcdefghiabcdefgha');
  });

  test('has no configuration, and drops logs', () => {
    const host = vi.fn();
    const wasm = action(`(call $log_info ${INPUT}) (call $give (call $config_get ${INPUT}))`);
    expect(run(wasm, { input: 'PATH', host })).toBe('');
    expect(host).not.toHaveBeenCalled();
  });

  test.each([
    // What a kit does when it sizes non-ASCII text by its characters.
    ['a store past the end', `(call $store_u8 (i64.add ${zeros(2)} (i64.const 2)) (i32.const 1))`, 'outside'],
    ['output longer than its block', `(call $output_set ${zeros(2)} (i64.const 3))`, 'outside'],
    [
      'a freed block',
      `(call $free (local.tee $block ${zeros(1)})) (drop (call $load_u8 (local.get $block)))`,
      'outside',
    ],
    ['half a character', `(call $output_set ${INPUT} (i64.const 1))`, 'not UTF-8'],
    ['a trap', 'unreachable', 'crashed'],
    ['a status', '(return (i32.const 3))', 'status 3'],
    ['an error before a trap', `(call $error_set ${INPUT}) unreachable`, 'ñ'],
    ['a malformed HTTP request', `(drop (call $http_request ${INPUT} (i64.const 0)))`, 'JSON'],
  ])('fails on %s', (_, code, words) => {
    expect(() => run(action(code), { input: 'ñ' })).toThrow(failure('guest_failed', words));
  });

  test("caps a guest's error, and takes control characters out", () => {
    expect(() => run(action(`(call $error_set ${INPUT})`), { input: `\x1b${'é'.repeat(9000)}` })).toThrow(
      expect.objectContaining({ code: 'guest_failed', message: ` ${'é'.repeat(499)}` }),
    );
  });

  test('caps output', () => {
    expect(run(action(`(call $give ${zeros(MAX_MESSAGE_BYTES)})`))).toHaveLength(MAX_MESSAGE_BYTES);
    expect(() => run(action(`(call $give ${zeros(MAX_MESSAGE_BYTES + 1)})`))).toThrow(
      failure('over_output', 'output'),
    );
  });

  test('runs only exports that are shaped like actions', () => {
    expect(() => run(wat('(func (export "run") (param i32))'))).toThrow(failure('guest_failed', 'no action'));
  });
});

describe('host calls', () => {
  const userHttp = (request) => `(call $free (call $user_http ${request}))`;

  test('http_request becomes the http call', () => {
    const host = vi.fn(() => '{"status":201,"headers":{"etag":"a"},"body":"made"}');
    const input = '{"url":"https://example.test/","method":"post","headers":{"a":"b"}}';
    const request = `(call $http_request ${INPUT} ${INPUT})`;
    const status = assert('(i32.eq (call $http_status_code) (i32.const 201))');
    expect(run(action(`(call $give ${request}) ${status}`), { input, host })).toBe('made');
    expect(host.mock.calls.map(([name, sent]) => [name, JSON.parse(sent)])).toEqual([
      ['http', { method: 'POST', url: 'https://example.test/', headers: { a: 'b' }, body: input }],
    ]);
    expect(run(action(`(drop ${request}) (call $give (call $http_headers))`), { input, host })).toBe(
      '{"etag":"a"}',
    );
  });

  test('variables become state', () => {
    const host = vi.fn(() => '{"value":"kept"}');
    const wasm = action(`(call $var_set ${INPUT} ${INPUT}) (call $var_set ${INPUT} (i64.const 0))
      (call $give (call $var_get ${INPUT}))`);
    expect(run(wasm, { input: 'k', host })).toBe('kept');
    expect(host.mock.calls).toEqual([
      ['state_set', '{"key":"k","value":"k"}'],
      ['state_set', '{"key":"k","value":null}'],
      ['state_get', '{"key":"k"}'],
    ]);
    expect(run(wasm, { input: 'k', host: () => '{"value":null}' })).toBe('');
  });

  test.each([
    ['extism:host/user', 'http'],
    ['extism:host/env', 'http_request'],
    ['extism:host/env', 'var_get'],
    ['extism:host/env', 'var_set'],
    ['extism:host/env', 'constructor'],
    ['wasi_snapshot_preview1', 'fd_write'],
    ['__proto__', 'toString'],
  ])('%s.%s links, and traps when called', (module, name) => {
    const calling = (code) =>
      wat(`(import "${module}" "${name}" (func)) (func (export "run") (result i32) ${code} (i32.const 0))`);
    expect(run(calling(''), { wired: ['read_file'] })).toBe('');
    expect(() => run(calling('(call 0)'), { wired: ['read_file'] })).toThrow(
      failure('forbidden', `${module}.${name}`),
    );
  });

  test.each([
    ['number', repeat(MAX_HOST_CALLS + 1, userHttp(INPUT)), MAX_HOST_CALLS, '200 host calls'],
    ['size', userHttp(zeros(MAX_MESSAGE_BYTES + 1)), 0, 'request'],
    [
      'total size',
      `(local.set $block ${zeros(4e6)}) ${repeat(9, userHttp('(local.get $block)'))}`,
      8,
      'in all',
    ],
  ])('are capped in %s', (_, code, reached, words) => {
    let calls = 0;
    expect(() => run(action(code), { host: () => String(++calls) })).toThrow(failure('over_output', words));
    expect(calls).toBe(reached);
  });
});
