<script lang="ts">
  import { MAX_NAME_CHARACTERS } from '@sayso/protocol/limits';
  import { onDestroy } from 'svelte';
  import { systemName } from '../browser/passkey.ts';
  import PassphraseField from '../components/PassphraseField.svelte';
  import TaskForm from '../components/TaskForm.svelte';
  import TextField from '../components/TextField.svelte';
  import { Explained, t } from '../locales/text.ts';
  import type { Session } from '../state/session.svelte.ts';
  import { Task } from '../state/task.svelte.ts';
  import { face } from '../state/face.svelte.ts';

  const { session, count, onclose }: { session: Session; count: number; onclose: () => unknown } = $props();
  const task = new Task();
  const gone = new AbortController();
  const defaultName = $derived(t.passkeys.defaultName(count + 1));
  let name = $state('');
  let passphrase = $state('');
  let hasBuiltIn = $state(true);

  onDestroy(() => gone.abort());
  Promise.resolve()
    .then(() => PublicKeyCredential.isUserVerifyingPlatformAuthenticatorAvailable())
    .then(
      (isAvailable) => (hasBuiltIn = isAvailable),
      () => (hasBuiltIn = false),
    );

  async function add(): Promise<void> {
    if (count === 0 && passphrase === '') {
      task.refuse(t.passphrase.missing);
      return;
    }
    const typed = count === 0 ? passphrase : undefined;
    if (!(await task.run(() => session.approvals.addPasskey(name.trim() || defaultName, typed, gone.signal))))
      return;
    session.toast.show(t.passkeys.added);
    onclose();
  }

  function takeFocus(heading: HTMLElement): void {
    heading.focus();
    heading.scrollIntoView();
  }
</script>

<TaskForm {task} action={t.passkeys.continue} working={t.passkeys.working} onsubmit={add}>
  <div class="stack tight small">
    <h4 tabindex="-1" {@attach takeFocus}>{t.passkeys.risksTitle}</h4>
    <ul class="bullets stack tight">
      {#each t.passkeys.risks as risk (risk)}<li>{risk}</li>{/each}
      {#if face.isEphemeral}<li>{t.ephemeral.passkey}</li>{/if}
    </ul>
    <details open={!hasBuiltIn || task.error instanceof Explained}>
      <summary>{t.passkeys.whatWorksTitle}</summary>
      <p>{t.passkeys.whatWorks[systemName()]}</p>
    </details>
  </div>
  <TextField
    label={t.passkeys.name}
    maxlength={MAX_NAME_CHARACTERS}
    placeholder={defaultName}
    bind:value={name}
  />
  {#if count === 0}
    <PassphraseField label={t.passphrase.label} bind:value={passphrase} />
  {:else}
    <p class="small quiet">{t.passkeys.thenApprove}</p>
  {/if}
</TaskForm>
