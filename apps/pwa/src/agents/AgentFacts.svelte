<script lang="ts">
  import type { AgentDeed } from '@sayso/protocol';
  import Exact from '../gate/Exact.svelte';
  import { t } from '../locales/text.ts';

  const { deed }: { deed: AgentDeed } = $props();
  const means = $derived(
    {
      agent_tool: t.agents.toolMeans,
      admit_agent: t.agents.admitMeans,
      lease_edits: t.agents.editsMeans,
      keep_open: t.agents.keepMeans,
    }[deed.kind],
  );
</script>

<dl class="facts small">
  {#if deed.kind === 'agent_tool'}
    <dt>{t.agents.tool}</dt>
    <dd><Exact text={deed.tool} /></dd>
    {#each Object.entries(deed.input) as [name, value] (name)}
      <dt><Exact text={name} /></dt>
      <dd><Exact text={typeof value === 'string' ? value : JSON.stringify(value)} /></dd>
    {/each}
    {#if deed.edits}<dt>{t.agents.edits}</dt>{/if}
    {#each deed.edits ?? [] as path, index (index)}<dd><Exact text={path} /></dd>{/each}
    <dt>{t.action.folder}</dt>
    <dd><Exact text={deed.folder} /></dd>
    <dt>{t.agents.session}</dt>
    <dd class="quiet"><Exact text={[deed.session, deed.callId].filter(Boolean).join(' ')} /></dd>
  {:else if deed.kind === 'admit_agent'}
    <dt>{t.action.limits}</dt>
    <dd>{t.agents.scopes[deed.scope]}</dd>
  {:else}
    {#if deed.kind === 'lease_edits'}<dt>{t.agents.folder}</dt>
      <dd><Exact text={deed.folder} /></dd>{/if}
    <dt>{t.agents.howLong}</dt>
    <dd>{t.agents.minutes(deed.minutes)}</dd>
  {/if}
</dl>
<p class="small">{means}</p>
