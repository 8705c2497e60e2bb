import workerUrl from './worker.ts?worker&url';

/** Typed as giving a string, because that is all that TypeScript's `Worker` admits to taking. */
interface ScriptUrlPolicy {
  createScriptURL(url: string): string;
}

const { trustedTypes } = globalThis as {
  trustedTypes?: { createPolicy(name: string, rules: ScriptUrlPolicy): ScriptUrlPolicy };
};

let policy: ScriptUrlPolicy | undefined;

export function startWorker(): Worker {
  // A policy's name can be claimed only once, and loading may be retried.
  policy ??= trustedTypes?.createPolicy('worker-url', {
    createScriptURL(url) {
      if (url !== workerUrl) throw new TypeError('Only the speech worker may be started');
      return url;
    },
  });
  return new Worker(policy?.createScriptURL(workerUrl) ?? workerUrl, { type: 'module' });
}
