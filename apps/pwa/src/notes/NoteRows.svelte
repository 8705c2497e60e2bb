<!-- Only the rows in view exist, so a list of any length scrolls, and hides, as quickly as a short one. -->
<script lang="ts">
  import type { NoteSummary } from '@sayso/protocol';
  import { calendarDay, shortMoment } from '../locales/dates.ts';
  import { t } from '../locales/text.ts';
  import type { Desk } from '../state/desk.svelte.ts';
  import type { NoteList } from '../state/note-list.svelte.ts';
  import NoteRow from './NoteRow.svelte';

  /** Enough for Tab to have a next row to go to. */
  const SPARE_ROWS = 3;
  /** After a jump, a whole screen of new rows in one frame would stall a slow phone. */
  const NEW_ROWS_PER_FRAME = 3;

  const { desk, list, scroller }: { desk: Desk; list: NoteList; scroller: HTMLElement } = $props();
  let element = $state<HTMLElement>();
  let range = $state.raw({ first: 0, last: 10 });

  const loaded = $derived(list.loaded);
  const first = $derived(Math.max(range.first, loaded.offset));
  const shown = $derived(loaded.notes.slice(first - loaded.offset, Math.max(0, range.last - loaded.offset)));
  const openId = $derived(desk.view.name === 'note' ? desk.view.note.id : undefined);

  let frame = 0;

  function measureSoon(): void {
    frame ||= requestAnimationFrame(() => {
      frame = 0;
      measure();
    });
  }

  function measure(): void {
    const row = element && element.offsetHeight / loaded.total;
    if (!element || !row) return;
    const top = scroller.scrollTop - element.offsetTop;
    const from = Math.max(0, Math.floor(top / row) - SPARE_ROWS);
    const to = Math.ceil((top + scroller.clientHeight) / row) + SPARE_ROWS;
    list.reach(from, to);
    const kept = Math.max(0, Math.min(to, first + shown.length) - Math.max(from, first));
    const affordable = from + kept + NEW_ROWS_PER_FRAME;
    const last = affordable < Math.min(to, loaded.total) ? affordable : to;
    if (from === range.first && last === range.last) return;
    range = { first: from, last };
    if (last < to) measureSoon();
  }

  $effect(() => {
    const observer = new ResizeObserver(measureSoon);
    for (const each of [scroller, element]) if (each) observer.observe(each);
    scroller.addEventListener('scroll', measureSoon, { passive: true });
    return () => {
      observer.disconnect();
      scroller.removeEventListener('scroll', measureSoon);
    };
  });

  // A new answer can be as long as the last, and yet need other rows.
  $effect(() => {
    if (loaded.total > 0) measureSoon();
  });

  function whenOf({ createdAt, happenedOn }: NoteSummary): string {
    return happenedOn && loaded.filter.order === 'happened'
      ? t.details.happenedOnDay(calendarDay(happenedOn))
      : shortMoment(createdAt);
  }

  function choose(id: string): void {
    if (!list.picked) void desk.openNote(id);
    else if (!list.picked.delete(id)) list.picked.add(id);
  }
</script>

<ul
  class="bare"
  bind:this={element}
  style:height="calc({loaded.total} * var(--row))"
  style:padding-top="calc({Math.min(first, loaded.total)} * var(--row))"
>
  {#each shown as note, index (note.id)}
    <NoteRow
      preview={note.preview}
      when={whenOf(note)}
      hasFiles={note.hasFiles}
      isCurrent={note.id === openId}
      isPicked={list.picked?.has(note.id)}
      place={{ position: first + index + 1, total: loaded.total }}
      onclick={() => choose(note.id)}
    />
  {/each}
</ul>

<style>
  ul {
    flex: none;
  }
</style>
