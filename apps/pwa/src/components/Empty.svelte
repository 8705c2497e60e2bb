<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';

  const { icon: Icon, title, body }: { icon: LucideIcon; title?: string; body: string } = $props();
</script>

<div class="quiet">
  <Icon size={32} strokeWidth={1.5} />
  {#if title}<strong>{title}</strong>{/if}
  <p class="small">{body}</p>
</div>

<style>
  div {
    display: grid;
    justify-items: center;
    gap: var(--space-1);
    margin: auto;
    padding: var(--space-5) var(--space-4);
    text-align: center;
  }

  strong {
    margin-top: var(--space-1);
    color: var(--ink);
    font-weight: 600;
  }
</style>
