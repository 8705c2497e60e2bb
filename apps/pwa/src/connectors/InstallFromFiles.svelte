<script lang="ts">
  import { MAX_WASM_BYTES } from '@sayso/connectors/sandbox/contract';
  import FileButton from '../components/FileButton.svelte';
  import Notice from '../components/Notice.svelte';
  import PassphraseField from '../components/PassphraseField.svelte';
  import TaskForm from '../components/TaskForm.svelte';
  import { Explained, t } from '../locales/text.ts';
  import type { Session } from '../state/session.svelte.ts';
  import { Task } from '../state/task.svelte.ts';

  /** The host has the exact limit, and its message. */
  const MANIFEST_READ_BYTES = 70_000;

  const { session }: { session: Session } = $props();
  const task = new Task();
  let chosen = $state.raw<{ manifest: string; bytes: Uint8Array }>();
  let keys = $state<Record<string, string>>({});

  async function install(): Promise<void> {
    if (chosen) await session.connection.call('connectors.install', { ...chosen, keys: { ...keys } });
    [chosen, keys] = [undefined, {}];
  }

  async function choose(files: File[]): Promise<void> {
    const [manifest, wasm] = ['.toml', '.wasm'].map((ending) =>
      files.find(({ name }) => name.toLowerCase().endsWith(ending)),
    );
    if (!manifest || !wasm || wasm.size > MAX_WASM_BYTES) throw new Explained(t.connectors.chooseBoth);
    chosen = {
      manifest: await manifest.slice(0, MANIFEST_READ_BYTES).text(),
      bytes: new Uint8Array(await wasm.arrayBuffer()),
    };
    const missing = await session.connection.call('connectors.missingKeys', { manifest: chosen.manifest });
    keys = Object.fromEntries(missing.map((name) => [name, '']));
    if (missing.length === 0) await install();
  }
</script>

<p class="small quiet">{t.connectors.chooseBoth}</p>
<div class="row">
  <FileButton
    multiple
    accept=".toml,.wasm"
    isBusy={task.isBusy}
    onchoose={(files: File[]) => task.run(() => choose(files))}
  >
    {t.connectors.install}
  </FileButton>
</div>
{#if Object.keys(keys).length > 0}
  <TaskForm
    {task}
    action={t.passkeys.continue}
    working={t.passkeys.working}
    onsubmit={() => task.run(install)}
  >
    {#each Object.keys(keys) as name (name)}<PassphraseField
        label="{t.provider.key}: {name}"
        bind:value={() => keys[name] ?? '', (value: string) => (keys[name] = value)}
      />{/each}
  </TaskForm>
{:else if task.problem}<Notice tone="alert">{task.problem}</Notice>{/if}
