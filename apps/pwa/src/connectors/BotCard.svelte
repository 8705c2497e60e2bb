<script lang="ts">
  import type { BotStatus } from '@sayso/protocol';
  import { stringify } from 'smol-toml';
  import Confirm from '../components/Confirm.svelte';
  import Notice from '../components/Notice.svelte';
  import Unfolding from '../components/Unfolding.svelte';
  import { shortMoment } from '../locales/dates.ts';
  import { explain, t } from '../locales/text.ts';
  import type { Session } from '../state/session.svelte.ts';
  import { Task } from '../state/task.svelte.ts';
  import BotFacts from './BotFacts.svelte';
  import BotForm from './BotForm.svelte';
  import { errorFrom } from '@sayso/protocol/failure';

  const { session, status }: { session: Session; status: BotStatus } = $props();
  const task = new Task();
  const bot = $derived(status.bot);
  let isRemoving = $state(false);
  const ask = (call: 'bots.run' | 'bots.pause' | 'bots.remove'): Promise<void> =>
    session.connection.call(call, { name: bot.name });
</script>

<section class="card stack tight">
  <div class="row between">
    <h3>{bot.name}</h3>
    <span class={['badge', status.isApproved ? 'good' : 'caution']}>
      {status.isApproved ? t.on : t.bots.needsApproval}
    </span>
  </div>
  {#if status.nextAt}<p class="small quiet">{t.bots.next(shortMoment(status.nextAt))}</p>{/if}
  <div class="row">
    {#if status.isApproved}
      {#if bot.trigger.type === 'manual' || bot.trigger.type === 'cron'}<button
          class="outlined"
          onclick={() => task.run(() => ask('bots.run'))}
        >
          {t.bots.runNow}
        </button>{/if}
      <button class="plain" onclick={() => task.run(() => ask('bots.pause'))}>{t.panic.disarm}</button>
    {:else}<button
        class="outlined"
        onclick={() => task.run(() => session.connection.call('bots.save', { toml: stringify(bot) }))}
      >
        {t.panic.arm}
      </button>{/if}
    <button class="plain" onclick={() => (isRemoving = true)}>{t.connectors.remove}</button>
  </div>
  {#if task.problem}<Notice tone="alert">{task.problem}</Notice>{/if}
  <details class="small">
    <summary>{t.activity.details}</summary>
    <div class="stack tight">
      <BotFacts {bot} />
      <Unfolding label={t.note.edit}>
        {#snippet children(close: () => Promise<void>)}<BotForm
            {session}
            existing={stringify(bot)}
            onclose={close}
          />{/snippet}
      </Unfolding>
    </div>
  </details>
  <h4 class="small">{t.bots.runs}</h4>
  <div class="stack tight small" aria-live="polite">
    {#each status.runs as { id, at, state, stepsDone, failure, output } (id)}
      <div>
        <p>
          <span class={['badge', { good: state === 'done', caution: state === 'failed' }]}>
            {t.activity.states[state === 'failed' ? 'stopped' : state]}
          </span>
          {shortMoment(at)}
          {#if failure}· {t.bots.step(stepsDone + 1)}: {explain(errorFrom(failure))}{/if}
        </p>
        {#if output}<details>
            <summary>{t.connectors.result}</summary>
            <pre class="result" dir="ltr">{output}</pre>
          </details>{/if}
      </div>
    {:else}<p class="quiet">{t.bots.noRuns}</p>{/each}
  </div>
</section>
{#if isRemoving}<Confirm
    title={t.bots.removeTitle}
    body={t.bots.removeBody}
    action={t.connectors.remove}
    onconfirm={() => ask('bots.remove')}
    onclose={() => (isRemoving = false)}
  />{/if}
