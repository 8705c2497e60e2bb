<script lang="ts">
  import type { PasskeySummary } from '@sayso/protocol';
  import Notice from '../components/Notice.svelte';
  import Unfolding from '../components/Unfolding.svelte';
  import Exact from '../gate/Exact.svelte';
  import { t } from '../locales/text.ts';
  import type { Session } from '../state/session.svelte.ts';
  import { Task } from '../state/task.svelte.ts';
  import ProviderForm from './ProviderForm.svelte';

  const { session, passkeys }: { session: Session; passkeys: readonly PasskeySummary[] } = $props();
  const task = new Task();
  const provider = $derived(session.qwen.provider);
  let hasWorked = $state(false);
  const protection = $derived.by(() => {
    const sealedTo = provider?.sealedTo;
    if (!sealedTo) return { title: t.provider.byVault, body: t.provider.byVaultMeans };
    const names = passkeys
      .filter(({ fingerprint }) => sealedTo.includes(fingerprint))
      .map(({ name }) => name);
    if (names.length === 0) return { title: t.provider.closed, body: t.provider.closedMeans };
    return { title: t.provider.byPasskey, body: t.provider.byPasskeyMeans(names.join(', ')) };
  });

  async function test(): Promise<void> {
    hasWorked = false;
    hasWorked = await task.run(() => session.connection.call('qwen.test', {}));
  }

  async function remove(): Promise<void> {
    hasWorked = false;
    if (await task.run(() => session.connection.call('qwen.remove', {})))
      session.toast.show(t.provider.removed);
  }

  function forgetTest(): void {
    hasWorked = false;
    task.refuse('');
  }
</script>

<section class="card stack tight">
  <h3>{t.provider.title}</h3>
  <p class="small quiet">{t.provider.lead}</p>
  {#if provider}
    <p class="small">
      {t.disclosure.regions[provider.settings.region]} · <Exact text={provider.settings.model} /><br />
      <Exact text={new URL(provider.settings.url).host} />
    </p>
    <Notice title={protection.title}>{protection.body}</Notice>
    <div class="row">
      <button class="outlined" aria-disabled={task.isBusy} onclick={test}>{t.provider.test}</button>
      <button class="plain" aria-disabled={task.isBusy} onclick={remove}>{t.provider.remove}</button>
    </div>
    {#if task.problem}<Notice tone="alert">{task.problem}</Notice>{/if}
    <p role="status" class={['small', { unseen: !hasWorked }]}>{hasWorked ? t.provider.works : ''}</p>
  {/if}
  {#if passkeys.length === 0}
    <p class="small">{t.provider.needsPasskey}</p>
  {:else}
    <Unfolding label={provider ? t.provider.change : t.provider.setUp}>
      {#snippet children(close: () => Promise<void>)}
        <ProviderForm {session} onclose={() => close().then(forgetTest)} />
      {/snippet}
    </Unfolding>
  {/if}
</section>
