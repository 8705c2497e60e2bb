<script lang="ts">
  import { hasCode } from '@sayso/protocol/errors';
  import { onDestroy } from 'svelte';
  import FileButton from '../components/FileButton.svelte';
  import Notice from '../components/Notice.svelte';
  import Pane from '../components/Pane.svelte';
  import PassphraseField from '../components/PassphraseField.svelte';
  import Progress from '../components/Progress.svelte';
  import TaskForm from '../components/TaskForm.svelte';
  import { explain, t } from '../locales/text.ts';
  import type { Session } from '../state/session.svelte.ts';
  import { Task } from '../state/task.svelte.ts';
  import { importFile } from './import-files.ts';
  import { mergeBackup, type Merged } from './merge.ts';

  const { session }: { session: Session } = $props();
  const importing = new Task();
  const merging = new Task();
  const room = new Task();
  const gone = new AbortController();
  let results = $state<{ name: string; outcome: string }[]>([]);
  let current = $state('');
  let progress = $state(0);
  let needsRoom = $state(false);
  let backup = $state.raw<File>();
  const passphrases = $state({ backup: '', vault: '' });
  let merged = $state.raw<Merged>();

  onDestroy(() => gone.abort());

  function onProgress(fraction: number): void {
    gone.signal.throwIfAborted();
    progress = fraction;
    session.touch();
  }

  async function importAll(files: File[]): Promise<void> {
    results = [];
    for (const file of files) {
      current = file.name;
      onProgress(0);
      const outcome = await importFile(session.connection, file, onProgress).catch((error: unknown) => {
        needsRoom ||= hasCode(error, 'needs_room');
        return explain(error);
      });
      results.push({ name: file.name, outcome });
    }
  }

  async function merge(): Promise<void> {
    const file = backup;
    if (!file) {
      merging.refuse(t.restore.chooseFirst);
      return;
    }
    if (passphrases.backup === '' || passphrases.vault === '') {
      merging.refuse(t.passphrase.missing);
      return;
    }
    merged = undefined;
    await merging.run(
      async () =>
        (merged = await mergeBackup(session.connection, file, passphrases, {
          signal: gone.signal,
          onProgress,
        })),
    );
    needsRoom = hasCode(merging.error, 'needs_room');
  }
</script>

<Pane title={t.importing.title} onback={() => session.desk.openSettings()}>
  {#if needsRoom}
    <Notice tone="caution" title={t.room.title}>
      {room.problem || t.room.body}
      {#snippet actions()}<button
          class="outlined"
          aria-disabled={room.isBusy}
          onclick={async () => (needsRoom = !(await room.run(() => session.makeRoom())))}
        >
          {t.room.action}
        </button>{/snippet}
    </Notice>
  {/if}
  <section class="card stack tight">
    <h3>{t.importing.filesTitle}</h3>
    <p class="small quiet">{t.importing.files}</p>
    <FileButton
      accept=".txt,.md,.markdown,text/plain,text/markdown,audio/*"
      multiple
      isBusy={importing.isBusy}
      onchoose={(files: File[]) => importing.run(() => importAll(files))}
    >
      {t.importing.choose}
    </FileButton>
    {#if importing.isBusy}<Progress label={current} value={progress} />{/if}
    <div role="status">
      {#if results.length > 0}<dl class="pairs small">
          {#each results as { name, outcome }, index (index)}<dt><bdi>{name}</bdi></dt>
            <dd>{outcome}</dd>{/each}
        </dl>{/if}
    </div>
  </section>
  <section class="card stack tight">
    <h3>{t.importing.mergeTitle}</h3>
    <p class="small quiet">{t.importing.merge}</p>
    <TaskForm task={merging} action={t.importing.mergeAction} working={t.importing.merging} onsubmit={merge}>
      <FileButton onchoose={([file]: [File, ...File[]]) => (backup = file)}>
        {backup?.name ?? t.restore.choose}
      </FileButton>
      <PassphraseField label={t.backup.passphrase} bind:value={passphrases.backup} />
      <PassphraseField label={t.importing.itsPassphrase} bind:value={passphrases.vault} />
      {#if merging.isBusy}<Progress label={t.importing.merging} value={progress} />{/if}
    </TaskForm>
    <div role="status">
      {#if merged}<Notice>
          {t.importing.merged(merged.changed, merged.seen - merged.changed)}
          {merged.isWhole ? '' : t.importing.notWhole}
        </Notice>{/if}
    </div>
  </section>
</Pane>
