<!-- Who gets what, and for how long: every field of an action that concerns the text model. -->
<script lang="ts">
  import type { ModelDeed } from '@sayso/protocol';
  import { isLoopback } from '@sayso/protocol/loopback';
  import Notice from '../components/Notice.svelte';
  import Exact from '../gate/Exact.svelte';
  import Prose from '../gate/Prose.svelte';
  import { t } from '../locales/text.ts';

  const { deed }: { deed: ModelDeed } = $props();
  const words = $derived(t.modelCard);
  const isLocal = $derived(isLoopback(new URL(deed.url)));
  const shared = $derived('shared' in deed ? deed.shared : undefined);
</script>

{#if deed.kind === 'chat_open' && !isLocal}<Notice tone="caution">{words.retention}</Notice>{/if}
{#if shared?.mayHoldInstructions}<Notice tone="caution">{words.mayHoldInstructions}</Notice>{/if}
<dl class="facts small">
  <dt>{t.disclosure.to}</dt>
  <dd><Exact text={deed.url} /></dd>
  {#if isLocal}<dd><span class="badge caution">{t.card.unverified}</span> {words.local}</dd>{/if}
  {#if deed.proxy}<dd>{t.disclosure.proxy} <Exact text={deed.proxy} /></dd>{/if}
  <dt>{t.provider.model}</dt>
  <dd>
    <Exact text={deed.model} /> ({t.assistant.apis[deed.api]}){#if deed.keyFingerprint}, {t.disclosure.key}
      <Exact text={deed.keyFingerprint} />{/if}
  </dd>
  {#if deed.kind === 'chat_open'}
    <dt>{t.action.limits}</dt>
    <dd>{words.limitsAre(deed.minutes, deed.tokens)}</dd>
    <dt>{t.disclosure.sent}</dt>
    <dd>
      {words.sentInChat}
      {#if !deed.proxy && !isLocal}{words.addressSeen}{/if}
    </dd>
    <dt>{words.instructions}</dt>
    <dd lang="en"><Prose text={deed.instructions} /></dd>
    {#if deed.tools.length > 0}<dt>{words.tools}</dt>{/if}
    {#each deed.tools as { name, description, inputSchema } (name)}
      <dd>
        <details>
          <summary><Exact text={name} /></summary><Prose
            text={`${description}\n${JSON.stringify(inputSchema)}`}
          />
        </details>
      </dd>
    {/each}
  {:else if deed.kind !== 'chat_share'}
    <dt>{t.disclosure.sent}</dt>
    <dd>
      {{
        add_model: t.disclosure.sentInSetUp,
        remove_model: words.sentInRemoval,
        chat_call: words.sentInCall,
      }[deed.kind]}
    </dd>
  {/if}
  {#if shared}<dt>{words.sources[shared.source]}</dt>
    <dd><Prose text={shared.text} /></dd>{/if}
</dl>
