<!-- A model's words are only ever text here: no markup, links or images. -->
<script lang="ts">
  import { randomHex } from '@sayso/crypto/random';
  import { timeZoneAt } from '@sayso/notebook/details';
  import { MAX_NOTE_CHARACTERS } from '@sayso/protocol/limits';
  import Exact from '../gate/Exact.svelte';
  import { t } from '../locales/text.ts';
  import type { Session } from '../state/session.svelte.ts';
  import { Task } from '../state/task.svelte.ts';

  const { session }: { session: Session } = $props();
  const chat = $derived(session.chat);
  const saving = new Task();

  /** Always a new note, marked as the model's. It never changes one that was there. */
  async function keep(answer: string): Promise<void> {
    const note = {
      id: randomHex(12),
      sequence: 0,
      text: answer.slice(0, MAX_NOTE_CHARACTERS),
      heard: false,
      details: { tags: ['ai'] },
      timeZone: timeZoneAt(Date.now()),
    };
    session.toast.show(
      (await saving.run(() => session.connection.call('notes.save', note))) ? t.editor.saved : saving.problem,
    );
  }
</script>

<div class="stack tight" role="log" aria-busy={chat.isBusy} aria-label={t.assistant.title}>
  {#each chat.lines as line, index (index)}
    {#if line.from === 'app'}
      <p class="small quiet">
        {#if line.tool}<Exact text={line.tool} />{/if}
        {line.text}
      </p>
    {:else}
      <div class={line.from}>
        <p class="small quiet">
          {#if line.from !== 'you'}{t.assistant.title}
          {:else if line.notes > 0}{t.pair(t.assistant.you, t.assistant.attached(line.notes))}
          {:else}{t.assistant.you}{/if}
        </p>
        <p class="written" dir="auto">{line.text}</p>
        {#if line.from === 'model' && !chat.isBusy}<button class="link small" onclick={() => keep(line.text)}>
            {t.assistant.keep}
          </button>{/if}
      </div>
    {/if}
  {:else}
    <p class="small quiet">{t.assistant.empty}</p>
  {/each}
</div>

<style>
  .you {
    align-self: flex-end;
    max-width: 90%;
    margin-inline-start: auto;
    padding: var(--space-2) var(--space-3);
    border-radius: var(--radius-large);
    background: var(--sunken);
  }
</style>
