<!-- Every field of an action, apart from who asks. What is not shown here must not be in an action. -->
<script lang="ts">
  import type { Deed, FileFact } from '@sayso/protocol';
  import Notice from '../components/Notice.svelte';
  import { t } from '../locales/text.ts';
  import Disclosure from '../qwen/Disclosure.svelte';
  import Arguments from './Arguments.svelte';
  import Exact from './Exact.svelte';
  import ServerDisclosure from '../qwen/ServerDisclosure.svelte';
  import BotFacts from '../connectors/BotFacts.svelte';
  import EffectFacts from '../connectors/EffectFacts.svelte';
  import PackageFacts from '../connectors/PackageFacts.svelte';
  import { ruleValue } from './rule-value.ts';
  import ModelFacts from '../assistant/ModelFacts.svelte';
  import AgentFacts from '../agents/AgentFacts.svelte';

  const { deed }: { deed: Deed } = $props();
</script>

{#snippet fact(name: string, text: string)}
  <dt>{name}</dt>
  <dd><Exact {text} /></dd>
{/snippet}

{#snippet file({ path, target, sha256 }: FileFact)}
  <dd>
    <Exact text={path} />
    {#if target}<span class="quiet">{t.action.leadsTo}</span> <Exact text={target} />{/if}
    <code class="hash quiet">SHA-256 {sha256}</code>
  </dd>
{/snippet}

{#if deed.kind === 'shell'}<Arguments texts={deed.argv} />{/if}
{#if 'api' in deed}<ModelFacts {deed} />
{:else if deed.kind === 'agent_tool' || deed.kind === 'admit_agent' || deed.kind === 'lease_edits' || deed.kind === 'keep_open'}<AgentFacts
    {deed}
  />
{:else if 'provider' in deed}<Disclosure {deed} />{:else if deed.kind === 'connector'}<EffectFacts {deed} />
{:else if deed.kind === 'install_connector'}<PackageFacts
    facts={deed.facts}
    previous={deed.previous}
    keys={deed.keys}
  />
{:else if 'facts' in deed}<PackageFacts facts={deed.facts} />{#if deed.kind !== 'enable_connector'}<p
      class="small"
    >
      {t.connectors.consequences[deed.kind]}
    </p>{/if}
{:else if deed.kind === 'approve_bot'}<strong><Exact text={deed.bot.name} /></strong><BotFacts
    bot={deed.bot}
  />
  <p class="small">{t.bots.means}</p>
{:else if 'server' in deed}<ServerDisclosure {deed} />{:else}
  <dl class="facts small">
    {#if deed.kind === 'shell'}
      {#if Object.keys(deed.env).length > 0}
        <dt>{t.action.variables}</dt>
        <dd><Arguments texts={Object.entries(deed.env).map(([name, value]) => `${name}=${value}`)} /></dd>
      {/if}
      {@render fact(t.action.folder, deed.folder)}
      <dt>{t.action.program}</dt>
      {@render file(deed.executable)}
      {#if deed.files.length > 0}<dt>{t.action.files}</dt>{/if}
      {#each deed.files as each (each.path)}{@render file(each)}{/each}
      <dt>{t.action.limits}</dt>
      <dd>{t.action.limitsAre(deed.maxSeconds, deed.maxOutputMiB)}</dd>
    {:else if deed.kind === 'policy'}
      {#each deed.changes as { name, from, to } (name)}
        <dt>{t.action.rules[name]}</dt>
        <dd>{t.action.fromTo(ruleValue(from), ruleValue(to))}</dd>
      {/each}
    {:else}
      <dt>{t.passkeys.name}</dt>
      <dd>
        <Exact text={deed.name} />
        <span class="badge">{deed.isSynced ? t.passkeys.synced : t.passkeys.notSynced}</span>
      </dd>
      <dt>{t.passkeys.fingerprint}</dt>
      <dd><code class="hash">{deed.fingerprint}</code></dd>
    {/if}
  </dl>
{/if}
{#if deed.kind === 'remove_passkey' && deed.isLast}<Notice tone="caution">{t.action.lastPasskey}</Notice>{/if}
