<!-- Every screen that comes before the notes. -->
<script lang="ts">
  import { onPersonActive } from '../browser/activity.ts';
  import { t } from '../locales/text.ts';
  import { app } from '../state/app.svelte.ts';
  import { face } from '../state/face.svelte.ts';
  import ConfirmEphemeral from './ConfirmEphemeral.svelte';
  import Doorway from './Doorway.svelte';
  import FirstRun from './FirstRun.svelte';
  import Stopped from './Stopped.svelte';
  import Unlock from './Unlock.svelte';

  const LEFT_OPEN_MS = 60_000;

  const screen = $derived(app.screen);

  // A calculator that is found asking for a passphrase is no disguise.
  $effect(() => {
    if (!face.hasCover || screen.name === 'new') return;
    const gone = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const wait = (): void => {
      clearTimeout(timer);
      timer = setTimeout(() => (app.isCovered = true), LEFT_OPEN_MS);
    };
    wait();
    onPersonActive(wait, gone.signal);
    return () => {
      gone.abort();
      clearTimeout(timer);
    };
  });
</script>

{#if screen.name === 'ready'}
  <Unlock />
{:else if screen.name === 'new'}
  <FirstRun />
{:else if screen.name === 'confirm_ephemeral'}
  <ConfirmEphemeral />
{:else if screen.name === 'stopped'}
  <Stopped />
{:else if screen.name === 'needs_link'}
  <Doorway title={t.needsLink.title} lead={t.needsLink.body} />
{:else if screen.name === 'failed'}
  <Doorway title={t.failed.title} lead={screen.problem} />
{:else}
  <Doorway title={face.name} lead={t.loading} />
{/if}
