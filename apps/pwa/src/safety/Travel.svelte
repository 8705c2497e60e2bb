<script lang="ts">
  import Confirm from '../components/Confirm.svelte';
  import { t } from '../locales/text.ts';
  import { app } from '../state/app.svelte.ts';
  import type { Session } from '../state/session.svelte.ts';
  import BackupSteps from './BackupSteps.svelte';
  import { post } from '../host/post.ts';

  const { session }: { session: Session } = $props();
  let provenId = $state<string>();
  let isConfirming = $state(false);

  function wipe(backup = ''): Promise<void> {
    return app.wipe(() => post('/safety/travel', { backup }, { token: session.token }));
  }
</script>

<section class="card stack">
  <BackupSteps {session} onproven={(id: string) => (provenId = id)} />
  {#if provenId}<button class="danger" onclick={() => (isConfirming = true)}>{t.travel.wipe}</button>{/if}
</section>
{#if isConfirming}
  <Confirm
    title={t.travel.confirmTitle}
    body={t.travel.confirm}
    action={t.travel.wipeNow}
    onconfirm={() => wipe(provenId)}
    onclose={() => (isConfirming = false)}
  />
{/if}
