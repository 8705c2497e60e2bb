import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';
import { boundaries } from './lint/boundaries.js';
import { justifyExpose } from './lint/justify-expose.js';

const TESTS = ['**/*.test.ts', '**/test/**', 'e2e/**'];
// Its own compiler checks it. Its types, and decorators on functions, are not TypeScript's.
const ASSEMBLYSCRIPT = ['packages/connectors/sdk', '**/assembly'];

export default defineConfig(
  { ignores: ['**/dist', 'test-results', '.cache', ...ASSEMBLYSCRIPT] },
  js.configs.recommended,
  ts.configs.strictTypeChecked,
  svelte.configs.recommended,
  {
    languageOptions: {
      globals: { ...globals.browser, ...globals.node },
      parserOptions: { projectService: true, extraFileExtensions: ['.svelte'] },
    },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_' }],
      // It objects to every Map and Set, including those that nothing watches.
      'svelte/prefer-svelte-reactivity': 'off',
    },
  },
  { files: ['**/*.svelte', '**/*.svelte.ts'], languageOptions: { parserOptions: { parser: ts.parser } } },
  {
    files: ['{apps,packages}/*/src/**'],
    ignores: TESTS,
    plugins: { sayso: { rules: { boundaries, 'justify-expose': justifyExpose } } },
    rules: {
      'sayso/boundaries': 'error',
      'sayso/justify-expose': 'error',
      'no-restricted-globals': ['error', 'localStorage', 'sessionStorage'],
    },
  },
  {
    // The page's own requests are held to its origin by the CSP.
    files: ['apps/host/src/**', 'packages/*/src/**'],
    ignores: [...TESTS, 'packages/voice/src/browser/**'],
    rules: { 'no-restricted-globals': ['error', 'fetch', 'WebSocket', 'EventSource', 'require'] },
  },
  {
    files: [...TESTS, '**/*.js'],
    extends: [ts.configs.disableTypeChecked],
    rules: {
      '@typescript-eslint/explicit-function-return-type': 'off',
      'no-restricted-syntax': [
        'error',
        {
          selector: 'ExpressionStatement > CallExpression[callee.object.name="fc"]',
          message: 'Await it, or the test cannot fail.',
        },
      ],
    },
  },
);
