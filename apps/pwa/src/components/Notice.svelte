<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import Info from '@lucide/svelte/icons/info';
  import type { Snippet } from 'svelte';

  interface Props {
    tone?: 'calm' | 'caution' | 'alert';
    title?: string;
    children: Snippet;
    actions?: Snippet;
  }
  const { tone = 'calm', title, children, actions }: Props = $props();
  const Icon = $derived(tone === 'calm' ? Info : CircleAlert);
</script>

<div class="notice small {tone}" role={tone === 'calm' ? undefined : 'alert'}>
  <Icon size={20} />
  <div class="stack tight">
    <p>
      {#if title}<strong>{title}</strong>{/if}
      {@render children()}
    </p>
    {#if actions}<div class="row">{@render actions()}</div>{/if}
  </div>
</div>

<style>
  .notice {
    display: flex;
    gap: var(--space-3);
    padding: var(--space-3);
    border-radius: var(--radius);
    background: var(--accent-wash);
    overflow-wrap: anywhere;
  }

  .caution {
    background: var(--caution-wash);
  }

  .alert {
    background: var(--alert-wash);
  }

  strong {
    display: block;
  }
</style>
