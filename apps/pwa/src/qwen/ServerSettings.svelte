<script lang="ts">
  import { MAX_SETTING_CHARACTERS as maxlength } from '@sayso/protocol/limits';
  import Notice from '../components/Notice.svelte';
  import TaskForm from '../components/TaskForm.svelte';
  import TextField from '../components/TextField.svelte';
  import Unfolding from '../components/Unfolding.svelte';
  import Exact from '../gate/Exact.svelte';
  import { t } from '../locales/text.ts';
  import type { Session } from '../state/session.svelte.ts';
  import { Task } from '../state/task.svelte.ts';

  const { session, hasPasskey }: { session: Session; hasPasskey: boolean } = $props();
  const task = new Task();
  const server = $derived(session.qwen.server);
  const setup = $state({ url: '', model: '', language: '' });

  async function add(close: () => Promise<void>): Promise<void> {
    if (await task.run(() => session.connection.call('speechServer.add', { ...setup }))) await close();
  }
</script>

<section class="card stack tight">
  <h3>{t.speechServer.title}</h3>
  <p class="small quiet">{t.speechServer.lead}</p>
  {#if server}
    <p class="small"><Exact text={server.url} /></p>
    <div class="row">
      <button
        class="outlined"
        aria-disabled={task.isBusy}
        onclick={() => task.run(() => session.connection.call('speechServer.remove', {}))}
      >
        {t.speechServer.remove}
      </button>
    </div>
    {#if task.problem}<Notice tone="alert">{task.problem}</Notice>{/if}
  {:else if hasPasskey}
    <Unfolding label={t.speechServer.setUp}>
      {#snippet children(close: () => Promise<void>)}
        <TaskForm
          {task}
          action={t.passkeys.continue}
          working={t.passkeys.working}
          onsubmit={() => add(close)}
        >
          <TextField
            label={t.speechServer.address}
            {maxlength}
            placeholder="http://localhost:8000"
            bind:value={setup.url}
          />
          <TextField label={t.provider.model} {maxlength} placeholder="whisper-1" bind:value={setup.model} />
          <TextField
            label={t.speechServer.language}
            maxlength={3}
            placeholder="es"
            bind:value={setup.language}
          />
        </TaskForm>
      {/snippet}
    </Unfolding>
  {:else}<p class="small">{t.speechServer.needsPasskey}</p>{/if}
</section>
