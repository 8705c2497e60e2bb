<script lang="ts">
  import type { Note, Revision } from '@sayso/protocol';
  import Notice from '../components/Notice.svelte';
  import { shortMoment } from '../locales/dates.ts';
  import { t } from '../locales/text.ts';
  import type { Session } from '../state/session.svelte.ts';
  import { Task } from '../state/task.svelte.ts';
  import DetailsList from './DetailsList.svelte';
  import { untrack } from 'svelte';

  const { session, note }: { session: Session; note: Note } = $props();
  const task = new Task();
  let revisions = $state.raw<readonly Revision[]>([]);
  let isOpen = $state(false);

  $effect(() => {
    const { id } = note;
    if (isOpen)
      void untrack(() =>
        task.run(
          async () => (revisions = (await session.connection.call('notes.revisions', { id })).toReversed()),
        ),
      );
  });
</script>

<details bind:open={isOpen}>
  <summary>{t.revisions.title}</summary>
  <div class="stack tight">
    <p class="small quiet">{t.revisions.lead}</p>
    {#if task.problem}<Notice tone="alert">{task.problem}</Notice>{/if}
    {#each revisions as each (`${each.revision} ${each.kind}`)}
      <section class="card stack tight">
        <h3 class="small">{t.document.kinds[each.kind]} · {shortMoment(each.at)}</h3>
        <p class="written" dir="auto">{each.text}</p>
        <DetailsList details={each.details} />
        <div class="row">
          <button
            class="outlined"
            aria-disabled={task.isBusy}
            onclick={() => task.run(() => session.desk.restore(note, each))}
          >
            {t.revisions.restore}
          </button>
        </div>
      </section>
    {/each}
  </div>
</details>
