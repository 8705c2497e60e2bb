<script lang="ts">
  import type { Asker } from '@sayso/protocol';
  import { t } from '../locales/text.ts';
  import Exact from './Exact.svelte';

  const { asker }: { asker: Asker } = $props();
</script>

<p class="small quiet">
  {t.card.askers[asker.kind]}
  {#if asker.kind !== 'app'}<q><Exact text={asker.name} /></q>{/if}
  {#if asker.kind === 'local'}<span class="badge caution">{t.card.unverified}</span>{/if}
</p>
