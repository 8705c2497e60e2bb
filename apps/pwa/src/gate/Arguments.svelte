<!-- Each argument has a box of its own, so that spaces and quotes cannot fake where one ends. -->
<script lang="ts">
  import Exact from './Exact.svelte';

  const { texts }: { texts: readonly string[] } = $props();
</script>

<ol class="bare" dir="ltr">
  {#each texts as text, index (index)}<li><Exact {text} /></li>{/each}
</ol>

<style>
  ol {
    display: flex;
    flex-wrap: wrap;
    align-items: flex-start;
    gap: var(--space-1);
  }

  li {
    max-width: 100%;
    padding: 2px var(--space-2);
    border: 1px solid var(--edge);
    border-radius: 6px;
    background: var(--sunken);
    color: var(--ink);
    font-weight: 600;
  }
</style>
