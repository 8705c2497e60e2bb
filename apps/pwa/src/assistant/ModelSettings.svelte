<script lang="ts">
  import type { Model } from '@sayso/protocol';
  import { MAX_SETTING_CHARACTERS } from '@sayso/protocol/limits';
  import { untrack } from 'svelte';
  import Notice from '../components/Notice.svelte';
  import Exact from '../gate/Exact.svelte';
  import { t } from '../locales/text.ts';
  import type { Session } from '../state/session.svelte.ts';
  import { Task } from '../state/task.svelte.ts';

  const { session, model, names }: { session: Session; model: Model; names: readonly string[] } = $props();
  const id = $props.id();
  const task = new Task();
  let typed = $state(untrack(() => names.join('\n')));

  async function saveNames(): Promise<void> {
    const lines = typed
      .split('\n')
      .map((line) => line.trim())
      .filter(Boolean);
    if (lines.length > 100 || lines.some((line) => line.length > MAX_SETTING_CHARACTERS))
      task.refuse(t.assistant.tooManyNames);
    else if (await task.run(() => session.connection.call('assistant.setNames', { names: lines })))
      session.toast.show(t.assistant.namesSaved);
  }
</script>

<details>
  <summary class="small">{t.assistant.settings}</summary>
  <div class="card stack tight">
    <p class="small"><Exact text={model.model} /> · <Exact text={model.url} /></p>
    <label for={id}>{t.assistant.names}</label>
    <textarea
      {id}
      class="boxed"
      dir="auto"
      autocomplete="off"
      spellcheck="false"
      writingsuggestions="false"
      data-gramm="false"
      bind:value={typed}></textarea>
    <p class="small quiet">{t.assistant.namesHint}</p>
    {#if task.problem}<Notice tone="alert">{task.problem}</Notice>{/if}
    <div class="row">
      <button class="outlined" onclick={saveNames}>{t.assistant.saveNames}</button>
      <button class="plain" onclick={() => task.run(() => session.connection.call('assistant.remove', {}))}>
        {t.assistant.remove}
      </button>
    </div>
  </div>
</details>
