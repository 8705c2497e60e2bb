<script lang="ts">
  import ListFilter from '@lucide/svelte/icons/list-filter';
  import NotebookPen from '@lucide/svelte/icons/notebook-pen';
  import Search from '@lucide/svelte/icons/search';
  import Share from '@lucide/svelte/icons/share';
  import { fold, previewOf, termsOf } from '@sayso/notebook/search';
  import { MAX_EXPORT_NOTES, MAX_QUERY_CHARACTERS } from '@sayso/protocol/limits';
  import Empty from '../components/Empty.svelte';
  import Notice from '../components/Notice.svelte';
  import { shortMoment } from '../locales/dates.ts';
  import { t } from '../locales/text.ts';
  import type { Desk } from '../state/desk.svelte.ts';
  import type { NoteList } from '../state/note-list.svelte.ts';
  import { Task } from '../state/task.svelte.ts';
  import Filters from './Filters.svelte';
  import NoteRow from './NoteRow.svelte';
  import NoteRows from './NoteRows.svelte';

  const { desk, list }: { desk: Desk; list: NoteList } = $props();
  const picking = new Task();
  let scroller = $state<HTMLElement>();
  let isFiltering = $state(false);

  const answered = $derived(list.loaded.filter);
  const terms = $derived(termsOf(answered.search ?? ''));
  const drafts = $derived(
    list.picked
      ? []
      : desk.otherDrafts.filter(({ text }) => terms.every((term) => fold(text).includes(term))),
  );
  const count = $derived(list.loaded.total + drafts.length);

  $effect(() => {
    if (scroller && Object.keys(answered).length >= 0) scroller.scrollTop = 0;
  });

  function carryOn(ids: string[]): void {
    picking.refuse(
      ids.length === 0 ? t.exporting.chooseOne : ids.length > MAX_EXPORT_NOTES ? t.exporting.tooMany : '',
    );
    if (!picking.problem) void desk.open({ name: 'export', ids });
  }
</script>

<div class="tools">
  <search>
    <Search size={18} />
    <input
      type="search"
      aria-label={t.list.search}
      placeholder={t.list.search}
      autocomplete="off"
      spellcheck="false"
      maxlength={MAX_QUERY_CHARACTERS}
      value={list.filter.search ?? ''}
      oninput={({ currentTarget }) => list.narrow({ search: currentTarget.value })}
    />
  </search>
  <button
    class="icon"
    aria-label={t.filters.title}
    title={t.filters.title}
    aria-expanded={isFiltering}
    onclick={() => (isFiltering = !isFiltering)}
  >
    <ListFilter size={20} />
  </button>
  <button
    class="icon"
    aria-label={t.exporting.title}
    title={t.exporting.title}
    aria-pressed={list.picked !== undefined}
    onclick={() => (list.picked ? (list.picked = undefined) : list.startPicking())}
  >
    <Share size={20} />
  </button>
</div>
<p class="unseen" role="status">
  {list.loaded.isPartial ? t.list.stillLooking : list.isNarrowed ? t.list.found(count) : ''}
</p>

<div class="scroller" bind:this={scroller}>
  {#if isFiltering}<Filters {list} />{/if}
  {#if list.labels.notebooks.length > 0 || list.filter.notebook !== undefined}
    <div class="notebooks row small" role="group" aria-label={t.details.notebook}>
      {#each [undefined, ...new Set( [...list.labels.notebooks, list.filter.notebook ?? '', ''] )] as notebook (notebook ?? 0)}
        <button aria-pressed={list.filter.notebook === notebook} onclick={() => list.narrow({ notebook })}>
          <bdi>{notebook === undefined ? t.filters.all : notebook || t.filters.unfiled}</bdi>
        </button>
      {/each}
    </div>
  {/if}
  {#if list.problem}
    <Notice tone="alert">
      {list.problem}
      {#snippet actions()}<button class="outlined" onclick={() => list.refresh()}>
          {t.tryAgain}
        </button>{/snippet}
    </Notice>
  {:else if count > 0}
    <h2 class="small quiet">
      {list.loaded.isPartial
        ? t.list.stillLooking
        : list.isNarrowed
          ? t.list.results
          : answered.order === 'happened'
            ? t.filters.timeline
            : t.list.title}
    </h2>
    {#if drafts.length > 0}
      <ul class="bare">
        {#each drafts as draft (draft.id)}
          <NoteRow
            preview={previewOf(draft.text, terms)}
            when={shortMoment(draft.keptAt)}
            badge={t.list.draft}
            onclick={() => desk.openDraft(draft)}
          />
        {/each}
      </ul>
    {/if}
    {#if scroller && list.loaded.total > 0}<NoteRows {desk} {list} {scroller} />{/if}
  {:else if list.loaded.isPartial}
    <Empty icon={Search} body={t.list.stillLooking} />
  {:else if list.isNarrowed}
    <Empty icon={Search} title={t.list.noMatchTitle} body={t.list.noMatchBody} />
  {:else}
    <Empty icon={NotebookPen} title={t.list.emptyTitle} body={t.list.emptyBody} />
  {/if}
</div>
{#if list.picked}
  <div class="picking stack tight">
    {#if picking.problem}<Notice tone="alert">{picking.problem}</Notice>{/if}
    <div class="row between small">
      <span role="status">{t.exporting.chosen(list.picked.size)}</span>
      <button class="link" onclick={() => picking.run(() => list.pickAll())}>{t.exporting.chooseAll}</button>
    </div>
    <div class="row">
      <button class="outlined" onclick={() => (list.picked = undefined)}>{t.cancel}</button>
      <button class="primary" onclick={() => carryOn([...(list.picked ?? [])])}>{t.passkeys.continue}</button>
    </div>
  </div>
{/if}

<style>
  .tools {
    display: flex;
    margin-block: var(--space-2);
    margin-inline: var(--space-4) var(--space-2);
  }

  .tools button:is([aria-expanded='true'], [aria-pressed='true']),
  .notebooks [aria-pressed='true'] {
    border-color: var(--accent);
    background: var(--accent-wash);
  }

  search {
    position: relative;
    display: flex;
    flex: 1;
    align-items: center;
    margin-inline-end: var(--space-1);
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
    --row: 5rem;
    position: relative;
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    padding: 0 var(--space-2) var(--space-2);
    overflow-y: auto;
    overflow-anchor: none;
  }

  .notebooks {
    padding: var(--space-1) var(--space-2);
  }

  .notebooks button {
    min-height: 2.25rem;
    border-radius: 2rem;
    font-weight: 500;
    overflow-wrap: anywhere;
  }

  h2 {
    padding: var(--space-2) var(--space-3) var(--space-1);
    font-weight: 600;
  }

  .picking {
    padding: var(--space-2) var(--space-4) var(--space-3);
    border-top: 1px solid var(--line);
  }

  .picking button:not(.link) {
    flex: 1;
  }
</style>
