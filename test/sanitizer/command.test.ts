import { afterAll, expect, test } from 'vitest';
import { Sayso } from '../support/sayso.ts';
import { GITHUB } from './samples.ts';

const sayso = new Sayso();
afterAll(() => sayso.remove());

const TEXT = `Nothing here.\r\nAsk Robin for ${GITHUB}\r\n`;
const wide = Buffer.from(`\ufeff${TEXT}`, 'utf16le');

test.each([
  ['UTF-8', Buffer.from(TEXT)],
  ['UTF-8 with a mark', Buffer.from(`\ufeff${TEXT}`)],
  ['UTF-16LE', wide],
  ['UTF-16BE', Buffer.from(wide).swap16()],
])('scan says where the findings are in %s, and not what they say', async (_, input) => {
  const { code, stdout } = await sayso.run(['scan', '--name', 'Robin', '--name', 'Harbour House'], input);
  expect(code).toBe(1);
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { kind: 'personal', rule: 'name', line: 2, column: 5 },
    { kind: 'credential', line: 2, column: 15 },
  ]);
  expect(stdout).not.toContain(GITHUB.slice(4, 12));
});

test.each(['', 'He made me give him my password.'])('scan passes %j in silence', async (input) => {
  expect(await sayso.run(['scan'], input)).toMatchObject({ code: 0, stdout: '', stderr: '' });
});

test.each([
  ['not UTF-8', Buffer.from('contraseña y más', 'latin1')],
  ['UTF-16', wide.subarray(2)],
  ['over 16 MiB', Buffer.alloc(17 * 2 ** 20, 'a')],
])('scan refuses input that is %s', async (cause, input) => {
  expect(await sayso.run(['scan'], input)).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining(cause),
  });
});
