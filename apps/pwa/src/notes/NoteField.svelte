<!-- The text box. Recognised words are appended to it without disturbing the caret or a keyboard's half-made word. -->
<script lang="ts">
  import { spaced } from '@sayso/notebook/phrases';
  import { t } from '../locales/text.ts';
  import type { Editor } from '../state/editor.svelte.ts';

  const STILL_TYPING_MS = 3000;

  interface Props {
    editor: Editor;
    isDictating: boolean;
    words?: { label: string; placeholder: string };
  }

  const { editor, isDictating, words = t.editor }: Props = $props();
  let field = $state<HTMLTextAreaElement>();
  let isComposing = $state(false);
  let lastTyped = -Infinity;

  $effect(() => {
    if (!field || editor.arriving === '' || isComposing) return;
    const end = field.value.length;
    const isTyping = performance.now() - lastTyped < STILL_TYPING_MS;
    const follows = !isTyping && (field.selectionStart === end || document.activeElement !== field);
    field.setRangeText(spaced(field.value, editor.arriving), end, end, follows ? 'end' : 'preserve');
    if (follows) field.scrollTop = field.scrollHeight;
    editor.absorb(field.value);
  });

  function onInput({ currentTarget }: { currentTarget: HTMLTextAreaElement }): void {
    lastTyped = performance.now();
    editor.type(currentTarget.value);
  }
</script>

<!-- Spelling and writing aids can send text to a server, and autocomplete lets a browser keep it on disk. -->
<textarea
  aria-label={words.label}
  placeholder={isDictating ? '' : words.placeholder}
  class={{ isDictating }}
  dir={editor.typed === '' ? undefined : 'auto'}
  autocomplete="off"
  spellcheck="false"
  writingsuggestions="false"
  data-gramm="false"
  value={editor.typed}
  bind:this={field}
  oninput={onInput}
  oncompositionstart={() => (isComposing = true)}
  oncompositionend={() => (isComposing = false)}></textarea>

<style>
  textarea {
    flex: 1 1 auto;
    width: 100%;
    min-height: 4.5rem;
    max-height: var(--field-limit, none);
    padding: 0;
    border: 0;
    outline: none;
    background: none;
    font-size: var(--text-reading);
    resize: none;
    field-sizing: var(--field-sizing, fixed);
  }

  /* The words being heard follow straight on from the text. */
  .isDictating {
    flex-grow: 0;
    min-height: 1.5em;
    max-height: var(--field-limit, 40dvh);
    field-sizing: content;
  }
</style>
