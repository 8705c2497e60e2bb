<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil';

  import type { Note } from '@sayso/protocol';
  import Confirm from '../components/Confirm.svelte';
  import Pane from '../components/Pane.svelte';
  import { shortMoment } from '../locales/dates.ts';
  import { leftToRight } from '../locales/direction.ts';
  import { t } from '../locales/text.ts';
  import type { Session } from '../state/session.svelte.ts';
  import DetailsList from './DetailsList.svelte';
  import FileList from './FileList.svelte';
  import Revisions from './Revisions.svelte';
  import { momentIn } from '@sayso/notebook/export/entries';
  import { UNDO_SECONDS } from '@sayso/protocol/limits';
  import SendTo from '../connectors/SendTo.svelte';
  import { isHosted } from '../host/kind.ts';

  const { session, note }: { session: Session; note: Note } = $props();
  const desk = $derived(session.desk);
  let isDeleting = $state(false);
  const facts = $derived(
    [
      t.details.recordedAt(leftToRight(momentIn(note.createdAt, note.timeZone)), note.timeZone?.name),
      note.revision > 1 && t.note.edited(shortMoment(note.updatedAt)),
      note.heard && t.note.heard,
    ].filter(Boolean),
  );
</script>

<Pane title={shortMoment(note.createdAt)} onback={() => desk.goHome()}>
  <article class="card stack">
    <p class="written" dir="auto">{note.text}</p>
    <FileList connection={session.connection} ids={note.files ?? []} />
    <DetailsList details={note.details} />
    <p class="small quiet">{facts.join(' · ')}</p>
  </article>
  {#if isHosted}<SendTo {session} {note} />{/if}
  {#if note.heard || note.revision > 1}<Revisions {session} {note} />{/if}
  {#snippet footer()}
    <button class="plain" onclick={() => (isDeleting = true)}>{t.note.delete}</button>
    <button class="plain" onclick={() => desk.open({ name: 'export', ids: [note.id] })}>
      {t.exporting.one}
    </button>
    <button class="primary edit" onclick={() => desk.edit(note)}><Pencil size={18} />{t.note.edit}</button>
  {/snippet}
</Pane>

{#if isDeleting}
  <Confirm
    title={t.note.deleteTitle}
    body={t.note.deleteBody(UNDO_SECONDS)}
    action={t.note.delete}
    onconfirm={() => desk.delete(note)}
    onclose={() => (isDeleting = false)}
  />
{/if}

<style>
  .edit {
    min-width: 6rem;
    margin-inline-start: auto;
  }

  @media (min-width: 52rem) {
    article {
      padding: var(--space-5);
    }
  }
</style>
