<!-- Asks before something that cannot be undone. The action never has the focus, so Enter is safe. -->
<script lang="ts">
  import { t } from '../locales/text.ts';
  import { Task } from '../state/task.svelte.ts';
  import Notice from './Notice.svelte';
  import PassphraseField from './PassphraseField.svelte';
  import { onMount } from 'svelte';
  import { modals } from '../state/modals.svelte.ts';
  import HideButton from './HideButton.svelte';

  interface Props {
    title: string;
    body: string;
    action: string;
    needsPassphrase?: boolean;
    tone?: 'danger' | 'primary';
    onconfirm: (passphrase: string) => Promise<unknown>;
    onclose: () => void;
  }
  const {
    title,
    body,
    action,
    needsPassphrase = false,
    tone = 'danger',
    onconfirm,
    onclose,
  }: Props = $props();
  const id = $props.id();
  const task = new Task();
  let passphrase = $state('');
  let dialog = $state<HTMLDialogElement>();

  onMount(() => {
    dialog?.showModal();
    modals.open++;
    return () => modals.open--;
  });

  async function confirm(): Promise<void> {
    if (needsPassphrase && passphrase === '') task.refuse(t.passphrase.missing);
    else if (await task.run(() => onconfirm(passphrase))) dialog?.close();
  }
</script>

<dialog class="card" aria-labelledby="{id}-title" aria-describedby="{id}-body" bind:this={dialog} {onclose}>
  <div class="stack">
    <h2 id="{id}-title">{title}</h2>
    <p id="{id}-body" class="quiet">{body}</p>
    {#if needsPassphrase}<PassphraseField label={t.passphrase.label} bind:value={passphrase} />{/if}
    {#if task.problem}<Notice tone="alert">{task.problem}</Notice>{/if}
    <div class="row">
      <button onclick={() => dialog?.close()}>{t.cancel}</button>
      <button class={tone} aria-disabled={task.isBusy} onclick={confirm}>{action}</button>
    </div>
  </div>
  <HideButton />
</dialog>

<style>
  dialog {
    width: min(24rem, 100% - 2 * var(--space-4));
    margin: auto;
    padding: var(--space-5);
    color: inherit;
    box-shadow: var(--shadow);
  }

  dialog::backdrop {
    background: #0008;
  }

  button {
    flex: 1;
  }
</style>
