const INPUTS = ['keydown', 'input', 'pointerdown', 'click', 'wheel'];

/** Reports a person's own input. Scripts, messages and a mouse that merely moves do not count. */
export function onPersonActive(listener: () => void, signal: AbortSignal): void {
  for (const type of INPUTS) {
    const report = (event: Event): void => {
      if (event.isTrusted) listener();
    };
    addEventListener(type, report, { capture: true, passive: true, signal });
  }
}
