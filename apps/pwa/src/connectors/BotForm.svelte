<script lang="ts">
  import type { InstalledConnector, Trigger } from '@sayso/protocol';
  import { stringify } from 'smol-toml';
  import { untrack } from 'svelte';
  import Select from '../components/Select.svelte';
  import TaskForm from '../components/TaskForm.svelte';
  import TextField from '../components/TextField.svelte';
  import { t } from '../locales/text.ts';
  import type { Session } from '../state/session.svelte.ts';
  import { Task } from '../state/task.svelte.ts';
  import { fieldsOf, inputOf, type FormField } from './form.ts';
  import InputFields from './InputFields.svelte';
  import { AI_STEP } from '@sayso/protocol/ai-step';

  interface TypedStep {
    /** The connector and the action, with a colon between. */
    choice: string;
    typed: Record<string, string | undefined>;
  }

  const { session, existing, onclose }: { session: Session; existing?: string; onclose: () => unknown } =
    $props();
  const id = $props.id();
  const task = new Task();
  const AI = {
    name: AI_STEP.connector,
    actions: [AI_STEP.action],
    schemas: { [AI_STEP.action.name]: AI_STEP.action.input_schema } as InstalledConnector['schemas'],
  };
  const usable = $derived([...session.connectors.usable, ...(session.chat.settings?.model ? [AI] : [])]);
  const choices = $derived(
    usable.flatMap(({ name, actions }) => actions.map((action) => `${name}: ${action.name}`)),
  );
  const newStep = (): TypedStep => ({ choice: choices[0] ?? '', typed: {} });

  let toml = $state(untrack(() => existing));
  let name = $state('');
  let type = $state<Trigger['type']>('manual');
  const trigger = $state({ schedule: '0 9 * * *', jitter: '', tag: '', path: '' });
  const steps = $state([newStep()]);

  function partsOf({ choice }: TypedStep): { connector: string; action: string; fields: FormField[] } {
    const [connector = '', action = ''] = choice.split(': ');
    return {
      connector,
      action,
      fields: fieldsOf(usable.find((each) => each.name === connector)?.schemas[action]),
    };
  }

  function written(): string {
    const { schedule, jitter, tag, path } = trigger;
    const settings = {
      manual: {},
      cron: { schedule, ...(jitter && { jitter_minutes: Number(jitter) }) },
      note: { tag },
      file: { path },
    };
    const tables = steps.map((step, index) => {
      const { connector, action, fields } = partsOf(step);
      return { name: `step${index + 1}`, connector, action, input: inputOf(fields, step.typed) };
    });
    return stringify({
      name: name.trim().replace(/\s+/g, '-'),
      trigger: { type, ...settings[type] },
      steps: tables,
    });
  }

  async function save(): Promise<void> {
    if (await task.run(() => session.connection.call('bots.save', { toml: toml ?? written() }))) onclose();
  }
</script>

<TaskForm {task} action={t.passkeys.continue} working={t.passkeys.working} onsubmit={save}>
  {#if toml !== undefined}
    <label for={id}>{t.bots.toml}</label>
    <textarea
      {id}
      class="boxed result"
      rows="14"
      dir="ltr"
      autocomplete="off"
      autocapitalize="none"
      spellcheck="false"
      maxlength={70_000}
      bind:value={toml}></textarea>
  {:else}
    <TextField label={t.connectors.name} maxlength={31} placeholder="morning-news" bind:value={name} />
    <Select
      label={t.bots.when}
      options={Object.entries(t.bots.triggers) as [Trigger['type'], string][]}
      bind:value={type}
    />
    {#if type === 'cron'}
      <TextField label={t.bots.schedule} maxlength={100} bind:value={trigger.schedule} />
      <TextField label={t.bots.jitter} maxlength={3} bind:value={trigger.jitter} />
    {:else if type === 'note'}<TextField label={t.filters.tag} maxlength={60} bind:value={trigger.tag} />
    {:else if type === 'file'}<TextField
        label={t.bots.path}
        maxlength={1000}
        bind:value={trigger.path}
      />{/if}
    {#each steps as step, index (step)}
      <Select
        label={t.bots.step(index + 1)}
        options={choices.map((choice) => [choice, choice] as const)}
        bind:value={step.choice}
      />
      <InputFields fields={partsOf(step).fields} bind:typed={step.typed} />
    {/each}
    <p class="small quiet">
      {t.bots.values} <code dir="ltr">{'{{trigger.text}} {{trigger.path}} {{previous}} {{step1.body}}'}</code>
    </p>
    <div class="row">
      <button type="button" class="outlined" onclick={() => steps.push(newStep())}>{t.bots.addStep}</button>
      {#if steps.length > 1}<button type="button" class="plain" onclick={() => steps.pop()}>
          {t.bots.removeStep}
        </button>{/if}
      <button type="button" class="plain" onclick={() => task.run(() => Promise.resolve((toml = written())))}>
        {t.bots.toml}
      </button>
    </div>
  {/if}
</TaskForm>
