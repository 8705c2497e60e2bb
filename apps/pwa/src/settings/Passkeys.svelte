<script lang="ts">
  import type { PasskeySummary } from '@sayso/protocol';
  import { MAX_PASSKEYS } from '@sayso/protocol/limits';
  import Confirm from '../components/Confirm.svelte';
  import Notice from '../components/Notice.svelte';
  import Unfolding from '../components/Unfolding.svelte';
  import { shortMoment } from '../locales/dates.ts';
  import { t } from '../locales/text.ts';
  import type { Session } from '../state/session.svelte.ts';
  import { Task } from '../state/task.svelte.ts';
  import AddPasskey from './AddPasskey.svelte';

  const { session, passkeys }: { session: Session; passkeys: readonly PasskeySummary[] } = $props();
  const removing = new Task();
  let isResetting = $state(false);

  async function remove(fingerprint: string): Promise<void> {
    if (await removing.run(() => session.connection.call('passkeys.remove', { fingerprint })))
      session.toast.show(t.passkeys.removed);
  }
</script>

<section class="card stack tight">
  <h3>{t.passkeys.title}</h3>
  <p class="small quiet">{t.passkeys.lead}</p>
  {#if passkeys.length > 0}
    <ul class="bare stack tight">
      {#each passkeys as { name, fingerprint, isSynced, createdAt, lastUsedAt } (fingerprint)}
        <li class="stack tight">
          <div class="row between">
            <strong dir="auto">{name}</strong>
            <span class={['badge', { caution: isSynced }]}>
              {isSynced ? t.passkeys.synced : t.passkeys.notSynced}
            </span>
          </div>
          <p class="small quiet">
            {t.passkeys.addedOn(shortMoment(createdAt))}<br />
            {lastUsedAt ? t.passkeys.usedOn(shortMoment(lastUsedAt)) : t.passkeys.neverUsed}
          </p>
          <details class="small">
            <summary>{t.passkeys.fingerprint}</summary>
            <code class="hash">{fingerprint}</code>
          </details>
          <div class="row small">
            <button class="outlined" aria-disabled={removing.isBusy} onclick={() => remove(fingerprint)}>
              {t.passkeys.remove}
            </button>
          </div>
        </li>
      {/each}
    </ul>
  {/if}
  {#if removing.problem}<Notice tone="alert">{removing.problem}</Notice>{/if}
  {#if passkeys.length < MAX_PASSKEYS}
    <Unfolding label={t.passkeys.add}>
      {#snippet children(close)}<AddPasskey {session} count={passkeys.length} onclose={close} />{/snippet}
    </Unfolding>
  {/if}
  {#if passkeys.length > 0}
    <div class="row">
      <button class="link" onclick={() => (isResetting = true)}>{t.passkeys.lost}</button>
    </div>
  {/if}
</section>

{#if isResetting}
  <Confirm
    title={t.passkeys.resetTitle}
    body={t.passkeys.resetBody}
    action={t.passkeys.reset}
    needsPassphrase
    onconfirm={(passphrase: string) => session.connection.call('passkeys.reset', { passphrase })}
    onclose={() => (isResetting = false)}
  />
{/if}

<style>
  li {
    padding: var(--space-3);
    border-radius: var(--radius);
    background: var(--page);
    overflow-wrap: anywhere;
  }

  summary {
    padding-block: var(--space-1);
  }
</style>
