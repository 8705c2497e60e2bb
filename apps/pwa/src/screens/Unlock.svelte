<script lang="ts">
  import Notice from '../components/Notice.svelte';
  import PassphraseField from '../components/PassphraseField.svelte';
  import TaskForm from '../components/TaskForm.svelte';
  import { t } from '../locales/text.ts';
  import { app } from '../state/app.svelte.ts';
  import { Task } from '../state/task.svelte.ts';
  import Doorway from './Doorway.svelte';
  import { face } from '../state/face.svelte.ts';

  const task = new Task();
  let passphrase = $state('');

  async function unlock(): Promise<void> {
    if (passphrase === '') task.refuse(t.passphrase.missing);
    else await task.run(() => app.unlock(passphrase).finally(() => (passphrase = '')));
  }
</script>

<Doorway showsSpeech title={face.name}>
  {#if app.lockNotice}<Notice tone="caution">{app.lockNotice}</Notice>{/if}
  <TaskForm {task} action={t.unlock.action} working={t.unlock.working} onsubmit={unlock}>
    <PassphraseField
      label={t.passphrase.label}
      bind:value={passphrase}
      takesFocus={app.lockNotice === '' && !app.isLyingLow}
    />
  </TaskForm>
</Doorway>
