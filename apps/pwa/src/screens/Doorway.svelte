<!-- The frame of every screen that comes before the notes. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import SpeechProgress from '../components/SpeechProgress.svelte';
  import AppIcon from '../components/AppIcon.svelte';

  interface Props {
    title: string;
    lead?: string;
    showsSpeech?: boolean;
    children?: Snippet;
  }
  const { title, lead, showsSpeech, children }: Props = $props();
</script>

<main class="stack">
  <header class="stack tight">
    <AppIcon size={56} />
    <h1>{title}</h1>
    {#if lead}<p class="quiet">{lead}</p>{/if}
  </header>
  {@render children?.()}
  {#if showsSpeech}<div><SpeechProgress /></div>{/if}
</main>

<style>
  main {
    justify-content: center;
    gap: var(--space-5);
    max-width: 26rem;
    min-height: 100dvh;
    margin-inline: auto;
    padding: var(--space-5) var(--space-4) calc(var(--space-5) + var(--strip));
  }

  header {
    align-items: center;
    text-align: center;
  }

  /* The form stays still when the bar goes. */
  div {
    min-height: 2.5rem;
  }

  h1 {
    margin-top: var(--space-1);
    font-size: var(--text-title);
  }
</style>
