<script lang="ts">
  import Notice from '../components/Notice.svelte';
  import { fullMoment } from '../locales/dates.ts';
  import { t } from '../locales/text.ts';
  import type { Session } from '../state/session.svelte.ts';

  const { session }: { session: Session } = $props();
  const approvals = $derived(session.approvals);
  const clearedAt = $derived(approvals.settings?.clearedAt);
  let isDismissed = $state(false);

  function dismiss(): void {
    isDismissed = true;
    // If this fails, it is only shown once more.
    session.connection.call('passkeys.acknowledge', {}).catch(() => undefined);
  }
</script>

{#if clearedAt !== undefined && !isDismissed}
  <Notice tone="caution" title={t.passkeys.clearedTitle}>
    {t.passkeys.cleared(fullMoment(clearedAt))}
    {#snippet actions()}
      <button class="outlined" onclick={dismiss}>
        {t.dismiss}
      </button>
    {/snippet}
  </Notice>
{/if}
{#if approvals.pending.length > 0 && !approvals.shown}
  <div class="waiting row between small">
    <span role="status">{t.card.waiting(approvals.pending.length)}</span>
    <button class="link" onclick={() => approvals.review()}>{t.card.review}</button>
  </div>
{/if}

<style>
  .waiting {
    padding: var(--space-1) var(--space-3);
    border-radius: var(--radius);
    background: var(--accent-wash);
  }
</style>
