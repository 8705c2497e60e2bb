<script lang="ts">
  import Confirm from '../components/Confirm.svelte';
  import Pane from '../components/Pane.svelte';
  import { t } from '../locales/text.ts';
  import type { Editor } from '../state/editor.svelte.ts';
  import type { Session } from '../state/session.svelte.ts';
  import EditorPanel from './EditorPanel.svelte';

  const { session, editor }: { session: Session; editor: Editor } = $props();
  let isDiscarding = $state(false);
</script>

<Pane
  title={editor.editing
    ? t.editor.editTitle
    : editor === session.desk.composer
      ? t.editor.newTitle
      : t.editor.draftTitle}
  onback={() => session.desk.goHome()}
>
  <EditorPanel {session} {editor} isWhole />
  <div class="row">
    <button class="plain quiet" onclick={() => (isDiscarding = true)}>{t.editor.discard}</button>
  </div>
</Pane>

{#if isDiscarding}
  <Confirm
    title={t.editor.discardTitle}
    body={t.editor.discardBody}
    action={t.editor.discard}
    onconfirm={() => session.desk.discard(editor)}
    onclose={() => (isDiscarding = false)}
  />
{/if}
