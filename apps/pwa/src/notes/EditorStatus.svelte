<!-- One line under the text: the recording while there is one, and otherwise where the draft is. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import { t } from '../locales/text.ts';
  import type { Editor } from '../state/editor.svelte.ts';
  import type { Session } from '../state/session.svelte.ts';
  import { spoken } from '../locales/spoken.svelte.ts';
  import DictationStatus from './DictationStatus.svelte';

  const { session, editor }: { session: Session; editor: Editor } = $props();
  const dictation = $derived(session.desk.dictation);
  const place = $derived(session.whereabouts.place);
</script>

<DictationStatus {dictation}>
  {#if editor.text === ''}
    <span class="grow">{t.editor.hint}</span>
    <button
      class="link"
      onclick={() => {
        dictation.start(editor, 'sample');
      }}
    >
      {t.editor.sample}
    </button>
  {:else}
    <span class="grow">
      {editor.isHeard ? t.editor.heard : spoken.language === 'en' ? '' : t.editor.englishOnly}
    </span>
    {#if (place === 'vault' || place === 'browser') && !editor.isTooLong}
      <span class="kept">
        <Check size={14} />{place === 'vault' ? t.editor.kept : t.editor.keptInBrowser}
      </span>
    {/if}
  {/if}
</DictationStatus>

<style>
  .grow {
    flex: 1;
  }

  .kept {
    display: flex;
    align-items: center;
    gap: var(--space-1);
  }

  button {
    font-size: inherit;
  }
</style>
