<script lang="ts">
  import type { ActivityItem, Deed, Throttle } from '@sayso/protocol';
  import { shortMoment } from '../locales/dates.ts';
  import { t } from '../locales/text.ts';
  import { stateOf } from '../state/activity.svelte.ts';
  import ActionFacts from './ActionFacts.svelte';
  import Arguments from './Arguments.svelte';
  import AskedBy from './AskedBy.svelte';

  const { item, onreceipt, onerase }: { item: ActivityItem; onreceipt?: () => void; onerase?: () => void } =
    $props();
  let isOpen = $state(false);
  const outcome = $derived(stateOf(item));
  const reason = $derived(item.reason && t.activity.reasons[item.reason]);
  const counts = $derived(Object.entries(item.counts ?? {}) as [Throttle, number][]);
  const deed = $derived.by((): Deed | undefined => {
    if (item.passkey) return { kind: 'add_passkey', ...item.passkey };
    return item.changes ? { kind: 'policy', changes: item.changes } : item.action;
  });
  const address = $derived(
    deed && ('url' in deed ? deed.url : 'server' in deed ? deed.server.url : undefined),
  );
  const title = $derived(
    t.activity.events[item.event] ?? (item.kind ? t.activity.deeds[item.kind] : t.activity.request),
  );
</script>

<li class="card stack tight">
  <div class="row between">
    <strong>{title}</strong>
    {#if outcome}
      <span
        class={[
          'badge',
          {
            good: outcome === 'ran' || outcome === 'done',
            caution: outcome === 'stopped' || outcome === 'unknown',
          },
        ]}
      >
        {t.activity.states[outcome]}
      </span>
    {/if}
  </div>
  {#if deed?.kind === 'shell' && !isOpen}<Arguments texts={deed.argv} />{/if}
  {#if deed?.kind === 'connector' && !isOpen}<div class="small">
      <Arguments
        texts={[
          deed.connector,
          deed.action,
          ...(deed.effect && 'url' in deed.effect ? [new URL(deed.effect.url).host] : []),
        ]}
      />
    </div>{/if}
  {#if deed?.kind === 'agent_tool' && !isOpen}<div class="small">
      <Arguments texts={[item.action?.asker.name ?? '', deed.tool]} />
    </div>{/if}
  {#if item.attempt}
    <AskedBy asker={item.attempt.asker} />
    {#if item.attempt.words}<Arguments texts={item.attempt.words} />{/if}
  {/if}
  {#each counts as [throttle, count] (throttle)}<p class="small">
      {t.activity.turnedAway(count, throttle)}
    </p>{/each}
  <p class="small quiet">
    {shortMoment(item.at)}.
    {#if reason}{t.activity.because(reason)}{/if}
    {#if item.exitCode !== undefined}{t.activity.exitCode(item.exitCode)}{/if}
    {#if item.sentSeconds !== undefined}{t.activity.sent(
        item.sentSeconds,
        address && new URL(address).host,
      )}{/if}
    {#if item.tokens}{t.assistant.spent(item.tokens)}{/if}
    {#if item.exported}{t.exporting.recorded(
        item.exported.count,
        t.exporting.formats[item.exported.format],
        item.exported.isEncrypted,
      )}{/if}
    {#if item.isErased}{t.activity.erased}.{/if}
  </p>
  {#if deed}
    <details bind:open={isOpen}>
      <summary class="small">{t.activity.details}</summary>
      {#if isOpen}
        <div class="stack tight">
          {#if item.action}<AskedBy asker={item.action.asker} />{/if}
          <ActionFacts {deed} />
          <div class="row small">
            {#if item.hasReceipt && onreceipt}<button class="outlined" onclick={onreceipt}>
                {t.activity.receipt}
              </button>{/if}
            {#if onerase}<button class="plain" onclick={onerase}>{t.activity.erase}</button>{/if}
          </div>
        </div>
      {/if}
    </details>
  {/if}
</li>

<style>
  summary {
    padding-block: var(--space-1);
  }
</style>
