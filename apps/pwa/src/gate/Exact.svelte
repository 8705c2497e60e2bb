<!-- Text from another program, with nothing hidden, reordered or cut. -->
<script lang="ts">
  import { reveal } from '@sayso/policy/visible';
  import { t } from '../locales/text.ts';

  const { text }: { text: string } = $props();
</script>

<!-- prettier-ignore -->
<code dir="ltr">{#each reveal(text) as piece, index (index)}{#if piece.isStandIn}<mark>{piece.text}</mark>{#if piece.text === '\\n'}<br />{/if}{:else}{#each piece.text.split(/( )/) as part, at (at)}{#if part === ' '}<span>{part}</span>{:else}{part}{/if}{/each}{/if}{:else}<mark>{t.action.empty}</mark>{/each}</code>

<style>
  code {
    font-size: var(--text-small);
    font-variant-ligatures: none;
    overflow-wrap: anywhere;
    unicode-bidi: isolate-override;
  }

  /* A dot in each space, which would otherwise vanish where a line wraps. */
  span {
    background: radial-gradient(circle, var(--quiet) 1.25px, transparent 1.75px);
    white-space: break-spaces;
    forced-color-adjust: none;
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
