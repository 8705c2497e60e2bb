<script lang="ts">
  import { MAX_PAGE_SIZE, MAX_QUERY_CHARACTERS } from '@sayso/protocol/limits';
  import { untrack } from 'svelte';
  import Check from '../components/Check.svelte';
  import Notice from '../components/Notice.svelte';
  import TextField from '../components/TextField.svelte';
  import { shortMoment } from '../locales/dates.ts';
  import { t } from '../locales/text.ts';
  import { NoteList } from '../state/note-list.svelte.ts';
  import type { Session } from '../state/session.svelte.ts';

  const { session }: { session: Session } = $props();
  const list = $derived(new NoteList(session.connection));
  const attached = $derived(session.chat.attached);
  let search = $state('');

  $effect(() => {
    const wanted = { search };
    untrack(() => list.narrow(wanted));
  });

  function choose(id: string, isChosen: boolean): void {
    session.chat.review = undefined;
    if (isChosen) attached.add(id);
    else attached.delete(id);
  }
</script>

<div class="card stack tight">
  <TextField label={t.assistant.findNotes} maxlength={MAX_QUERY_CHARACTERS} bind:value={search} />
  {#each list.loaded.notes as { id, preview, createdAt } (id)}
    <Check
      label={`${shortMoment(createdAt)} · ${preview.slice(0, 70)}`}
      checked={attached.has(id)}
      onchange={(isChosen: boolean) => choose(id, isChosen)}
    />
  {/each}
  {#if list.problem}<Notice tone="alert">{list.problem}</Notice>{/if}
  {#if list.loaded.total > list.loaded.notes.length && list.loaded.notes.length < MAX_PAGE_SIZE}<button
      class="plain"
      onclick={() => list.reach(0, list.loaded.notes.length + 1)}
    >
      {t.list.more}
    </button>{/if}
</div>
