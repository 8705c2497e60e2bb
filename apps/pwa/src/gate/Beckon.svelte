<script lang="ts">
  import { beckon } from '../browser/beckon.ts';
  import type { Approvals } from '../state/approvals.svelte.ts';
  import { kept } from '../state/kept-gate.svelte.ts';

  const { approvals }: { approvals: Approvals } = $props();
  // A passkey's own prompt takes the focus, so what the person asked for here does not count.
  const count = $derived(
    approvals.pending.filter(({ action, onlyFor }) => action.asker.kind !== 'app' && !onlyFor).length,
  );

  $effect(() => (count > 0 ? beckon(count, kept.isNotifying) : undefined));
</script>
