/** Draws the eye to a window in the background, saying nothing of why. Gives the way to stop. */
export function beckon(count: number, isNotifying: boolean): () => void {
  const stopped = new AbortController();
  let undo: (() => void) | undefined;
  function follow(): void {
    const isAway = !stopped.signal.aborted && (document.hidden || !document.hasFocus());
    if (isAway) undo ??= mark(count, isNotifying);
    else {
      undo?.();
      undo = undefined;
    }
  }
  for (const event of ['focus', 'blur', 'visibilitychange']) addEventListener(event, follow, stopped);
  follow();
  return () => {
    stopped.abort();
    follow();
  };
}

function mark(count: number, isNotifying: boolean): () => void {
  const { title } = document;
  const marked = (document.title = `(${count}) ${title}`);
  const badge = (number: number): void =>
    void ('setAppBadge' in navigator && navigator.setAppBadge(number).catch(() => undefined));
  badge(count);
  const notification =
    isNotifying && Notification.permission === 'granted'
      ? new Notification(title, { tag: 'waiting' })
      : undefined;
  notification?.addEventListener('click', () => focus());
  return () => {
    if (document.title === marked) document.title = title;
    badge(0);
    notification?.close();
  };
}
