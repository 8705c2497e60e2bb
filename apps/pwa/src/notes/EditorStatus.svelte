<!-- One line under the text: the recording while there is one, and otherwise where the draft is. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import { clockFace } from '../locales/dates.ts';
  import { t } from '../locales/text.ts';
  import type { Editor } from '../state/editor.svelte.ts';
  import type { Session } from '../state/session.svelte.ts';
  import { spoken } from '../locales/spoken.svelte.ts';

  const { session, editor }: { session: Session; editor: Editor } = $props();
  const dictation = $derived(session.desk.dictation);
  const place = $derived(session.whereabouts.place);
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
  {:else if dictation.state === 'done' && editor.text === ''}
    <span class="grow">{t.editor.hint}</span>
    <button
      class="link"
      onclick={() => {
        dictation.start(editor, 'sample');
      }}
    >
      {t.editor.sample}
    </button>
  {:else if dictation.state === 'done'}
    <span class="grow">
      {editor.isHeard ? t.editor.heard : spoken.language === 'en' ? '' : t.editor.englishOnly}
    </span>
    {#if (place === 'vault' || place === 'browser') && !editor.isTooLong}
      <span class="kept">
        <Check size={14} />{place === 'vault' ? t.editor.kept : t.editor.keptInBrowser}
      </span>
    {/if}
  {/if}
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

  .grow,
  progress {
    flex: 1;
  }

  .live,
  .kept {
    display: flex;
    align-items: center;
    gap: var(--space-1);
  }

  .live {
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

  button {
    font-size: inherit;
  }
</style>
