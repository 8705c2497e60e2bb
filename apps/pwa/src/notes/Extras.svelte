<script lang="ts">
  import Paperclip from '@lucide/svelte/icons/paperclip';
  import Tag from '@lucide/svelte/icons/tag';
  import { tidyDetails } from '@sayso/notebook/details';
  import Check from '../components/Check.svelte';
  import FileButton from '../components/FileButton.svelte';
  import Progress from '../components/Progress.svelte';
  import { t } from '../locales/text.ts';
  import type { Editor } from '../state/editor.svelte.ts';
  import type { Session } from '../state/session.svelte.ts';
  import FileList from './FileList.svelte';
  import Notice from '../components/Notice.svelte';

  const { session, editor, isWhole }: { session: Session; editor: Editor; isWhole: boolean } = $props();
  const desk = $derived(session.desk);
  // One file that was just refused has its own message.
  const isExplained = $derived(
    desk.attaching.needsRoom ||
      (editor.unattached !== '' && desk.attaching.task.problem.includes(editor.unattached)),
  );
  const detailCount = $derived(Object.keys(tidyDetails(editor.details) ?? {}).length);
</script>

<div class="files">
  <FileList
    connection={session.connection}
    ids={editor.files}
    onremove={(id: string) => desk.dictation.state === 'done' && editor.removeFile(id)}
  />
</div>
{#if desk.attaching.task.isBusy}<Progress
    label={t.files.sealing}
    value={desk.attaching.progress}
  />{:else if editor.unattached && !isExplained}<Notice tone="caution">
    {t.files.notAttached} <bdi>{editor.unattached}</bdi>{#snippet actions()}<button
        class="link"
        onclick={() => editor.expect([])}
      >
        {t.dismiss}
      </button>{/snippet}
  </Notice>{/if}
{#if !session.isOffline && desk.dictation.state === 'done'}
  <div class="row small">
    <FileButton
      tone="link"
      accept="image/*,application/pdf,.heic"
      multiple
      isBusy={desk.attaching.task.isBusy}
      onchoose={(files: File[]) => desk.attaching.add(editor, files)}
    >
      <Paperclip size={16} />{t.files.attach}
    </FileButton>
    {#if !isWhole}<button class="link" onclick={() => desk.open({ name: 'editor', editor })}>
        <Tag size={16} />{t.details.title}{detailCount > 0 ? ` (${detailCount})` : ''}
      </button>{/if}
    {#if isWhole || editor.keepsRecording}<Check
        label={t.files.keepRecording}
        checked={editor.keepsRecording}
        onchange={(isOn: boolean) => editor.keepRecording(isOn)}
      />{/if}
  </div>
  {#if isWhole && editor.keepsRecording}<p class="small quiet">{t.files.keepRecordingMeans}</p>{/if}
{/if}

<style>
  .row {
    gap: 0 var(--space-5);
  }

  .row :global(button) {
    gap: var(--space-1);
  }

  .files {
    max-height: 7.5rem;
    overflow-y: auto;
  }

  .files:not(:has(:global(li))) {
    display: none;
  }
</style>
