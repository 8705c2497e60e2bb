<script lang="ts">
  import { chunksOf } from '@sayso/crypto/streams';
  import { kindOfFile } from '@sayso/notebook/export/signs';
  import { BadBundle, verifyBundle, type Verdict } from '@sayso/notebook/export/verify';
  import { onDestroy } from 'svelte';
  import { blobOf } from '../browser/download.ts';
  import FileButton from '../components/FileButton.svelte';
  import Notice from '../components/Notice.svelte';
  import PassphraseField from '../components/PassphraseField.svelte';
  import TaskForm from '../components/TaskForm.svelte';
  import { Explained, t } from '../locales/text.ts';
  import { Task } from '../state/task.svelte.ts';
  import { throughAge } from '../workers/age.ts';

  const task = new Task();
  const gone = new AbortController();
  let sealed = $state.raw<File>();
  let passphrase = $state('');
  let verdict = $state.raw<Verdict>();

  onDestroy(() => gone.abort());

  function check(archive: () => Promise<Blob>): Promise<boolean> {
    return task.run(async () => {
      verdict = await verifyBundle(await archive()).catch((error: unknown) => {
        throw error instanceof BadBundle
          ? new Explained(`${t.check.faults[error.fault]} ${error.path.slice(0, 100)}`)
          : error;
      });
      [sealed, passphrase] = [undefined, ''];
    });
  }

  async function choose([file]: [File, ...File[]]): Promise<void> {
    verdict = undefined;
    task.refuse('');
    sealed = (await kindOfFile(file)) === 'sealed' ? file : undefined;
    if (!sealed) await check(() => Promise.resolve(file));
  }

  async function open(): Promise<void> {
    const file = sealed;
    if (file) await check(() => blobOf(throughAge('open', chunksOf(file.stream()), passphrase, gone.signal)));
  }
</script>

<div class="stack">
  <p class="small">{t.check.lead}</p>
  <FileButton isBusy={task.isBusy} onchoose={choose}>{t.check.choose}</FileButton>
  {#if sealed}
    <TaskForm {task} action={t.check.action} working={t.backup.checking} onsubmit={open}>
      <PassphraseField label={t.check.passphrase} bind:value={passphrase} takesFocus />
    </TaskForm>
  {:else if task.problem}<Notice tone="alert" title={t.check.invalid}>{task.problem}</Notice>{/if}
  <div role="status">
    {#if verdict}<Notice title={t.check.valid}>
        {t.check.signedBy(verdict.fileCount)} <code class="hash" dir="ltr">{verdict.publicKey}</code>
      </Notice>{/if}
  </div>
  <p class="small quiet">{t.check.proves}</p>
</div>
