<script lang="ts">
  import Notice from '../components/Notice.svelte';
  import Pane from '../components/Pane.svelte';
  import Unfolding from '../components/Unfolding.svelte';
  import { t } from '../locales/text.ts';
  import type { Session } from '../state/session.svelte.ts';
  import BotCard from './BotCard.svelte';
  import BotForm from './BotForm.svelte';

  const { session }: { session: Session } = $props();
</script>

<Pane title={t.bots.title} onback={() => session.desk.openSettings()}>
  <p>{t.bots.lead}</p>
  <Notice>{t.bots.onlyUnlocked}</Notice>
  {#each session.connectors.bots as status (status.bot.name)}<BotCard {session} {status} />{/each}
  <section class="card stack tight">
    {#if session.connectors.usable.length === 0}<p class="small quiet">{t.bots.needsConnector}</p>{:else}
      <Unfolding label={t.bots.add}>
        {#snippet children(close: () => Promise<void>)}<BotForm {session} onclose={close} />{/snippet}
      </Unfolding>
    {/if}
  </section>
</Pane>
