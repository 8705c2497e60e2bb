import { isBuiltin } from 'node:module';
import type { Plugin } from 'rolldown';

const MARK = '\0builtin:';

/**
 * Importing one of Node's modules reads every export, and so loads all that it had put off, such as Web Crypto and an
 * HTTP client. Taking the module whole does not.
 */
export const lazyBuiltins: Plugin = {
  name: 'lazy-builtins',
  // The bundler's own helpers, which this needs, import `node:module`.
  resolveId: (source) =>
    isBuiltin(source) && source !== 'node:module' ? MARK + source.replace(/^node:/, '') : undefined,
  load: (id) =>
    id.startsWith(MARK)
      ? `module.exports = process.getBuiltinModule('node:${id.slice(MARK.length)}');`
      : undefined,
};
