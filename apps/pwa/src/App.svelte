<script lang="ts">
  import { t } from './locales/text.ts';
  import Doorway from './screens/Doorway.svelte';
  import FirstRun from './screens/FirstRun.svelte';
  import Stopped from './screens/Stopped.svelte';
  import Unlock from './screens/Unlock.svelte';
  import { AppState } from './state/app.svelte.ts';

  const app = new AppState();
  const screen = $derived(app.screen);
  void app.start();
</script>

<svelte:window onhashchange={() => app.start()} />

{#if screen.name === 'unlocked'}
  <screen.Workspace session={screen.session} />
{:else if screen.name === 'ready'}
  <Unlock {app} />
{:else if screen.name === 'new'}
  <FirstRun {app} />
{:else if screen.name === 'stopped'}
  <Stopped />
{:else if screen.name === 'needs_link'}
  <Doorway title={t.needsLink.title} lead={t.needsLink.body} />
{:else if screen.name === 'failed'}
  <Doorway title={t.failed.title} lead={screen.problem} />
{:else}
  <Doorway title={t.appName} lead={t.loading} />
{/if}
