<script lang="ts">
  import Notice from '../components/Notice.svelte';
  import PassphraseField from '../components/PassphraseField.svelte';
  import TaskForm from '../components/TaskForm.svelte';
  import { t } from '../locales/text.ts';
  import type { Session } from '../state/session.svelte.ts';
  import { Task } from '../state/task.svelte.ts';

  const CHOICES = [1, 2, 5, 10, 15, 30, 60];

  const { session }: { session: Session } = $props();
  const id = $props.id();
  const task = new Task();
  let minutes = $derived(session.settings.idleMinutes);
  let passphrase = $state('');
  const isLonger = $derived(minutes > session.settings.idleMinutes);

  async function apply(): Promise<void> {
    if (isLonger && passphrase === '') {
      task.refuse(t.passphrase.missing);
      return;
    }
    const input = { minutes, passphrase: isLonger ? passphrase : undefined };
    passphrase = '';
    if (await task.run(() => session.connection.call('settings.setIdleMinutes', input)))
      session.toast.show(t.settings.applied);
    else if (!isLonger) minutes = session.settings.idleMinutes;
  }
</script>

<section class="card stack tight">
  <h3>{t.settings.lockTitle}</h3>
  <p class="small quiet">{t.settings.lockHint}</p>
  <label for={id}>{t.settings.lockAfter}</label>
  <select {id} bind:value={minutes} onchange={() => (isLonger ? undefined : apply())}>
    {#each CHOICES as choice (choice)}<option value={choice}>{t.settings.minutes(choice)}</option>{/each}
  </select>
  {#if isLonger}
    <TaskForm {task} action={t.settings.apply} onsubmit={apply}>
      <p class="small quiet">{t.settings.longerNeedsPassphrase}</p>
      <PassphraseField label={t.passphrase.label} bind:value={passphrase} />
    </TaskForm>
  {:else if task.problem}
    <Notice tone="alert">{task.problem}</Notice>
  {/if}
</section>
