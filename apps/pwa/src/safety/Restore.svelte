<script lang="ts">
  import FileButton from '../components/FileButton.svelte';
  import PassphraseField from '../components/PassphraseField.svelte';
  import Progress from '../components/Progress.svelte';
  import TaskForm from '../components/TaskForm.svelte';
  import { t } from '../locales/text.ts';
  import { app } from '../state/app.svelte.ts';
  import { Task } from '../state/task.svelte.ts';

  const task = new Task();
  let file = $state.raw<File>();
  let passphrase = $state('');
  let progress = $state(0);

  async function restore(): Promise<void> {
    const chosen = file;
    progress = 0;
    if (!chosen) task.refuse(t.restore.chooseFirst);
    else if (passphrase === '') task.refuse(t.passphrase.missing);
    else await task.run(() => app.restore(chosen, passphrase, (fraction) => (progress = fraction)));
  }
</script>

<TaskForm {task} action={t.restore.action} working={t.restore.working} onsubmit={restore}>
  <FileButton onchoose={([chosen]: [File, ...File[]]) => (file = chosen)}>
    {file?.name ?? t.restore.choose}
  </FileButton>
  <PassphraseField label={t.backup.passphrase} bind:value={passphrase} />
  {#if task.isBusy}<Progress label={t.restore.working} value={progress} />{/if}
</TaskForm>
