<script lang="ts">
  import AppIcon from '../components/AppIcon.svelte';
  import { face } from '../state/face.svelte.ts';
  import Calculator from './Calculator.svelte';
  import Files from './Files.svelte';

  const { onenter }: { onenter?: () => void } = $props();
</script>

<div class="cover">
  <header>
    <AppIcon size={28} />
    <h1>{face.name}</h1>
  </header>
  {#if face.outward.profile === 'calculator'}<Calculator {onenter} />
  {:else if face.outward.profile === 'files'}<Files {onenter} />{/if}
</div>

<style>
  .cover {
    display: flex;
    flex-direction: column;
    min-height: 100dvh;
    padding: env(safe-area-inset-top) 0 env(safe-area-inset-bottom);
  }

  header {
    display: flex;
    align-items: center;
    padding: var(--space-2) var(--space-2) var(--space-1);
  }

  h1 {
    font-size: 1.25rem;
  }
</style>
