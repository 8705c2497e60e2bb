<!-- Programs' requests, over the lock screen or the cover. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import ApprovalCard from '../gate/ApprovalCard.svelte';
  import Beckon from '../gate/Beckon.svelte';
  import { t } from '../locales/text.ts';
  import type { OpenGate } from '../state/kept-gate.svelte.ts';

  const { gate }: { gate: OpenGate } = $props();
  const approvals = $derived(gate.approvals);

  // The rules or the passkeys may have changed while the notes were open.
  onMount(() => void approvals.refresh());
</script>

<Beckon {approvals} />
{#if approvals.pending.length > 0 || gate.toast.message}
  <aside aria-label={t.activity.waitingTitle}>
    {#if approvals.shown}{#key approvals.shown.id}<ApprovalCard {approvals} request={approvals.shown} />{/key}
    {:else if approvals.pending.length > 0}<button class="outlined" onclick={() => approvals.review()}>
        {t.card.waiting(approvals.pending.length)}
      </button>
    {:else}<p class="card small" role="status">{gate.toast.message}</p>{/if}
  </aside>
{/if}

<style>
  aside {
    position: fixed;
    z-index: 1;
    inset: 3.75rem 0 0;
    display: grid;
    place-items: start center;
    pointer-events: none;
  }

  aside > :global(*) {
    pointer-events: auto;
  }
</style>
