interface Policy {
  createScriptURL(url: string): string;
}

const { trustedTypes } = globalThis as {
  trustedTypes?: { createPolicy(name: string, rules: Policy): Policy };
};

// A policy's name can be claimed once, so this module is the only way to one. Its callers pass built-in addresses.
const policy = trustedTypes?.createPolicy('own-script-url', { createScriptURL: (url) => url });

export function ownScript(url: string): string {
  return policy?.createScriptURL(url) ?? url;
}
