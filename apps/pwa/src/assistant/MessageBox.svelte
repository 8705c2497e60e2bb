<!-- Words for a model or an agent, typed or dictated on the device. They are not a draft, and are not stored. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Notice from '../components/Notice.svelte';
  import SpeechProgress from '../components/SpeechProgress.svelte';
  import { t } from '../locales/text.ts';
  import NoteField from '../notes/NoteField.svelte';
  import type { Dictation } from '../state/dictation.svelte.ts';
  import type { Editor } from '../state/editor.svelte.ts';
  import { spoken } from '../locales/spoken.svelte.ts';
  import DictationStatus from '../notes/DictationStatus.svelte';

  const { editor, dictation, children }: { editor: Editor; dictation: Dictation; children: Snippet } =
    $props();
</script>

<div class="box card stack tight">
  <NoteField
    {editor}
    isDictating={dictation.state !== 'done'}
    words={{ label: t.assistant.message, placeholder: t.assistant.placeholder }}
  />
  {#if dictation.provisional}<p class="quiet" aria-hidden="true">{dictation.provisional}</p>{/if}
  {#if dictation.problem}<Notice tone="alert">{dictation.problem}</Notice>{/if}
  <SpeechProgress />
  {#if dictation.state !== 'done' || spoken.language !== 'en'}<DictationStatus {dictation}>
      {t.editor.englishOnly}
    </DictationStatus>{/if}
  {@render children()}
</div>

<style>
  .box {
    --field-sizing: content;
    --field-limit: 30dvh;
    width: 100%;
  }

  .box:has(:global(textarea:focus-visible)) {
    border-color: var(--accent);
    outline: 1px solid var(--accent);
  }
</style>
