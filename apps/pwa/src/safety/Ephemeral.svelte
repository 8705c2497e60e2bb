<script lang="ts">
  import Check from '../components/Check.svelte';
  import Notice from '../components/Notice.svelte';
  import { t } from '../locales/text.ts';
  import { app } from '../state/app.svelte.ts';
  import { face } from '../state/face.svelte.ts';
  import { Task } from '../state/task.svelte.ts';

  const task = new Task();
</script>

<section class="card stack tight">
  {#if face.isEphemeral}<p>{t.ephemeral.isOn}</p>{:else}
    <Check
      label={t.ephemeral.atNextStart}
      checked={face.outward.startsEphemeral}
      onchange={(atNextStart: boolean) => task.run(() => app.change('/safety/ephemeral', { atNextStart }))}
    />
  {/if}
  {#if task.problem}<Notice tone="alert">{task.problem}</Notice>{/if}
</section>
