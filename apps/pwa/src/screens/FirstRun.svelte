<script lang="ts">
  import NewPassphrase from '../components/NewPassphrase.svelte';
  import Notice from '../components/Notice.svelte';
  import TaskForm from '../components/TaskForm.svelte';
  import { t } from '../locales/text.ts';
  import { app } from '../state/app.svelte.ts';
  import { problemWith } from '../state/new-passphrase.ts';
  import { Task } from '../state/task.svelte.ts';
  import Doorway from './Doorway.svelte';
  import { face } from '../state/face.svelte.ts';
  import DisguisePicker from '../safety/DisguisePicker.svelte';
  import Restore from '../safety/Restore.svelte';
  import { isHosted } from '../host/kind.ts';
  import LanguagePicker from '../settings/LanguagePicker.svelte';

  const task = new Task();
  let passphrase = $state('');
  let repeated = $state('');
  let isRestoring = $state(false);
  let isChecking = $state(false);

  async function create(): Promise<void> {
    const problem = problemWith(passphrase, repeated);
    if (problem) task.refuse(problem);
    else await task.run(() => app.create(passphrase));
  }
</script>

<Doorway showsSpeech title={t.firstRun.title} lead={t.firstRun.lead}>
  <Notice title={t.firstRun.saferTitle}>{t.firstRun.safer}</Notice>
  <TaskForm {task} action={t.firstRun.create} working={t.firstRun.creating} onsubmit={create}>
    <NewPassphrase label={t.passphrase.label} bind:value={passphrase} bind:repeated />
    <p class="small"><strong>{t.firstRun.noResetTitle}</strong> {t.firstRun.noReset}</p>
  </TaskForm>
  {#if !isHosted}<p class="small quiet">{t.browserOnly.atFirst}</p>{/if}
  {#if face.isEphemeral}<p class="small quiet">{t.ephemeral.passkey}</p>{/if}
  <div>
    <details>
      <summary>{t.disguise.beforeInstalling}</summary>
      <div class="stack"><DisguisePicker /></div>
    </details>
    <details bind:open={isRestoring}>
      <summary>{t.restore.title}</summary>
      {#if isRestoring}<Restore />{/if}
    </details>
    <details bind:open={isChecking}>
      <summary>{t.check.title}</summary>
      {#if isChecking}{#await import('../export/CheckBundle.svelte') then { default: CheckBundle }}<CheckBundle
          />{/await}{/if}
    </details>
  </div>
  <LanguagePicker />
</Doorway>
