const DOUBLE_TAP_MS = 400;

/**
 * For buttons that take the place of others. The second half of a double tap passes them by, and if the old
 * button had the focus, `heir` gets it.
 */
export function settleIn(element: HTMLElement, heir: () => HTMLElement | null | undefined): () => void {
  element.style.pointerEvents = 'none';
  const timer = setTimeout(() => (element.style.pointerEvents = ''), DOUBLE_TAP_MS);
  if (document.activeElement === document.body) heir()?.focus();
  return () => clearTimeout(timer);
}
