<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';
  import History from '@lucide/svelte/icons/history';
  import Lock from '@lucide/svelte/icons/lock';
  import MessageCircle from '@lucide/svelte/icons/message-circle';
  import SettingsIcon from '@lucide/svelte/icons/settings';
  import SquarePen from '@lucide/svelte/icons/square-pen';
  import AppIcon from '../components/AppIcon.svelte';
  import { isHosted } from '../host/kind.ts';
  import { t } from '../locales/text.ts';
  import { app } from '../state/app.svelte.ts';
  import { face } from '../state/face.svelte.ts';
  import type { Session } from '../state/session.svelte.ts';

  const { session }: { session: Session } = $props();
  const desk = $derived(session.desk);
</script>

{#snippet opener(name: 'assistant' | 'activity' | 'settings', label: string, Icon: LucideIcon)}
  <button
    class={['icon', { roomy: name === 'assistant' }]}
    aria-label={label}
    title={label}
    disabled={session.isOffline}
    onclick={() => desk.open({ name })}
  >
    <Icon size={20} />
  </button>
{/snippet}

<header>
  <AppIcon size={28} />
  <h1>{face.name}</h1>
  {#if desk.view.name !== 'home'}<button class="plain new" onclick={() => desk.goHome()}>
      <SquarePen size={18} />{t.header.newNote}
    </button>{/if}
  {#if isHosted}
    {@render opener('assistant', t.assistant.title, MessageCircle)}
    {@render opener('activity', t.activity.title, History)}
  {/if}
  {@render opener('settings', t.header.settings, SettingsIcon)}
  <button class="icon" aria-label={t.header.lock} title={t.header.lock} onclick={() => app.lock()}>
    <Lock size={20} />
  </button>
</header>

<style>
  /* Above the shade that a card casts, since Lock must stay in reach. */
  header {
    z-index: 2;
    background: var(--page);
    display: flex;
    align-items: center;
    padding-block: var(--space-2) var(--space-1);
    padding-inline: var(--space-2) calc(var(--hide-width) + var(--space-3));
  }

  h1 {
    flex: 1;
    overflow: hidden;
    font-size: clamp(1.0625rem, 4.6vw, 1.25rem);
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  @media (width < 52rem) {
    .new {
      display: none;
    }
  }

  @media (width >= 52rem) {
    header {
      padding-block-end: var(--space-2);
      border-bottom: 1px solid var(--line);
    }
  }

  /* A phone's header is full, so there it is reached from Settings. */
  @media (width < 28rem) {
    .roomy {
      display: none;
    }
  }
</style>
