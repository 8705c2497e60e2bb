<script lang="ts">
  import type { InstalledConnector } from '@sayso/protocol';
  import Select from '../components/Select.svelte';
  import TaskForm from '../components/TaskForm.svelte';
  import { t } from '../locales/text.ts';
  import type { Session } from '../state/session.svelte.ts';
  import { Task } from '../state/task.svelte.ts';
  import { fieldsOf, inputOf } from './form.ts';
  import InputFields from './InputFields.svelte';

  const SHOWN_CHARACTERS = 20_000;

  const { session, connector }: { session: Session; connector: InstalledConnector } = $props();
  const task = new Task();
  let action = $derived(connector.actions[0]?.name ?? '');
  let typed = $state<Record<string, string | undefined>>({});
  let result = $state('');
  const fields = $derived(fieldsOf(connector.schemas[action]));

  async function run(): Promise<void> {
    result = '';
    const { output } = await session.connection.call('connectors.run', {
      name: connector.name,
      action,
      input: JSON.stringify(inputOf(fields, typed)),
    });
    const text = typeof output === 'string' ? output : JSON.stringify(output, undefined, 2);
    result = text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text || '{}';
  }
</script>

<section class="card stack">
  <TaskForm {task} action={t.connectors.run} working={t.connectors.running} onsubmit={() => task.run(run)}>
    <Select
      label={t.action.action}
      options={connector.actions.map(({ name }) => [name, name] as const)}
      bind:value={action}
    />
    <p class="small quiet" dir="auto">{connector.actions.find(({ name }) => name === action)?.description}</p>
    <InputFields {fields} bind:typed />
  </TaskForm>
  <div role="status">
    {#if result}<h3>{t.connectors.result}</h3>
      <pre class="result" dir="ltr">{result}</pre>{/if}
  </div>
</section>
