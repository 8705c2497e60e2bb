<script lang="ts">
  import { MAX_SETTING_CHARACTERS as maxlength } from '@sayso/protocol/limits';
  import { isLoopback } from '@sayso/protocol/loopback';
  import { untrack } from 'svelte';
  import PassphraseField from '../components/PassphraseField.svelte';
  import TaskForm from '../components/TaskForm.svelte';
  import TextField from '../components/TextField.svelte';
  import { t } from '../locales/text.ts';
  import type { Session } from '../state/session.svelte.ts';
  import { Task } from '../state/task.svelte.ts';

  const { session, onclose }: { session: Session; onclose: () => unknown } = $props();
  const id = $props.id();
  const task = new Task();
  const {
    region = 'singapore',
    workspace = '',
    model = '',
    voice = '',
    proxy = '',
    url,
  } = untrack(() => session.qwen.provider?.settings) ?? {};
  const endpoint = url && isLoopback(new URL(url)) ? url.replace(/\?.*/, '') : '';
  const setup = $state({ region, workspace, model, voice, proxy, endpoint, key: '' });

  async function add(): Promise<void> {
    // A voice belongs to a model's family, and Omni refuses a stranger only after it has had the audio.
    if (setup.model !== model && setup.voice === voice) setup.voice = '';
    if (!(await task.run(() => session.connection.call('qwen.add', { ...setup })))) return;
    session.toast.show(t.provider.added);
    onclose();
  }

  function takeFocus(select: HTMLElement): void {
    select.focus();
  }
</script>

<TaskForm {task} action={t.passkeys.continue} working={t.passkeys.working} onsubmit={add}>
  <div class="stack tight">
    <label for={id}>{t.provider.region}</label>
    <select {id} bind:value={setup.region} {@attach takeFocus}>
      {#each Object.entries(t.disclosure.regions) as [value, name] (value)}<option {value}>
          {name}
        </option>{/each}
    </select>
    <p class="small quiet">{t.disclosure.whereKept[setup.region]}</p>
  </div>
  <PassphraseField label={t.provider.key} bind:value={setup.key} />
  <TextField label={t.provider.workspace} {maxlength} bind:value={setup.workspace} />
  <TextField label={t.provider.model} {maxlength} placeholder={t.provider.usual} bind:value={setup.model} />
  <TextField label={t.provider.voice} {maxlength} placeholder={t.provider.usual} bind:value={setup.voice} />
  <details open={proxy + endpoint !== ''}>
    <summary class="small">{t.provider.advanced}</summary>
    <div class="stack">
      <TextField
        label={t.provider.proxy}
        {maxlength}
        placeholder="socks5://127.0.0.1:9050"
        bind:value={setup.proxy}
      />
      <TextField label={t.provider.endpoint} {maxlength} bind:value={setup.endpoint} />
    </div>
  </details>
</TaskForm>
