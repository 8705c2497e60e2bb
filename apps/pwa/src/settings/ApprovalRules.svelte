<script lang="ts">
  import type { GateSettings, Policy } from '@sayso/protocol';
  import Notice from '../components/Notice.svelte';
  import { t } from '../locales/text.ts';
  import type { Session } from '../state/session.svelte.ts';
  import { Task } from '../state/task.svelte.ts';
  import { ruleValue } from '../gate/rule-value.ts';
  import { NO_TOKEN_LIMIT } from '@sayso/protocol/limits';

  const CHOICES = [
    ['askPassphrase', [false, true]],
    ['approvalSeconds', [30, 60, 120, 300]],
    ['activityDays', [7, 30, 90, 365]],
    ['toolWrites', [false, true]],
    ['dailyTokens', [10_000, 100_000, 1_000_000, NO_TOKEN_LIMIT]],
  ] as const;

  const { session, settings }: { session: Session; settings: GateSettings } = $props();
  const id = $props.id();
  const task = new Task();
  const hasPasskey = $derived(settings.passkeys.length > 0);

  function ask(wanted: Partial<Policy>): Promise<boolean> {
    return task.run(() => session.connection.call('gate.changePolicy', wanted));
  }

  /** The control keeps showing what is in force until the change is approved. */
  function choose(name: keyof Policy, select: HTMLSelectElement): Promise<boolean> {
    const wanted: unknown = JSON.parse(select.value);
    select.value = String(settings.policy[name]);
    return ask({ [name]: wanted });
  }
</script>

{#if hasPasskey || settings.proposed.length > 0 || settings.configProblem}
  <section class="card stack tight">
    <h3>{t.rules.title}</h3>
    <p class="small quiet">{t.rules.lead}</p>
    {#if settings.configProblem}
      <Notice tone="caution" title={t.rules.configProblemTitle}>
        {settings.configProblem}
        {t.rules.stillInForce}
      </Notice>
    {:else if settings.proposed.length > 0}
      <Notice tone="caution" title={t.rules.proposedTitle}>
        {t.rules.proposed}
        {#snippet actions()}
          <button
            class="outlined"
            onclick={() => ask(Object.fromEntries(settings.proposed.map(({ name, to }) => [name, to])))}
          >
            {t.rules.reviewProposal}
          </button>
        {/snippet}
      </Notice>
    {/if}
    {#each CHOICES as [name, values] (name)}
      <div class="rule">
        <label for="{id}-{name}">
          {t.action.rules[name]}
          {#if settings.configured.includes(name)}<span class="small quiet">{t.rules.inConfig}</span>{/if}
        </label>
        <select
          id="{id}-{name}"
          disabled={settings.configured.includes(name) || !hasPasskey}
          value={String(settings.policy[name])}
          onchange={({ currentTarget }) => choose(name, currentTarget)}
        >
          {#each new Set([...values, settings.policy[name]]) as value (value)}
            <option value={String(value)}>{ruleValue(value)}</option>
          {/each}
        </select>
      </div>
    {/each}
    {#if task.problem}<Notice tone="alert">{task.problem}</Notice>{/if}
  </section>
{/if}

<style>
  .rule {
    display: grid;
    grid-template-columns: 1fr 7.5rem;
    align-items: center;
    gap: var(--space-2);
  }

  label {
    display: grid;
    font-weight: 400;
  }
</style>
