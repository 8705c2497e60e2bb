<script lang="ts">
  import LinkRow from '../components/LinkRow.svelte';
  import Notice from '../components/Notice.svelte';
  import Pane from '../components/Pane.svelte';
  import Unfolding from '../components/Unfolding.svelte';
  import { t } from '../locales/text.ts';
  import type { Session } from '../state/session.svelte.ts';
  import AddBuiltIn from './AddBuiltIn.svelte';
  import ConnectorPage from './ConnectorPage.svelte';
  import InstallFromFiles from './InstallFromFiles.svelte';

  const { session }: { session: Session } = $props();
  let openName = $state<string>();
  const installed = $derived(session.connectors.installed);
  const open = $derived(installed.find(({ name }) => name === openName));
</script>

{#if open}
  {#key open.name}<ConnectorPage {session} connector={open} onback={() => (openName = undefined)} />{/key}
{:else}
  <Pane title={t.connectors.title} onback={() => session.desk.openSettings()}>
    <p>{t.connectors.lead}</p>
    {#if session.approvals.settings?.passkeys.length === 0}<Notice tone="caution">
        {t.errors.no_passkey}
      </Notice>{/if}
    <section class="card stack tight">
      <h3>{t.connectors.installed}</h3>
      {#if installed.length === 0}<p class="small quiet">{t.connectors.none}</p>{:else}
        <ul class="bare">
          {#each installed as { name, builtIn, version, isEnabled, isRevoked } (name)}
            <LinkRow
              title={name}
              detail={!isEnabled || isRevoked
                ? t.off
                : builtIn
                  ? t.connectors.templates[builtIn.template].title
                  : version}
              onclick={() => (openName = name)}
            />
          {/each}
        </ul>
      {/if}
      <Unfolding label={t.connectors.add}>
        {#snippet children(close: () => Promise<void>)}<AddBuiltIn {session} onclose={close} />{/snippet}
      </Unfolding>
    </section>
    <section class="card stack tight">
      <h3>{t.connectors.fromSomeone}</h3>
      <InstallFromFiles {session} />
    </section>
  </Pane>
{/if}
