<script lang="ts">
  import { onDestroy, untrack } from 'svelte';
  import FileButton from '../components/FileButton.svelte';
  import NewPassphrase from '../components/NewPassphrase.svelte';
  import Notice from '../components/Notice.svelte';
  import PassphraseField from '../components/PassphraseField.svelte';
  import Progress from '../components/Progress.svelte';
  import TaskForm from '../components/TaskForm.svelte';
  import { shortMoment } from '../locales/dates.ts';
  import { t } from '../locales/text.ts';
  import { Backup } from '../state/backup.svelte.ts';
  import { problemWith } from '../state/new-passphrase.ts';
  import type { Session } from '../state/session.svelte.ts';
  import { Task } from '../state/task.svelte.ts';

  const { session, onproven }: { session: Session; onproven?: (id: string) => unknown } = $props();
  const task = new Task();
  const gone = new AbortController();
  const backup = new Backup(
    untrack(() => session),
    gone.signal,
  );
  const status = $derived(session.backups);
  let current = $state('');
  let chosen = $state('');
  let repeated = $state('');

  onDestroy(() => gone.abort());

  async function make(): Promise<void> {
    const problem = current === '' ? t.passphrase.missing : problemWith(chosen, repeated);
    if (problem) task.refuse(problem);
    else if (await task.run(() => backup.make(current, chosen))) current = chosen = repeated = '';
  }

  async function prove([file]: [File, ...File[]]): Promise<void> {
    if (!(await task.run(() => backup.prove(file)))) return;
    await session.recount();
    onproven?.(backup.id);
  }

  function startAgain(): void {
    task.refuse('');
    backup.stage = 'asking';
  }
</script>

{#if status}
  <p class="small">
    <strong>{t.backup.unprotected(status.notesInNoBackup)}</strong><br />
    {status.provenAt === undefined ? t.backup.never : t.backup.last(shortMoment(status.provenAt))}
  </p>
{/if}
{#if backup.stage === 'asking'}
  <TaskForm {task} action={t.backup.make} working={t.backup.making} onsubmit={make}>
    <PassphraseField label={t.passphrase.label} bind:value={current} />
    <NewPassphrase label={t.backup.passphrase} bind:value={chosen} bind:repeated />
    {#if task.isBusy}<Progress label={t.backup.making} value={backup.progress} />{/if}
  </TaskForm>
{:else if backup.stage === 'saved'}
  <p role="status">{t.backup.nowCheck}</p>
  {#if task.isBusy}<Progress label={t.backup.checking} value={backup.progress} />{/if}
  {#if task.problem}<Notice tone="alert">{task.problem}</Notice>{/if}
  <FileButton tone="primary" isBusy={task.isBusy} onchoose={prove}>{t.backup.check}</FileButton>
  <button class="plain" disabled={task.isBusy} onclick={startAgain}>{t.backup.again}</button>
{:else}
  <div role="status"><Notice title={t.backup.provenTitle}>{t.backup.proven}</Notice></div>
{/if}
