import { builtinModules } from 'node:module';
import { relative, resolve, sep } from 'node:path';

const ROOT = resolve(import.meta.dirname, '..');
const PACKAGES = ['crypto', 'policy', 'voice', 'notebook', 'connectors', 'assistant'];

/** What each folder may import of ours, besides `protocol`. @type {Record<string, string[]>} */
const MAY_IMPORT = {
  'packages/protocol': [],
  'packages/crypto': [],
  'packages/policy': ['crypto'],
  'packages/voice': ['crypto', 'policy'],
  'packages/notebook': ['crypto'],
  'packages/connectors': ['crypto', 'policy'],
  'packages/assistant': ['crypto', 'policy'],
  'apps/host': PACKAGES,
  'apps/pwa': PACKAGES,
};

/** Modules that reach beyond the process, and the only files that may load them. @type {[RegExp, string[]][]} */
const RESERVED = [
  // The second only listens, on loopback.
  [/^http$/, ['adapters/outbound.ts', 'safety/crier.ts']],
  [/^(https?|http2|tls|dns|dgram|ws|undici|socks)(\/|$)/, ['adapters/outbound.ts']],
  // Apart from the first, loopback and the local socket only.
  [
    /^net$/,
    [
      'adapters/outbound.ts',
      'adapters/public-addresses.ts',
      'server/listen.ts',
      'server/local-server.ts',
      'adapters/local-client.ts',
      'adapters/agent-connection.ts',
    ],
  ],
  // The first starts approved commands. The second only lists and kills their processes, and the third starts fixed helpers.
  [
    /^(child_process|cluster)$/,
    ['shell/run-command.ts', 'shell/process-tree.ts', 'adapters/own-programs.ts'],
  ],
  [/^open$/, ['cli/start.ts', 'connectors/world.ts']],
];

/**
 * The DSH plugin's host half runs in Node, inside DSH. It accepts WebSockets from DSH's tabs, and reaches Sayso
 * through the one class that speaks for every agent. @type {Record<string, string[]>}
 */
const EXCEPTIONS = {
  'apps/dsh-plugin/src/host/index.ts': ['../../../host/src/adapters/agent-connection.ts'],
  'apps/dsh-plugin/src/host/link.ts': ['../../../host/src/adapters/agent-connection.ts'],
  'apps/dsh-plugin/src/host/tabs.ts': ['ws'],
};

/** @param {string} file @param {string} source @returns {string | undefined} */
function objection(file, source) {
  if (EXCEPTIONS[file]?.includes(source)) return undefined;
  const folder = file.split('/').slice(0, 2).join('/');
  if (source.startsWith('.')) {
    const target = relative(ROOT, resolve(ROOT, file, '..', source)).replaceAll(sep, '/');
    return target.startsWith(`${folder}/`) || target === 'package.json'
      ? undefined
      : 'Import another folder by its package name.';
  }
  const ours = /^@sayso\/([^/]+)/.exec(source)?.[1];
  if (ours)
    return ['protocol', ...(MAY_IMPORT[folder] ?? [])].includes(ours)
      ? undefined
      : `${folder} may not import ${ours}.`;
  const name = source.replace(/^node:/, '');
  if (folder !== 'apps/host' && builtinModules.includes(name))
    return 'Only the host may use Node: this code also runs in a browser.';
  const owners = RESERVED.find(([pattern]) => pattern.test(name))?.[1];
  if (owners && !owners.some((owner) => file === `apps/host/src/${owner}`))
    return `${name} is reserved. See lint/boundaries.js.`;
  return undefined;
}

/** @type {import('eslint').Rule.RuleModule} */
export const boundaries = {
  meta: { type: 'problem' },
  create(context) {
    const file = relative(ROOT, context.filename).replaceAll(sep, '/');
    /** @param {import('eslint').Rule.Node & { source?: import('estree').Node | null, importKind?: string }} node */
    function check(node) {
      const { source } = node;
      if (
        !source ||
        (node.importKind === 'type' && source.type === 'Literal' && !/^[.@]/.test(String(source.value)))
      )
        return;
      const message =
        source.type === 'Literal' ? objection(file, String(source.value)) : 'Import by a literal name.';
      if (message) context.report({ node, message });
    }
    return { 'ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration': check };
  },
};
