<script lang="ts">
  import { hasCode } from '@sayso/protocol/errors';
  import NewPassphrase from '../components/NewPassphrase.svelte';
  import PassphraseField from '../components/PassphraseField.svelte';
  import TaskForm from '../components/TaskForm.svelte';
  import { t } from '../locales/text.ts';
  import type { Session } from '../state/session.svelte.ts';
  import { problemWith } from '../state/new-passphrase.ts';
  import { Task } from '../state/task.svelte.ts';

  const { session, onclose }: { session: Session; onclose: () => unknown } = $props();
  const task = new Task();
  let current = $state('');
  let next = $state('');
  let repeated = $state('');

  async function change(): Promise<void> {
    const problem = current === '' ? t.passphrase.missing : problemWith(next, repeated);
    if (problem) {
      task.refuse(problem);
      return;
    }
    session.partingNotice = t.settings.interrupted;
    const hasChanged = await task.run(() =>
      session.connection.call('vault.changePassphrase', { current, next }),
    );
    const isUncertain = (['unreachable', 'disk_full', 'disk_failed', 'internal'] as const).some((code) =>
      hasCode(task.error, code),
    );
    if (!isUncertain) session.partingNotice = '';
    if (!hasChanged) return;
    session.toast.show(t.settings.changed);
    onclose();
  }
</script>

<TaskForm {task} action={t.settings.change} working={t.settings.changing} onsubmit={change}>
  <PassphraseField label={t.settings.current} bind:value={current} takesFocus />
  <NewPassphrase label={t.settings.next} bind:value={next} bind:repeated />
</TaskForm>
