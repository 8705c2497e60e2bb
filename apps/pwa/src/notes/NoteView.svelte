<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil';
  import Trash from '@lucide/svelte/icons/trash-2';
  import type { Note } from '@sayso/protocol';
  import Confirm from '../components/Confirm.svelte';
  import Pane from '../components/Pane.svelte';
  import { fullMoment, shortMoment } from '../locales/dates.ts';
  import { t } from '../locales/text.ts';
  import type { Desk } from '../state/desk.svelte.ts';

  const { desk, note }: { desk: Desk; note: Note } = $props();
  let isDeleting = $state(false);
  const facts = $derived(
    [
      fullMoment(note.createdAt),
      note.revision > 1 && t.note.edited(shortMoment(note.updatedAt)),
      note.heard && t.note.heard,
    ].filter(Boolean),
  );
</script>

<Pane title={shortMoment(note.createdAt)} onback={() => desk.goHome()}>
  <article class="card stack">
    <p class="text" dir="auto">{note.text}</p>
    <p class="small quiet">{facts.join(' · ')}</p>
  </article>
  {#snippet footer()}
    <button class="plain" onclick={() => (isDeleting = true)}><Trash size={18} />{t.note.delete}</button>
    <button class="primary edit" onclick={() => desk.edit(note)}><Pencil size={18} />{t.note.edit}</button>
  {/snippet}
</Pane>

{#if isDeleting}
  <Confirm
    title={t.note.deleteTitle}
    body={t.note.deleteBody}
    action={t.note.delete}
    onconfirm={() => desk.delete(note)}
    onclose={() => (isDeleting = false)}
  />
{/if}

<style>
  .text {
    font-size: var(--text-reading);
    line-height: 1.6;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }

  .edit {
    min-width: 8rem;
    margin-inline-start: auto;
  }

  @media (min-width: 52rem) {
    article {
      padding: var(--space-5);
    }
  }
</style>
