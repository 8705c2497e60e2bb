<script lang="ts">
  import type { UsageReport } from '@sayso/protocol';
  import Exact from '../gate/Exact.svelte';
  import { t } from '../locales/text.ts';
  import type { Session } from '../state/session.svelte.ts';

  const { session }: { session: Session } = $props();
  let usage = $state.raw<UsageReport>();

  $effect(() => {
    if (session.approvals.activityVersion >= 0)
      session.connection.call('assistant.usage', {}).then(
        (report) => (usage = report),
        () => undefined,
      );
  });
</script>

{#if usage && usage.calls + usage.blocks > 0}
  <section class="stack tight">
    <h3>{t.assistant.usageTitle}</h3>
    <p class="small quiet">{t.assistant.usage(usage.calls, usage.blocks)}</p>
    {#each Object.entries(usage.tokens) as [who, tokens] (who)}<p class="small">
        <Exact text={who} />
        {t.assistant.spentToday(tokens)}
      </p>{/each}
  </section>
{/if}
