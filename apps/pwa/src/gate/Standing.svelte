<!-- What is in force now: requests that wait, and leases. -->
<script lang="ts">
  import Notice from '../components/Notice.svelte';
  import { shortMoment } from '../locales/dates.ts';
  import { t } from '../locales/text.ts';
  import type { Session } from '../state/session.svelte.ts';
  import { Task } from '../state/task.svelte.ts';
  import Arguments from './Arguments.svelte';
  import Countdown from './Countdown.svelte';
  import Exact from './Exact.svelte';

  const { session }: { session: Session } = $props();
  const approvals = $derived(session.approvals);
  const task = new Task();
</script>

{#if approvals.pending.length > 0}
  <section class="stack tight">
    <h3>{t.activity.waitingTitle}</h3>
    <ul class="bare stack tight">
      {#each approvals.pending as request (request.id)}
        <li class="card stack tight">
          <div class="row between">
            <strong>{t.activity.deeds[request.action.kind]}</strong>
            <Countdown until={request.expiresAt} />
          </div>
          {#if request.action.kind === 'shell'}<Arguments texts={request.action.argv} />{/if}
          <button class="outlined" onclick={() => approvals.review(request)}>{t.card.review}</button>
        </li>
      {/each}
    </ul>
  </section>
{/if}

<section class="stack tight">
  <h3>{t.activity.leasesTitle}</h3>
  {#if task.problem}<Notice tone="alert">{task.problem}</Notice>{/if}
  {#each approvals.leases as { id, kind, holder, subject, expiresAt, usesLeft } (id)}
    <div class="card row between">
      <div>
        <p>
          {#if kind !== 'edits'}<Exact text={holder} /> ·
          {/if}<Exact text={subject} />
        </p>
        <p class="small quiet">
          {{ connector: t.activity.leaseLeft, chat: t.activity.chatLeft, edits: t.activity.editsLeft }[kind](
            shortMoment(expiresAt),
            usesLeft,
          )}
        </p>
      </div>
      <button
        class="outlined"
        onclick={() => task.run(() => session.connection.call('gate.revokeLease', { id }))}
      >
        {t.activity.revoke}
      </button>
    </div>
  {:else}
    <p class="small quiet">{t.activity.noLeases}</p>
  {/each}
</section>
