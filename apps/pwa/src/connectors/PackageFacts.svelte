<script lang="ts">
  import type { ConnectorFacts, KeyFacts } from '@sayso/protocol';
  import Exact from '../gate/Exact.svelte';
  import Prose from '../gate/Prose.svelte';
  import { t } from '../locales/text.ts';
  import Abilities from './Abilities.svelte';

  const {
    facts,
    previous,
    keys = [],
  }: { facts: ConnectorFacts; previous?: ConnectorFacts; keys?: readonly KeyFacts[] } = $props();
  const gone = $derived(
    previous?.actions.filter(({ name }) => !facts.actions.some((each) => each.name === name)) ?? [],
  );
</script>

<dl class="facts small">
  <dt>{t.action.connector}</dt>
  <dd>
    <Exact text={facts.name} />
    {#if previous}<Exact text={previous.version} /> →{/if}
    <Exact text={facts.version} />
    {#if previous && previous.sha256 !== facts.sha256}<span class="badge caution">
        {t.connectors.codeChanged}
      </span>{/if}
  </dd>
  {#if facts.builtIn}
    <dd>
      {t.connectors.builtIn}: {t.connectors.templates[facts.builtIn.template].title}. {#if facts.builtIn.target}<Exact
          text={facts.builtIn.target}
        />{/if}
    </dd>
  {/if}
  <dt>{t.connectors.mayDo}</dt>
  <dd><Abilities {facts} {previous} /></dd>
  {#each keys as { key, host, fingerprint } (key)}
    <dd>
      {t.provider.key}
      <Exact text={key} />, <Exact text={host} />, {t.disclosure.key}
      <Exact text={fingerprint} />
    </dd>
  {/each}
  {#if !facts.builtIn}
    <dt>{t.connectors.author}</dt>
    <dd>
      <Exact text={facts.author} /> <span class="badge caution">{t.card.unverified}</span><code
        class="hash"
        dir="ltr"
      >
        {facts.authorKey}
      </code>{t.connectors.compareKey}
    </dd>
  {/if}
</dl>
<details class="small">
  <summary>{facts.builtIn ? t.activity.details : t.connectors.authorSays}</summary>
  <div class="stack tight">
    <Prose text={facts.description} />
    {#each facts.actions as { name, description, isReadOnly } (name)}
      <div>
        <Exact text={name} />
        {#if isReadOnly}<span class="badge">{t.connectors.readsOnly}</span>{/if}
        {#if previous && !previous.actions.some((each) => each.name === name)}<span class="badge caution">
            {t.connectors.isNew}
          </span>{/if}
      </div>
      <Prose text={description} />
    {/each}
    {#each gone as { name } (name)}<div>
        <Exact text={name} /> <span class="badge">{t.connectors.noLonger}</span>
      </div>{/each}
    <code class="hash quiet" dir="ltr">SHA-256 {facts.sha256}<br />Ed25519 {facts.signature}</code>
  </div>
</details>
