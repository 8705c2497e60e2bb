<script lang="ts">
  import type { Bot } from '@sayso/protocol';
  import Exact from '../gate/Exact.svelte';
  import Prose from '../gate/Prose.svelte';
  import { t } from '../locales/text.ts';
  import ActionName from './ActionName.svelte';

  const { bot }: { bot: Bot } = $props();
  const trigger = $derived(bot.trigger);
</script>

<dl class="facts small">
  <dt>{t.bots.when}</dt>
  <dd>
    {t.bots.triggers[trigger.type]}
    {#if trigger.type === 'cron'}<Exact text={trigger.schedule} />
      {#if trigger.jitter_minutes}{t.bots.jitterIs(trigger.jitter_minutes)}{/if}
    {:else if trigger.type === 'note'}<Exact text={trigger.tag} />
    {:else if trigger.type === 'file'}<Exact text={trigger.path} />{/if}
  </dd>
  {#each bot.steps as step, index (index)}
    <dt>
      {t.bots.step(index + 1)}
      {#if step.name}<Exact text={step.name} />{/if}
    </dt>
    <dd><ActionName of={step} /></dd>
    {#if Object.keys(step.input ?? {}).length > 0}<dd>
        <Prose
          text={Object.entries(step.input ?? {})
            .map(([name, value]) => `${JSON.stringify(name)}: ${JSON.stringify(value)}`)
            .join('\n')}
        />
      </dd>{/if}
  {/each}
</dl>
