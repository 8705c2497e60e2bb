<!-- A view with a way back and a heading, which takes the focus so that a screen reader says where this is. -->
<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import type { Snippet } from 'svelte';
  import { t } from '../locales/text.ts';

  interface Props {
    title: string;
    onback: () => unknown;
    children: Snippet;
    footer?: Snippet;
  }
  const { title, onback, children, footer }: Props = $props();

  function takeFocus(heading: HTMLElement): void {
    heading.focus();
  }
</script>

<div class="pane">
  <div class="top">
    <button class="icon" aria-label={t.back} onclick={onback}>
      <ArrowLeft size={22} class="directional" />
    </button>
    <h2 tabindex="-1" {@attach takeFocus}>{title}</h2>
  </div>
  <div class="body stack">{@render children()}</div>
  {#if footer}<div class="footer row">{@render footer()}</div>{/if}
</div>

<style>
  .pane {
    display: flex;
    flex: 1;
    flex-direction: column;
    width: 100%;
    max-width: var(--measure);
    margin-inline: auto;
  }

  .top {
    display: flex;
    align-items: center;
    gap: var(--space-1);
    padding-block: var(--space-2);
    padding-inline: var(--space-1) var(--space-4);
  }

  .body {
    flex: 1;
    padding: 0 var(--space-4) var(--space-4);
  }

  .footer {
    position: sticky;
    bottom: 0;
    padding: var(--space-3) var(--space-4);
    background: var(--page);
  }
</style>
