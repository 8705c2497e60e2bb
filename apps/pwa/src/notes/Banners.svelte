<!-- Troubles with the host or its files, which matter on every view. -->
<script lang="ts">
  import Notice from '../components/Notice.svelte';
  import GateBanners from '../gate/GateBanners.svelte';
  import { t } from '../locales/text.ts';
  import type { Session } from '../state/session.svelte.ts';
  import { Task } from '../state/task.svelte.ts';
  import { isHosted } from '../host/kind.ts';

  const { session }: { session: Session } = $props();
  const task = new Task();
  let hasSeenMending = $state(false);
  let hasSeenReminder = $state(false);
  const undoable = $derived(session.desk.undoable);
  const onlyHere = $derived(isHosted ? 0 : (session.backups?.notesInNoBackup ?? 0));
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
  {#if undoable}
    <div class="undo row between small">
      <span role="status">{task.problem || t.note.deleted}</span>
      <button class="link" onclick={() => task.run(() => session.desk.undo(undoable))}>{t.note.undo}</button>
    </div>
  {:else if onlyHere > 0 && !hasSeenReminder && session.desk.view.name === 'home' && !session.list.picked}
    <div class="undo row between small">
      <span>{t.browserOnly.reminder(onlyHere)} {session.isPersistent ? '' : t.browserOnly.mayEvict}</span>
      <button class="link" onclick={() => session.desk.open({ name: 'safety', page: 'backup' })}>
        {t.browserOnly.backUp}
      </button>
      <button class="link" onclick={() => (hasSeenReminder = true)}>{t.card.later}</button>
    </div>
  {/if}
  {#if !session.isOffline}<GateBanners {session} />{/if}
</div>

<style>
  .undo {
    padding: var(--space-1) var(--space-3);
    border-radius: var(--radius);
    background: var(--accent-wash);
    row-gap: 0;
  }

  .stack:has(:global(*)) {
    max-width: var(--measure);
    margin-inline: auto;
    padding: var(--space-2) var(--space-4);
  }
</style>
