<script lang="ts">
  import type { Capability, ConnectorFacts } from '@sayso/protocol';
  import Exact from '../gate/Exact.svelte';
  import { t } from '../locales/text.ts';

  const { facts, previous }: { facts: ConnectorFacts; previous?: ConnectorFacts } = $props();

  const targetOf = (capability: Capability): string =>
    'host' in capability ? capability.host : 'path' in capability ? capability.path : '';
  const isAmong = (capability: Capability, { capabilities }: ConnectorFacts): boolean =>
    capabilities.some((other) => other.type === capability.type && targetOf(other) === targetOf(capability));
  const dropped = $derived(previous?.capabilities.filter((each) => !isAmong(each, facts)) ?? []);
</script>

<ul class="bullets">
  {#each facts.capabilities as capability, index (index)}
    <li>
      {#if previous && !isAmong(capability, previous)}<span class="badge caution">
          {t.connectors.isNew}
        </span>{/if}
      {t.connectors.can[capability.type]}
      {#if targetOf(capability)}<Exact text={targetOf(capability)} />{/if}
    </li>
  {:else}
    <li>{facts.builtIn?.template === 'notes' ? t.connectors.canNotes : t.connectors.canNothing}</li>
  {/each}
  {#each dropped as capability, index (index)}
    <li class="quiet">
      <span class="badge">{t.connectors.noLonger}</span>
      {t.connectors.can[capability.type]}
      {#if targetOf(capability)}<Exact text={targetOf(capability)} />{/if}
    </li>
  {/each}
</ul>
