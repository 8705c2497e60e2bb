<!-- A tap starts or stops. Holding, with a finger or a key, records until it is let go. -->
<script lang="ts">
  import Mic from '@lucide/svelte/icons/mic';
  import Square from '@lucide/svelte/icons/square';
  import { t } from '../locales/text.ts';
  import type { Dictation } from '../state/dictation.svelte.ts';

  const HOLD_MS = 500;

  const { dictation, onstart }: { dictation: Dictation; onstart: () => void } = $props();
  let button = $state<HTMLElement>();
  let startedAt: number | undefined;
  /** The click that ends a pointer's press must not count again. Assistive technology sends a click alone. */
  let isPointerClick = false;

  // The sample's own button goes when it starts, and this one stops it.
  $effect(() => {
    if (dictation.isSample && dictation.isListening) button?.focus();
  });

  function toggle(): void {
    if (dictation.isListening) void dictation.stop();
    else onstart();
  }

  // Events carry the time of the gesture itself, so a busy page cannot turn a tap into a hold.
  function press({ timeStamp }: Event): void {
    startedAt = dictation.isListening ? undefined : timeStamp;
    toggle();
  }

  function release({ timeStamp }: Event): void {
    // Letting go to answer the browser's permission prompt does not cancel.
    const wasHeld = startedAt !== undefined && timeStamp - startedAt >= HOLD_MS;
    if (wasHeld && dictation.state === 'recording') void dictation.stop();
    startedAt = undefined;
  }

  function onPointerDown(event: PointerEvent & { currentTarget: HTMLElement }): void {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    isPointerClick = true;
    press(event);
  }

  function onClick({ detail }: MouseEvent): void {
    if (!isPointerClick || detail === 0) toggle();
    isPointerClick = false;
  }

  function onKey(event: KeyboardEvent): void {
    if (event.key !== ' ' && event.key !== 'Enter') return;
    event.preventDefault();
    if (event.type === 'keyup') release(event);
    else if (!event.repeat && !event.ctrlKey && !event.metaKey) press(event);
  }
</script>

<button
  bind:this={button}
  class={dictation.isListening ? 'danger' : 'primary'}
  aria-disabled={dictation.state === 'finishing'}
  onpointerdown={onPointerDown}
  onpointerup={release}
  onpointercancel={release}
  onclick={onClick}
  onkeydown={onKey}
  onkeyup={onKey}
  oncontextmenu={(event) => {
    event.preventDefault();
  }}
>
  {#if dictation.isListening}
    <Square size={16} fill="currentColor" />{t.editor.stop}
  {:else}
    <Mic size={20} />{t.editor.record}
  {/if}
</button>

<style>
  button {
    touch-action: none;
    user-select: none;
    -webkit-user-select: none;
  }
</style>
