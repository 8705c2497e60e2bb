<!-- Who gets what, where, and for how long: every field of an action that concerns a provider. -->
<script lang="ts">
  import type { ProviderDeed } from '@sayso/protocol';
  import { isLoopback } from '@sayso/protocol/loopback';
  import Notice from '../components/Notice.svelte';
  import Exact from '../gate/Exact.svelte';
  import { t } from '../locales/text.ts';

  const { deed }: { deed: ProviderDeed } = $props();
  const words = $derived(t.disclosure);
  const isLocal = $derived(isLoopback(new URL(deed.url)));
  const isSending = $derived(deed.kind === 'qwen_turn' || deed.kind === 'qwen_test');
</script>

{#if deed.kind === 'qwen_turn'}<Notice tone="caution">{words.retention}</Notice>{/if}
<dl class="facts small">
  <dt>{words.to}</dt>
  <dd>{words.company}, {words.regions[deed.region]}. {words.whereKept[deed.region]}</dd>
  <dd><Exact text={deed.url} /></dd>
  {#if isLocal}<dd><span class="badge caution">{t.card.unverified}</span> {words.local}</dd>{/if}
  {#if deed.proxy}<dd>{words.proxy} <Exact text={deed.proxy} /></dd>{/if}
  <dt>{words.settings}</dt>
  <dd>
    {t.provider.model}
    <Exact text={deed.model} />, {words.voice}
    <Exact text={deed.voice} />,
    {#if deed.workspace}{words.workspace} <Exact text={deed.workspace} />,{/if}
    {words.key}
    <Exact text={deed.keyFingerprint} />
  </dd>
  <dt>{words.sent}</dt>
  {#if isSending}
    <dd>
      {deed.kind === 'qwen_turn' ? words.sentInTurn : words.sentInTest}
      {#if !deed.proxy && !isLocal}{words.addressSeen}{/if}
      {words.notSent}
    </dd>
  {:else}
    <dd>{deed.kind === 'add_provider' ? words.sentInSetUp : words.sentInRemoval}</dd>
  {/if}
  {#if deed.kind === 'qwen_turn'}
    <dt>{t.action.limits}</dt>
    <dd>{words.limitsAre(deed.place, deed.maxSpeechSeconds, deed.maxAnswerSeconds, deed.maxSeconds)}</dd>
  {/if}
</dl>
