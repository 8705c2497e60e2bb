<!-- The recording while there is one, and otherwise whatever it is given. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { clockFace } from '../locales/dates.ts';
  import { t } from '../locales/text.ts';
  import type { Dictation } from '../state/dictation.svelte.ts';

  const { dictation, children }: { dictation: Dictation; children: Snippet } = $props();
  const turnLabel = $derived.by(() => {
    if (dictation.state === 'done') return '';
    return dictation.isSample && dictation.state === 'recording'
      ? t.editor.sampleRunning
      : t.editor.states[dictation.state];
  });
</script>

<div class="status small quiet">
  <span role="status" class={{ live: dictation.state === 'recording', unseen: turnLabel === '' }}>
    {turnLabel}
  </span>
  {#if dictation.state === 'recording'}
    <progress aria-label={t.editor.level} value={dictation.level}></progress>
    <span role="timer">{clockFace(dictation.seconds)}</span>
  {:else if dictation.state === 'done'}{@render children()}{/if}
</div>

<style>
  .status {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    min-height: 2rem;
    font-size: 0.8125rem;
    font-variant-numeric: tabular-nums;
  }

  progress {
    flex: 1;
  }

  .live {
    display: flex;
    align-items: center;
    gap: var(--space-1);
    color: var(--alert);
    font-weight: 600;
  }

  .live::before {
    content: '';
    width: 0.5rem;
    height: 0.5rem;
    margin-inline-end: 2px;
    border-radius: 50%;
    background: currentColor;
  }
</style>
