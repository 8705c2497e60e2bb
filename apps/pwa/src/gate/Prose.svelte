<!-- A message or a note in full, in any script, with whatever would be invisible named. -->
<script lang="ts">
  import { reveal } from '@sayso/policy/visible';
  import { t } from '../locales/text.ts';

  const { text }: { text: string } = $props();
</script>

<!-- prettier-ignore -->
<p dir="auto">{#each reveal(text, 'prose') as piece, index (index)}{#if piece.isStandIn}<mark>{piece.text}</mark>{:else}{piece.text}{/if}{:else}<mark>{t.action.empty}</mark>{/each}</p>

<style>
  p {
    padding: var(--space-2) var(--space-3);
    border: 1px solid var(--edge);
    border-radius: 6px;
    background: var(--sunken);
    color: var(--ink);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }

  mark {
    border: 1px solid var(--alert);
    border-radius: 4px;
    background: var(--alert-wash);
    color: var(--ink);
    font-size: 0.75rem;
  }
</style>
