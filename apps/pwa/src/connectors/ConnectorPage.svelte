<script lang="ts">
  import type { InstalledConnector, ManageKind } from '@sayso/protocol';
  import Notice from '../components/Notice.svelte';
  import Pane from '../components/Pane.svelte';
  import { t } from '../locales/text.ts';
  import type { Session } from '../state/session.svelte.ts';
  import { Task } from '../state/task.svelte.ts';
  import PackageFacts from './PackageFacts.svelte';
  import RunAction from './RunAction.svelte';

  const {
    session,
    connector,
    onback,
  }: { session: Session; connector: InstalledConnector; onback: () => unknown } = $props();
  const task = new Task();
  const name = $derived(connector.name);
  const manage = (kind: ManageKind): Promise<boolean> =>
    task.run(() => session.connection.call('connectors.manage', { kind, name }));
</script>

<Pane title={name} {onback}>
  {#if connector.isRevoked}<Notice tone="caution">
      {t.connectors.revoked}
    </Notice>{:else if connector.isEnabled}<RunAction {session} {connector} />{/if}
  <section class="card stack tight">
    <PackageFacts facts={connector} />
    {#if task.problem}<Notice tone="alert">{task.problem}</Notice>{/if}
    <div class="row">
      {#if connector.isEnabled}<button
          class="outlined"
          onclick={() => task.run(() => session.connection.call('connectors.disable', { name }))}
        >
          {t.panic.disarm}
        </button>
      {:else if !connector.isRevoked}<button class="outlined" onclick={() => manage('enable_connector')}>
          {t.panic.arm}
        </button>{/if}
      <button class="outlined" onclick={() => manage('remove_connector')}>{t.connectors.remove}</button>
      {#if !connector.builtIn && !connector.isRevoked}<button
          class="plain"
          onclick={() => manage('revoke_author')}
        >
          {t.connectors.revoke}
        </button>{/if}
    </div>
  </section>
</Pane>
