<script lang="ts">
  import type { CallInput, Template } from '@sayso/protocol';
  import Check from '../components/Check.svelte';
  import PassphraseField from '../components/PassphraseField.svelte';
  import Select from '../components/Select.svelte';
  import TaskForm from '../components/TaskForm.svelte';
  import TextField from '../components/TextField.svelte';
  import { t } from '../locales/text.ts';
  import type { Session } from '../state/session.svelte.ts';
  import { Task } from '../state/task.svelte.ts';

  const { session, onclose }: { session: Session; onclose: () => unknown } = $props();
  const task = new Task();
  const setup = $state<CallInput<'connectors.addBuiltIn'>>({
    template: 'ntfy',
    name: '',
    target: '',
    key: '',
    mayWrite: false,
  });
  const words = $derived(t.connectors.templates[setup.template]);
  const takesKey = $derived(['ntfy', 'webhook', 'http'].includes(setup.template));

  async function add(): Promise<void> {
    const typed = { ...setup, key: takesKey ? setup.key : '', target: words.target ? setup.target : '' };
    if (await task.run(() => session.connection.call('connectors.addBuiltIn', typed))) onclose();
  }
</script>

<TaskForm {task} action={t.passkeys.continue} working={t.passkeys.working} onsubmit={add}>
  <Select
    label={t.connectors.kind}
    options={Object.entries(t.connectors.templates).map(
      ([each, { title }]) => [each as Template, title] as const,
    )}
    bind:value={setup.template}
  />
  {#if words.target}<TextField
      label={words.target}
      maxlength={2000}
      placeholder={words.example}
      bind:value={setup.target}
    />{/if}
  {#if setup.template === 'ntfy'}<p class="small quiet">{t.connectors.ntfyIsPublic}</p>{/if}
  {#if setup.template === 'files'}<Check
      label={t.connectors.mayWrite}
      checked={setup.mayWrite}
      onchange={(isOn: boolean) => (setup.mayWrite = isOn)}
    />{/if}
  {#if takesKey}<PassphraseField label={t.connectors.optionalKey} bind:value={setup.key} />{/if}
  <TextField label={t.connectors.name} maxlength={31} placeholder={setup.template} bind:value={setup.name} />
</TaskForm>
