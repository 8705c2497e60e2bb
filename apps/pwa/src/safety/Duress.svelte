<script lang="ts">
  import { fold } from '@sayso/notebook/search';
  import { MAX_NAME_CHARACTERS, MAX_STARTER_CHARACTERS } from '@sayso/protocol/limits';
  import Bullets from '../components/Bullets.svelte';
  import NewPassphrase from '../components/NewPassphrase.svelte';
  import Notice from '../components/Notice.svelte';
  import PassphraseField from '../components/PassphraseField.svelte';
  import TaskForm from '../components/TaskForm.svelte';
  import TextField from '../components/TextField.svelte';
  import { t } from '../locales/text.ts';
  import { app } from '../state/app.svelte.ts';
  import { problemWith } from '../state/new-passphrase.ts';
  import type { Session } from '../state/session.svelte.ts';
  import { Task } from '../state/task.svelte.ts';
  import BackupSteps from './BackupSteps.svelte';

  const { session }: { session: Session } = $props();
  const id = $props.id();
  const task = new Task();
  let step = $state<'warning' | 'backup' | 'notes' | 'passphrases' | 'done'>('warning');
  let typed = $state('');
  let current = $state('');
  let next = $state('');
  let repeated = $state('');
  // These are never kept as drafts, which would record in this vault that there is another.
  const notes = $state(t.duress.prompts.map(() => ''));

  function confirm(): void {
    const isConfirmed = fold(typed.trim()) === fold(t.duress.word);
    task.refuse(isConfirmed ? '' : t.duress.notConfirmed(t.duress.word));
    if (isConfirmed) step = 'notes';
  }

  async function setUp(): Promise<void> {
    const problem = current === '' ? t.passphrase.missing : problemWith(next, repeated);
    if (problem) task.refuse(problem);
    else if (
      await task.run(() => session.connection.call('vault.setUpOther', { current, next, notes: [...notes] }))
    )
      step = 'done';
  }

  function takeFocus(heading: HTMLElement): void {
    heading.focus();
  }
</script>

{#if step === 'warning'}<section class="stack tight">
    <Bullets title={t.limitsTitle} items={t.duress.limits} />
  </section>{/if}
<section class="card stack">
  {#if step !== 'warning'}{#key step}<h3 tabindex="-1" {@attach takeFocus}>
        {t.duress.steps[step]}
      </h3>{/key}{/if}
  {#if step === 'warning'}
    <Notice tone="caution">{t.duress.destroys}</Notice>
    <button class="outlined" onclick={() => (step = 'backup')}>{t.backup.first}</button>
    <TaskForm {task} action={t.passkeys.continue} onsubmit={confirm}>
      <TextField label={t.duress.orType(t.duress.word)} maxlength={MAX_NAME_CHARACTERS} bind:value={typed} />
    </TaskForm>
  {:else if step === 'backup'}
    <BackupSteps {session} onproven={() => (step = 'notes')} />
  {:else if step === 'notes'}
    <p class="small quiet">{t.duress.ownWords}</p>
    {#each t.duress.prompts as prompt, index (prompt)}
      <div class="stack tight">
        <label for="{id}-{index}">{prompt}</label>
        <textarea
          id="{id}-{index}"
          class="boxed"
          dir="auto"
          autocomplete="off"
          spellcheck="false"
          maxlength={MAX_STARTER_CHARACTERS}
          bind:value={notes[index]}></textarea>
      </div>
    {/each}
    <button class="primary" onclick={() => (step = 'passphrases')}>{t.passkeys.continue}</button>
  {:else if step === 'passphrases'}
    <TaskForm {task} action={t.duress.action} working={t.firstRun.creating} onsubmit={setUp}>
      <PassphraseField label={t.settings.current} bind:value={current} />
      <NewPassphrase label={t.duress.title} bind:value={next} bind:repeated />
      <p class="small">{t.duress.destroys}</p>
    </TaskForm>
  {:else}
    <p>{t.duress.done}</p>
    <button class="primary" onclick={() => app.lock()}>{t.duress.tryIt}</button>
  {/if}
</section>
