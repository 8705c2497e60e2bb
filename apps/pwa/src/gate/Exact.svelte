<!-- Text from another program, with nothing hidden, reordered or cut. -->
<script lang="ts">
  import { reveal } from '@sayso/policy/visible';
  import { t } from '../locales/text.ts';

  const { text }: { text: string } = $props();
</script>

<!-- prettier-ignore -->
<code dir="ltr">{#each reveal(text) as piece, index (index)}{#if piece.isStandIn}<mark>{piece.text}</mark>{#if piece.text === '\\n'}<br />{/if}{:else}{piece.text}{/if}{:else}<mark>{t.action.empty}</mark>{/each}</code>

<style>
  code {
    font-size: var(--text-small);
    font-variant-ligatures: none;
    overflow-wrap: anywhere;
    unicode-bidi: isolate-override;
  }

  mark {
    margin-inline: 1px;
    padding-inline: 2px;
    border: 1px solid var(--alert);
    border-radius: 4px;
    background: var(--alert-wash);
    color: var(--ink);
    font-size: 0.75rem;
  }
</style>
