<script lang="ts">
  import Pane from '../components/Pane.svelte';
  import { t } from '../locales/text.ts';
  import type { Session } from '../state/session.svelte.ts';
  import AutoLock from './AutoLock.svelte';
  import ChangePassphrase from './ChangePassphrase.svelte';

  const { session }: { session: Session } = $props();
</script>

<Pane title={t.settings.title} onback={() => session.desk.goHome()}>
  <AutoLock {session} />
  <ChangePassphrase {session} />
  <section class="card stack tight">
    <h3>{t.settings.aboutTitle}</h3>
    <ul class="stack tight small quiet">
      {#each t.settings.about as fact (fact)}<li>{fact}</li>{/each}
    </ul>
  </section>
</Pane>

<style>
  ul {
    padding-inline-start: var(--space-4);
  }
</style>
