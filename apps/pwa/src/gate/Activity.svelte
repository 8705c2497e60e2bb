<script lang="ts">
  import { untrack } from 'svelte';
  import { downloadJson } from '../browser/download.ts';
  import Confirm from '../components/Confirm.svelte';
  import Notice from '../components/Notice.svelte';
  import Pane from '../components/Pane.svelte';
  import { t } from '../locales/text.ts';
  import { History } from '../state/activity.svelte.ts';
  import type { Session } from '../state/session.svelte.ts';
  import ActivityRow from './ActivityRow.svelte';
  import Standing from './Standing.svelte';
  import UsageCounts from '../assistant/UsageCounts.svelte';

  const { session }: { session: Session } = $props();
  const history = $derived(new History(session.connection));
  let receiptId = $state<string>();
  let erasing = $state.raw<{ id?: string }>();

  $effect(() => {
    if (session.approvals.activityVersion >= 0) void untrack(history.refresh);
  });

  async function saveReceipt(id: string, passphrase: string): Promise<void> {
    downloadJson('receipt.json', await session.connection.call('activity.receipt', { id, passphrase }));
  }
</script>

<Pane title={t.activity.title} onback={() => session.desk.goHome()}>
  <Notice>{t.activity.lead}</Notice>
  <Standing {session} /><UsageCounts {session} />
  <section class="stack tight">
    <h3>{t.activity.historyTitle}</h3>
    {#if history.problem}<Notice tone="alert">{history.problem}</Notice>{/if}
    {#if history.page?.isIntact === false}<Notice tone="alert" title={t.activity.brokenTitle}>
        {t.activity.broken}
      </Notice>{/if}
    {#if history.page?.items.length}
      <ul class="bare stack tight">
        {#each history.page.items as item (item.id)}
          <ActivityRow
            {item}
            onreceipt={() => (receiptId = item.id)}
            onerase={() => (erasing = { id: item.id })}
          />
        {/each}
      </ul>
      <div class="row between">
        {#if history.page.hasMore}<button class="outlined" onclick={() => history.showMore()}>
            {t.list.more}
          </button>{/if}
        <button class="plain" onclick={() => (erasing = {})}>{t.activity.eraseAll}</button>
      </div>
    {:else if !history.problem}
      <p class="small quiet">{history.page ? t.activity.empty : t.loading}</p>
    {/if}
  </section>
</Pane>

{#if receiptId}
  <Confirm
    title={t.activity.receiptTitle}
    body={t.activity.receiptBody}
    action={t.activity.download}
    tone="primary"
    needsPassphrase
    onconfirm={(passphrase: string) => saveReceipt(receiptId ?? '', passphrase)}
    onclose={() => (receiptId = undefined)}
  />
{:else if erasing}
  <Confirm
    title={t.activity.eraseTitle}
    body={t.activity.eraseBody}
    action={t.activity.erase}
    onconfirm={() => session.connection.call('activity.erase', { id: erasing?.id })}
    onclose={() => (erasing = undefined)}
  />
{/if}
