<script lang="ts">
  import NotebookPen from '@lucide/svelte/icons/notebook-pen';
  import Search from '@lucide/svelte/icons/search';
  import { fold, previewOf, termsOf } from '@sayso/notebook/search';
  import { MAX_QUERY_CHARACTERS } from '@sayso/protocol/limits';
  import Empty from '../components/Empty.svelte';
  import Notice from '../components/Notice.svelte';
  import { t } from '../locales/text.ts';
  import type { Desk } from '../state/desk.svelte.ts';
  import type { NoteList } from '../state/note-list.svelte.ts';
  import NoteRow from './NoteRow.svelte';

  const { desk, list }: { desk: Desk; list: NoteList } = $props();
  const openId = $derived(desk.view.name === 'note' ? desk.view.note.id : undefined);
  const terms = $derived(termsOf(list.shownSearch));
  const drafts = $derived(
    desk.otherDrafts.filter(({ text }) => terms.every((term) => fold(text).includes(term))),
  );
  const isSearching = $derived(list.shownSearch !== '');
</script>

<search>
  <Search size={18} />
  <input
    type="search"
    aria-label={t.list.search}
    placeholder={t.list.search}
    autocomplete="off"
    spellcheck="false"
    maxlength={MAX_QUERY_CHARACTERS}
    value={list.search}
    oninput={({ currentTarget }) => {
      list.setSearch(currentTarget.value);
    }}
  />
</search>
<p class="unseen" role="status">
  {isSearching ? t.list.found(list.notes.length + drafts.length, list.hasMore) : ''}
</p>

<div class="scroller">
  {#if list.problem}
    <Notice tone="alert">
      {list.problem}
      {#snippet actions()}<button class="outlined" onclick={() => list.refresh()}>
          {t.tryAgain}
        </button>{/snippet}
    </Notice>
  {:else if list.notes.length + drafts.length > 0}
    <h2 class="small quiet">{isSearching ? t.list.results : t.list.title}</h2>
    <ul class="bare">
      {#each drafts as draft (draft.id)}
        <NoteRow
          preview={previewOf(draft.text, terms[0])}
          moment={draft.keptAt}
          badge={t.list.draft}
          onclick={() => desk.openDraft(draft)}
        />
      {/each}
      {#each list.notes as { id, preview, createdAt } (id)}
        <NoteRow {preview} moment={createdAt} isCurrent={id === openId} onclick={() => desk.openNote(id)} />
      {/each}
    </ul>
    {#if list.hasMore}<button
        class="plain"
        onclick={() => {
          list.showMore();
        }}
      >
        {t.list.more}
      </button>{/if}
  {:else if isSearching}
    <Empty icon={Search} title={t.list.noMatchTitle} body={t.list.noMatchBody} />
  {:else}
    <Empty icon={NotebookPen} title={t.list.emptyTitle} body={t.list.emptyBody} />
  {/if}
</div>

<style>
  search {
    position: relative;
    display: flex;
    align-items: center;
    margin: var(--space-2) var(--space-4);
    color: var(--quiet);
  }

  search :global(svg) {
    position: absolute;
    inset-inline-start: var(--space-3);
  }

  search input {
    min-height: var(--touch);
    padding-inline-start: 2.5rem;
    border-color: transparent;
    background: var(--sunken);
    color: var(--ink);
  }

  .scroller {
    position: relative;
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    padding: 0 var(--space-2) var(--space-2);
    overflow-y: auto;
  }

  h2 {
    padding: var(--space-2) var(--space-3) var(--space-1);
    font-weight: 600;
  }
</style>
