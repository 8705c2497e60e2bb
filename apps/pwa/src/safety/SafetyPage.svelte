<script lang="ts">
  import Bullets from '../components/Bullets.svelte';
  import Pane from '../components/Pane.svelte';
  import { t } from '../locales/text.ts';
  import type { SafetyTopic } from '../state/desk.svelte.ts';
  import type { Session } from '../state/session.svelte.ts';
  import BackupSteps from './BackupSteps.svelte';
  import DisguisePicker from './DisguisePicker.svelte';
  import Duress from './Duress.svelte';
  import Ephemeral from './Ephemeral.svelte';
  import Hiding from './Hiding.svelte';
  import Panic from './Panic.svelte';
  import Travel from './Travel.svelte';

  const { session, page }: { session: Session; page: SafetyTopic } = $props();
</script>

<Pane title={t[page].title} onback={() => session.desk.openSettings()}>
  <p>{t[page].lead}</p>
  {#if page === 'hiding'}<Hiding />
  {:else if page === 'disguise'}<section class="card stack"><DisguisePicker /></section>
  {:else if page === 'backup'}<section class="card stack"><BackupSteps {session} /></section>
  {:else if page === 'travel'}<Travel {session} />
  {:else if page === 'duress'}<Duress {session} />
  {:else if page === 'panic'}<Panic {session} />
  {:else}<Ephemeral />{/if}
  {#if page !== 'duress' && page !== 'panic'}<section class="stack tight">
      <Bullets title={t.limitsTitle} items={t[page].limits} />
    </section>{/if}
</Pane>
