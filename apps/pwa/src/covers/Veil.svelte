<!-- Covers the page while it is in the background, for app switchers and tab previews. Nothing beneath is disturbed. -->
<script lang="ts">
  import { flushSync } from 'svelte';
  import Cover from './Cover.svelte';

  let isAway = $state(false);

  function follow({ type }: Event): void {
    // A phone takes its picture for the switcher before the page counts as hidden.
    const isLeaving = type === 'blur' && matchMedia('(pointer: coarse)').matches;
    isAway = document.visibilityState === 'hidden' || isLeaving;
    flushSync();
  }

  /** The top layer is above dialogs too, and a popover takes no focus. */
  function raise(veil: HTMLElement): void {
    veil.showPopover();
  }
</script>

<svelte:document onvisibilitychange={follow} />
<svelte:window onblur={follow} onfocus={follow} onpageshow={follow} />

{#if isAway}
  <div popover="manual" class="veil" aria-hidden="true" onpointerup={follow} {@attach raise}>
    <div inert><Cover /></div>
  </div>
{/if}

<style>
  .veil {
    width: 100%;
    height: 100%;
    padding: 0;
    overflow: hidden;
    border: 0;
    background: var(--page);
    color: inherit;
  }
</style>
