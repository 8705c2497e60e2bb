<!-- Takes only a press that began once it had been in view for a moment, and never Enter. Space works. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  const SETTLE_MS = 700;

  interface Props {
    isBusy: boolean;
    onpress: () => unknown;
    onignored: () => unknown;
    children: Snippet;
  }
  const { isBusy, onpress, onignored, children }: Props = $props();
  let isArmed = $state(false);
  let isEarlyPress = false;
  let timer: ReturnType<typeof setTimeout> | undefined;

  /** Also when the window comes forward, since that too can put it under a finger. */
  function rearm(): void {
    isArmed = false;
    clearTimeout(timer);
    if (document.visibilityState === 'visible') timer = setTimeout(() => (isArmed = true), SETTLE_MS);
  }

  $effect(() => {
    rearm();
    return () => clearTimeout(timer);
  });

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Enter') {
      event.preventDefault();
      onignored();
    } else if (!event.repeat) isEarlyPress = !isArmed;
  }

  function onClick({ isTrusted }: MouseEvent): void {
    if (isTrusted && isArmed && !isEarlyPress && !isBusy) onpress();
    else onignored();
    isEarlyPress = false;
  }
</script>

<svelte:window onfocus={rearm} />
<svelte:document onvisibilitychange={rearm} />

<button
  class="primary"
  aria-disabled={!isArmed || isBusy}
  onpointerdown={() => (isEarlyPress = !isArmed)}
  onkeydown={onKeyDown}
  onclick={onClick}
>
  {@render children()}
</button>
