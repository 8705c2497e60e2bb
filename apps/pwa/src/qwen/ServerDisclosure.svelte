<script lang="ts">
  import type { SpeechServerDeed } from '@sayso/protocol';
  import Exact from '../gate/Exact.svelte';
  import { t } from '../locales/text.ts';

  const { deed }: { deed: SpeechServerDeed } = $props();
</script>

<dl class="facts small">
  <dt>{t.disclosure.to}</dt>
  <dd><Exact text={deed.server.url} /></dd>
  <dd><span class="badge caution">{t.card.unverified}</span> {t.speechServer.unverified}</dd>
  <dt>{t.disclosure.settings}</dt>
  <dd>
    {t.provider.model}
    <Exact text={deed.server.model} />{#if deed.server.language}, {t.language.title}
      <Exact text={deed.server.language} />{/if}
  </dd>
  <dt>{t.disclosure.sent}</dt>
  {#if deed.kind === 'speech_turn'}
    <dd>{t.speechServer.sent} {t.disclosure.notSent}</dd>
    <dt>{t.action.limits}</dt>
    <dd>{t.speechServer.limitsAre(deed.place, deed.maxSpeechSeconds)}</dd>
  {:else}<dd>{t.disclosure.sentInSetUp}</dd>{/if}
</dl>
