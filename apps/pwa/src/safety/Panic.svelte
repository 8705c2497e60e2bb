<script lang="ts">
  import { MAX_PANIC_TAPS, MIN_PANIC_TAPS } from '@sayso/protocol/outward';
  import Bullets from '../components/Bullets.svelte';
  import PassphraseField from '../components/PassphraseField.svelte';
  import TapIcon from '../components/TapIcon.svelte';
  import TaskForm from '../components/TaskForm.svelte';
  import { t } from '../locales/text.ts';
  import { app } from '../state/app.svelte.ts';
  import { face } from '../state/face.svelte.ts';
  import type { Session } from '../state/session.svelte.ts';
  import { Task } from '../state/task.svelte.ts';
  import BackupSteps from './BackupSteps.svelte';

  const { session }: { session: Session } = $props();
  const id = $props.id();
  const task = new Task();
  const CHOICES = Array.from(
    { length: MAX_PANIC_TAPS - MIN_PANIC_TAPS + 1 },
    (_, index) => MIN_PANIC_TAPS + index,
  );
  const isArmed = $derived(face.outward.isPanicArmed);
  let count = $derived(face.outward.panicTaps);
  let step = $state<'idle' | 'offer' | 'backup' | 'passphrase'>('idle');
  let practised = $state(0);
  let passphrase = $state('');

  async function save(): Promise<void> {
    const body = { count, armed: !isArmed, passphrase };
    if (passphrase === '') task.refuse(t.passphrase.missing);
    else if (await task.run(() => app.change('/safety/panic_tap_count', body)))
      [step, passphrase] = ['idle', ''];
  }
</script>

<section class="stack tight"><Bullets title={t.panic.limitsTitle} items={t.panic.limits} /></section>
<section class="card stack tight">
  <label for={id}>{t.panic.taps}</label>
  <select {id} disabled={isArmed} bind:value={count} onchange={() => (practised = 0)}>
    {#each CHOICES as choice (choice)}<option value={choice}>{choice}</option>{/each}
  </select>
  <div class="practice">
    <TapIcon size={56} taps={count} label={t.panic.practice} ontap={(taps: number) => (practised = taps)} />
    <p class="small" role="status">
      <strong>{t.panic.practice}</strong><br />
      {practised === 0
        ? t.panic.practiceHint
        : practised === count
          ? t.panic.practised
          : t.panic.soFar(practised, count)}
    </p>
  </div>
</section>
<section class="card stack">
  <p role="status"><strong>{isArmed ? t.panic.isOn(count) : t.panic.isOff}</strong></p>
  {#if step === 'idle'}
    <button class="outlined" onclick={() => (step = isArmed ? 'passphrase' : 'offer')}>
      {isArmed ? t.panic.disarm : t.panic.arm}
    </button>
  {:else if step === 'offer'}
    <p>{t.panic.backUpFirst}</p>
    <button class="primary" onclick={() => (step = 'backup')}>{t.backup.first}</button>
    <button class="plain" onclick={() => (step = 'passphrase')}>{t.panic.skipBackup}</button>
  {:else if step === 'backup'}
    <BackupSteps {session} onproven={() => (step = 'passphrase')} />
  {:else}
    <TaskForm {task} action={isArmed ? t.panic.disarm : t.panic.arm} onsubmit={save}>
      <PassphraseField label={t.passphrase.label} bind:value={passphrase} takesFocus />
    </TaskForm>
  {/if}
</section>

<style>
  .practice {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    min-height: 5rem;
  }
</style>
