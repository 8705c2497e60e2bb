<!-- The icon does nothing else, so no ordinary tap lands on it. It looks the same armed or not. -->
<script lang="ts">
  import { iconOf } from '../browser/dress.ts';
  import { app } from '../state/app.svelte.ts';
  import { face } from '../state/face.svelte.ts';
  import TapIcon from './TapIcon.svelte';

  const { size }: { size: number } = $props();
  const taps = $derived(face.outward.panicTaps);
</script>

{#if face.outward.isPanicArmed}
  <TapIcon {size} {taps} label={face.name} ontap={(count: number) => count === taps && app.panic()} />
{:else}
  <span><img src={iconOf(face.outward.profile)} alt="" width={size} height={size} /></span>
{/if}

<style>
  span {
    display: inline-grid;
    flex: none;
    min-width: var(--touch);
    min-height: var(--touch);
    place-items: center;
  }
</style>
