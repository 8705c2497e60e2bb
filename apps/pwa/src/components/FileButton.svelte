<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    tone?: string;
    accept?: string;
    multiple?: boolean;
    isBusy?: boolean;
    onchoose: (files: [File, ...File[]]) => unknown;
    children: Snippet;
  }

  const { tone = 'outlined', accept, multiple, isBusy = false, onchoose, children }: Props = $props();
  let input = $state<HTMLInputElement>();

  function onChange({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    const [first, ...rest] = currentTarget.files ?? [];
    // So that the same file can be chosen again.
    currentTarget.value = '';
    if (first) onchoose([first, ...rest]);
  }
</script>

<button type="button" class={tone} aria-disabled={isBusy} onclick={() => isBusy || input?.click()}>
  {@render children()}
</button>
<input type="file" hidden {accept} {multiple} bind:this={input} onchange={onChange} />
