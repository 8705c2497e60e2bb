<script lang="ts">
  import { validDate } from '../browser/dates.ts';
  import Check from '../components/Check.svelte';
  import { t } from '../locales/text.ts';
  import type { NoteList } from '../state/note-list.svelte.ts';

  const { list }: { list: NoteList } = $props();
  const id = $props.id();
  const filter = $derived(list.filter);
</script>

<div class="filters small" role="group" aria-label={t.filters.title}>
  <div class="wide">
    <label for="{id}-order">{t.filters.order}</label>
    <select
      id="{id}-order"
      value={filter.order ?? 'recorded'}
      onchange={({ currentTarget }) =>
        list.narrow({ order: currentTarget.value === 'happened' ? 'happened' : 'recorded' })}
    >
      <option value="recorded">{t.filters.byRecorded}</option><option value="happened">
        {t.filters.byHappened}
      </option>
    </select>
  </div>
  {#each ['from', 'to'] as const as end (end)}
    <div>
      <label for="{id}-{end}">{t.filters[end]}</label>
      <input
        id="{id}-{end}"
        type="date"
        max="9999-12-31"
        value={filter[end] ?? ''}
        onchange={({ currentTarget }) => list.narrow({ [end]: validDate(currentTarget) })}
      />
    </div>
  {/each}
  {#if list.labels.tags.length > 0}
    <div class="wide">
      <label for="{id}-tag">{t.filters.tag}</label>
      <select
        id="{id}-tag"
        value={filter.tag ?? ''}
        onchange={({ currentTarget }) => list.narrow({ tag: currentTarget.value || undefined })}
      >
        <option value="">{t.filters.any}</option>
        {#each list.labels.tags as tag (tag)}<option>{tag}</option>{/each}
      </select>
    </div>
  {/if}
  <div class="wide row between">
    <Check
      label={t.filters.withFiles}
      checked={filter.hasFiles ?? false}
      onchange={(isOn: boolean) => list.narrow({ hasFiles: isOn || undefined })}
    />
    <button class="link" onclick={() => list.clearFilter()}>{t.filters.clear}</button>
  </div>
</div>

<style>
  .filters {
    display: grid;
    flex: none;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: var(--space-2);
    padding: 0 var(--space-2) var(--space-2);
  }

  .wide {
    grid-column: 1 / -1;
  }

  .filters select,
  .filters input {
    min-height: var(--touch);
    padding-inline: var(--space-2);
  }
</style>
