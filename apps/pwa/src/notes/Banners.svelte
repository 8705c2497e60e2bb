<!-- Troubles with the host or its files, which matter on every view. -->
<script lang="ts">
  import Notice from '../components/Notice.svelte';
  import GateBanners from '../gate/GateBanners.svelte';
  import { t } from '../locales/text.ts';
  import type { Session } from '../state/session.svelte.ts';
  import { Task } from '../state/task.svelte.ts';

  const { session }: { session: Session } = $props();
  const task = new Task();
  let hasSeenMending = $state(false);
</script>

{#snippet choice(title: string, body: string, action: string, work: () => Promise<void>)}
  <Notice tone="caution" {title}>
    {task.problem || body}
    {#snippet actions()}
      <button class="outlined" aria-disabled={task.isBusy} onclick={() => task.run(work)}>{action}</button>
    {/snippet}
  </Notice>
{/snippet}

<div class="stack tight">
  {#if session.isOffline}
    <Notice tone="caution" title={t.offline.title}>
      {session.whereabouts.place === 'nowhere' ? t.offline.bodyUnkept : t.offline.body}
    </Notice>
  {:else if session.health?.lostBlocks}
    {@render choice(t.damage.title, t.damage.body, t.damage.action, () => session.acceptLoss())}
  {:else if session.needsRoom}
    {@render choice(t.room.title, t.room.body, t.room.action, () => session.makeRoom())}
  {:else if session.health?.spoiledCopies && !hasSeenMending}
    <Notice tone="caution">
      {t.damage.mended}
      {#snippet actions()}<button class="outlined" onclick={() => (hasSeenMending = true)}>
          {t.dismiss}
        </button>{/snippet}
    </Notice>
  {/if}
  {#if !session.isOffline}<GateBanners {session} />{/if}
</div>

<style>
  div:has(:global(*)) {
    max-width: var(--measure);
    margin-inline: auto;
    padding: var(--space-2) var(--space-4);
  }
</style>
