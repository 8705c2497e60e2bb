import { resolve } from 'node:path';
import { ESLint } from 'eslint';
import ts from 'typescript-eslint';
import { expect, test } from 'vitest';

const eslint = new ESLint({ overrideConfig: [ts.configs.disableTypeChecked] });

async function rulesBroken(file, code) {
  const [{ messages }] = await eslint.lintText(code, { filePath: resolve(file) });
  return messages.map(({ ruleId }) => ruleId).filter((rule) => !rule?.startsWith('@typescript-eslint'));
}

test.each([
  ['packages/crypto/src/a.ts', 'key.expose(String);', ['sayso/justify-expose']],
  ['packages/crypto/src/a.ts', '// SECURITY:\nkey.expose(String);', ['sayso/justify-expose']],
  ['packages/crypto/src/a.ts', 'const { expose } = key;', ['sayso/justify-expose']],
  ['packages/crypto/src/a.ts', '// SECURITY: a reason.\nkey.expose(String);', []],
  ['packages/crypto/src/a.ts', "import '@sayso/notebook';", ['sayso/boundaries']],
  ['packages/crypto/src/a.ts', "export * from '../../notebook/src/index.ts';", ['sayso/boundaries']],
  ['packages/notebook/src/a.ts', "import '@sayso/crypto'; import '@sayso/protocol/errors';", []],
  ['packages/notebook/src/a.ts', "import 'node:fs';", ['sayso/boundaries']],
  ['packages/policy/src/a.ts', "import '@sayso/notebook';", ['sayso/boundaries']],
  ['apps/host/src/a.ts', "import 'node:https';", ['sayso/boundaries']],
  ['apps/host/src/a.ts', "await import('child_process');", ['sayso/boundaries']],
  ['apps/host/src/a.ts', "await fetch('');", ['no-restricted-globals']],
  ['apps/pwa/src/a.ts', 'localStorage.clear();', ['no-restricted-globals']],
])('in %s, %j breaks %j', async (file, code, rules) => {
  expect(await rulesBroken(file, code)).toEqual(rules);
});
