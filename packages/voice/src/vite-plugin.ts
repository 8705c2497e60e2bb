/** The part of Vite's plugin type that is used, so that this package need not depend on Vite. */
interface BundlePlugin {
  name: string;
  generateBundle(options: unknown, bundle: Record<string, unknown>): void;
}

/** The runtime names its own binary, so Vite emits it. The worker only ever uses the hash-checked copy. */
export function dropSpareRuntime(): BundlePlugin {
  return {
    name: 'drop-spare-runtime',
    generateBundle(_options, bundle) {
      for (const file of Object.keys(bundle)) {
        if (/ort-wasm.*\.wasm$/.test(file)) Reflect.deleteProperty(bundle, file);
      }
    },
  };
}
