import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { withHook, withoutHook } from '../../apps/host/src/hook/settings-edit.ts';
import { entryFor } from '../../apps/host/src/hook/settings-entry.ts';
import { fresh } from '../support/fresh.ts';
import { callOf, decisionIn, SHELL } from '../support/hooks.ts';
import { COMMAND } from '../support/sayso.ts';

const FILES = {
  claude: '.claude/settings.json',
  codex: '.codex/hooks.json',
  gemini: '.gemini/settings.json',
};
const THEIRS = { matcher: 'Bash', hooks: [{ type: 'command', command: 'lint' }] };
const USUAL = `${JSON.stringify({ model: 'café', hooks: { PreToolUse: [THEIRS], Stop: [] } }, null, 2)}\n`;

function home(agent = 'claude', content?) {
  const sayso = fresh();
  const path = join(sayso.scratch, FILES[agent]);
  if (content !== undefined) {
    fs.mkdirSync(dirname(path));
    fs.writeFileSync(path, content);
  }
  const env = { HOME: sayso.scratch, CLAUDE_CONFIG_DIR: '', CODEX_HOME: '', GEMINI_CLI_HOME: '' };
  return {
    sayso,
    path,
    read: () => fs.readFileSync(path, 'utf8'),
    install: (flags = ['--yes'], input = '', more = {}) =>
      sayso.run(['hook', 'install', agent, ...flags], input, { env: { ...env, ...more } }),
  };
}

test.each([
  ['usual', USUAL],
  ['Windows', `\uFEFF${USUAL.replaceAll('\n', '\r\n')}`],
  ['tabs', USUAL.replaceAll('  ', '\t')],
  ['one line', JSON.stringify(JSON.parse(USUAL))],
  ['comments', '// Mine\n{\n    "a": [1,2], /* b, c */\n    "d": 1.0 // last, really\n}'],
  ['only a comment', '{\n  // Nothing yet\n}\n'],
  ['other events', '{"hooks": {"Stop": []}}'],
  ['no settings', '{}'],
])('%s: everything else is kept, twice is once, and undoing gives the same bytes', (_name, before) => {
  const entry = entryFor('claude', '/data');
  const after = withHook(before, 'PreToolUse', entry);
  const errors = [];
  const { hooks, ...rest } = parse(before.replace('\uFEFF', ''));
  expect([parse(after.replace('\uFEFF', ''), errors), errors]).toEqual([
    { ...rest, hooks: { ...hooks, PreToolUse: [...(hooks?.PreToolUse ?? []), entry] } },
    [],
  ]);
  if (before.includes('\r')) expect(after).not.toMatch(/[^\r]\n/);
  expect(withHook(after, 'PreToolUse', entry)).toBe(after);
  expect(withHook(withHook(before, 'PreToolUse', entryFor('claude', '/old')), 'PreToolUse', entry)).toBe(
    after,
  );
  expect(withoutHook(after, 'PreToolUse')).toBe(before);
});

test('undoing keeps what was added since, even beside our handler', () => {
  const [ours] = entryFor('claude', '/data').hooks;
  const settings = (...hooks) => JSON.stringify({ hooks: { PreToolUse: [{ hooks }, THEIRS] }, later: true });
  expect(withoutHook(settings(ours, ...THEIRS.hooks), 'PreToolUse')).toBe(settings(...THEIRS.hooks));
});

test.each(Object.keys(FILES))(
  '%s: the installed command denies, and blocks if Sayso is gone',
  async (agent) => {
    const { sayso, install, read } = home(agent);
    const SAYSO_HOME = join(sayso.scratch, `it's a "$(folder)"`);
    expect((await install(['--yes'], '', { SAYSO_HOME })).stdout).toContain('guardrail');
    const [{ command, timeout }] =
      JSON.parse(read()).hooks[agent === 'gemini' ? 'BeforeTool' : 'PreToolUse'][0].hooks;
    expect(timeout).toBe(agent === 'gemini' ? 150_000 : 150);
    const run = (line) => {
      const input = callOf(agent, SHELL[agent], { command: 'ls' });
      const env = { XDG_RUNTIME_DIR: sayso.scratch };
      const { status, stdout, stderr } = spawnSync(line, { shell: true, input, env, encoding: 'utf8' });
      return { code: status, stdout, stderr };
    };
    const reason = 'Approval is not available, so this call was blocked.';
    expect(decisionIn(agent, run(command))).toEqual({ decision: 'deny', reason });
    for (const part of [COMMAND, process.execPath])
      expect(run(command.replace(part, `${part}-gone`))).toEqual({
        code: 2,
        stdout: '',
        stderr: `${reason}\n`,
      });
  },
);

test('it shows the change and asks; a link and its permissions survive', async () => {
  const { sayso, path, install, read } = home('claude', USUAL);
  const real = join(sayso.scratch, 'dotfiles.json');
  fs.renameSync(path, real);
  fs.symlinkSync(real, path);
  fs.chmodSync(real, 0o640);
  for (const answer of ['', 'n\n']) {
    expect(await install([], answer)).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/^\+.*hook claude/m),
    });
    expect(read()).toBe(USUAL);
  }
  expect((await install([], 'y\r\n')).code).toBe(0);
  expect([fs.lstatSync(path).isSymbolicLink(), fs.statSync(real).mode & 0o777]).toEqual([true, 0o640]);
  expect((await install()).stdout).toContain('already');
  await install(['--undo', '--yes']);
  expect(read()).toBe(USUAL);
});

test.each([
  ['{\n"a": 1,\n}', 'line 3'],
  ['{"hooks": []}', '"hooks" must be an object'],
  ['{"hooks": {}, "hooks": {}}', 'twice'],
  [Buffer.from('{}', 'utf16le'), 'UTF-8'],
])('%j is left alone, with the cause', async (content, cause) => {
  const { path, install } = home('claude', content);
  expect(await install()).toMatchObject({ code: 1, stderr: expect.stringContaining(cause) });
  expect(fs.readFileSync(path)).toEqual(Buffer.from(content));
});

test.each([
  ['claude', 'CLAUDE_CONFIG_DIR', 'settings.json'],
  ['codex', 'CODEX_HOME', 'hooks.json'],
])('%s: %s is honoured', async (agent, variable, file) => {
  const { sayso, install } = home(agent);
  await install(['--yes'], '', { [variable]: join(sayso.scratch, 'moved') });
  expect(fs.readdirSync(join(sayso.scratch, 'moved'))).toEqual([file]);
});

test('it says when the file turns hooks off', async () => {
  expect((await home('claude', '{"disableAllHooks": true}').install()).stdout).toContain('turns hooks off');
});
