import { ownScript } from './script-url.ts';

export function registerServiceWorker(): void {
  // A private window may refuse. Only the offline shell is lost.
  if ('serviceWorker' in navigator)
    navigator.serviceWorker.register(ownScript('sw.js')).catch(() => undefined);
}
