<script lang="ts">
  import type { ConnectorDeed } from '@sayso/protocol';
  import { isLoopback } from '@sayso/protocol/loopback';
  import Notice from '../components/Notice.svelte';
  import Arguments from '../gate/Arguments.svelte';
  import AskedBy from '../gate/AskedBy.svelte';
  import Exact from '../gate/Exact.svelte';
  import Prose from '../gate/Prose.svelte';
  import { t } from '../locales/text.ts';
  import ActionName from './ActionName.svelte';

  const { deed }: { deed: ConnectorDeed } = $props();
  const effect = $derived(deed.effect);
</script>

<dl class="facts small">
  {#if effect?.type === 'request' || effect?.type === 'navigate'}
    <dt>{effect.type === 'request' ? t.disclosure.to : t.effects.opens}</dt>
    <dd>
      <bdi dir="ltr">
        {#if effect.type === 'request'}<Exact text={effect.method} />{/if}
        <Exact text={effect.url} />
      </bdi>
      {#if isLoopback(new URL(effect.url))}<span class="badge caution">{t.card.unverified}</span>{/if}
    </dd>
  {/if}
  {#if effect?.type === 'request'}
    {#if effect.body}<dt>{t.disclosure.sent}</dt>
      <dd><Prose text={effect.body} /></dd>{/if}
    {#if Object.keys(effect.headers).length > 0}<dt>{t.effects.headers}</dt>
      <dd><Arguments texts={Object.entries(effect.headers).map((pair) => pair.join(': '))} /></dd>{/if}
    {#if effect.credential}<dt>{t.effects.withKey}</dt>
      <dd>
        <bdi dir="ltr">
          <Exact text={effect.credential.key} /> → <Exact text={effect.credential.header} />
        </bdi>
      </dd>{/if}
  {:else if effect?.type === 'write'}
    <dt>{t.effects.modes[effect.mode]}</dt>
    <dd><Exact text={effect.path} /></dd>
    <dd><Prose text={effect.text} /></dd>
  {:else if effect?.type === 'read'}
    <dt>{t.effects.reads}</dt>
    <dd><Exact text={effect.folder} /></dd>
  {:else if effect?.type === 'read_notes' || effect?.type === 'add_note'}
    <dt>{t.effects[effect.type]}</dt>
    <dd><Prose text={effect.text} /></dd>
  {/if}
  <dt>{t.action.action}</dt>
  <dd><ActionName of={deed} /></dd>
  {#if deed.startedBy && deed.startedBy.kind !== 'app'}<dd><AskedBy asker={deed.startedBy} /></dd>{/if}
  {#if deed.input}<dt>{t.action.input}</dt>
    <dd><Prose text={deed.input} /></dd>{/if}
</dl>
{#if effect?.type === 'request' && effect.mayHoldPrivateData}<p class="small">
    {t.effects.mayHoldPrivateData}
  </p>{/if}
{#if effect?.type === 'write' && effect.mayBeRun}<Notice tone="caution">{t.effects.mayBeRun}</Notice>{/if}
