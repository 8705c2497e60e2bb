<!-- A button that gives way to a form, and takes the focus back when the form closes. -->
<script lang="ts">
  import { tick, type Snippet } from 'svelte';
  import { t } from '../locales/text.ts';

  const { label, children }: { label: string; children: Snippet<[close: () => Promise<void>]> } = $props();
  let isOpen = $state(false);
  let opener = $state<HTMLElement>();

  async function close(): Promise<void> {
    isOpen = false;
    await tick();
    opener?.focus();
  }
</script>

{#if isOpen}
  {@render children(close)}
  <button class="plain" onclick={close}>{t.cancel}</button>
{:else}
  <div class="row">
    <button class="outlined" bind:this={opener} onclick={() => (isOpen = true)}>{label}</button>
  </div>
{/if}
