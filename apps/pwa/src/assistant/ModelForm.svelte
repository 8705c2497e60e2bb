<script lang="ts">
  import type { ModelSetup } from '@sayso/protocol';
  import { MAX_SETTING_CHARACTERS as maxlength } from '@sayso/protocol/limits';
  import PassphraseField from '../components/PassphraseField.svelte';
  import Select from '../components/Select.svelte';
  import TaskForm from '../components/TaskForm.svelte';
  import TextField from '../components/TextField.svelte';
  import { t } from '../locales/text.ts';
  import type { Session } from '../state/session.svelte.ts';
  import { Task } from '../state/task.svelte.ts';

  const ADDRESSES = [
    'http://localhost:11434',
    'http://localhost:8080',
    'https://dashscope-intl.aliyuncs.com/compatible-mode/v1',
  ];

  const { session }: { session: Session } = $props();
  const task = new Task();
  const setup = $state<ModelSetup>({ api: 'openai', endpoint: '', model: '', proxy: '', key: '' });
  const isOpenAi = $derived(setup.api === 'openai');
</script>

<TaskForm
  {task}
  action={t.passkeys.continue}
  working={t.passkeys.working}
  onsubmit={() => task.run(() => session.connection.call('assistant.add', { ...setup }))}
>
  <Select
    label={t.assistant.api}
    options={Object.entries(t.assistant.apis) as [ModelSetup['api'], string][]}
    bind:value={setup.api}
  />
  <TextField
    label={t.assistant.address}
    {maxlength}
    placeholder={isOpenAi ? ADDRESSES[0] : 'https://api.anthropic.com'}
    suggestions={isOpenAi ? ADDRESSES : undefined}
    bind:value={setup.endpoint}
  />
  <TextField label={t.provider.model} {maxlength} bind:value={setup.model} />
  <PassphraseField label={t.assistant.key} bind:value={setup.key} />
  <TextField
    label={t.provider.proxy}
    {maxlength}
    placeholder="socks5://127.0.0.1:9050"
    bind:value={setup.proxy}
  />
</TaskForm>
