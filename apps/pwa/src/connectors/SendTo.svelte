<script lang="ts">
  import type { Note } from '@sayso/protocol';
  import Notice from '../components/Notice.svelte';
  import { t } from '../locales/text.ts';
  import type { Session } from '../state/session.svelte.ts';
  import { Task } from '../state/task.svelte.ts';

  const { session, note }: { session: Session; note: Note } = $props();
  const task = new Task();

  async function send(name: string): Promise<void> {
    const call = { name, action: 'send', input: JSON.stringify({ text: note.text }), noteId: note.id };
    if (await task.run(() => session.connection.call('connectors.run', call)))
      session.toast.show(t.connectors.sent);
  }
</script>

<details>
  <summary>{t.connectors.sendTo}</summary>
  <div class="stack tight">
    <p class="small quiet">
      {session.connectors.senders.length > 0 ? t.connectors.sendMeans : t.connectors.noSenders}
    </p>
    <div class="row">
      {#each session.connectors.senders as { name } (name)}<button
          class="outlined"
          aria-disabled={task.isBusy}
          onclick={() => send(name)}
        >
          {name}
        </button>
      {:else}<button class="outlined" onclick={() => session.desk.open({ name: 'connectors' })}>
          {t.connectors.title}
        </button>{/each}
    </div>
    {#if task.problem}<Notice tone="alert">{task.problem}</Notice>{/if}
  </div>
</details>
