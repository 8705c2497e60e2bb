<script lang="ts">
  import Notice from '../components/Notice.svelte';
  import { t } from '../locales/text.ts';
  import { app } from '../state/app.svelte.ts';
  import { Task } from '../state/task.svelte.ts';
  import Doorway from './Doorway.svelte';

  const task = new Task();
  const choose = (isWanted: boolean): Promise<boolean> =>
    task.run(() => app.change('/safety/ephemeral/confirm', { isWanted }));
</script>

<Doorway title={t.ephemeral.confirmTitle} lead={t.ephemeral.confirm}>
  {#if task.problem}<Notice tone="alert">{task.problem}</Notice>{/if}
  <div class="stack tight">
    <button class="primary" onclick={() => choose(false)}>{t.ephemeral.usual}</button>
    <button class="outlined" onclick={() => choose(true)}>{t.ephemeral.keepNothing}</button>
  </div>
</Doorway>
