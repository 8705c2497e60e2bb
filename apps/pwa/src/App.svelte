<script lang="ts">
  import HideButton from './components/HideButton.svelte';
  import Cover from './covers/Cover.svelte';
  import Veil from './covers/Veil.svelte';
  import { t } from './locales/text.ts';
  import Door from './screens/Door.svelte';
  import { app } from './state/app.svelte.ts';
  import { face } from './state/face.svelte.ts';
  import { modals } from './state/modals.svelte.ts';
  import { kept } from './state/kept-gate.svelte.ts';

  const screen = $derived(app.screen);
  const isCoverUp = $derived(screen.name !== 'unlocked' && face.hasCover && app.isCovered);

  void app.start();
</script>

{#if face.isKnown}
  {#if (screen.name === 'unlocked' || (isCoverUp ? kept.open?.approvals.shown : face.hasCover || kept.open)) && modals.open === 0}<HideButton
    />{/if}
  {#if app.wipeProblem}<aside class="problem small">
      <p role="alert">{isCoverUp ? t.panic.partly : app.wipeProblem}</p>
    </aside>{/if}
  {#if screen.name === 'unlocked'}
    <screen.Workspace session={screen.session} />
  {:else}
    {#key app.hides}
      {#if isCoverUp}<Cover onenter={() => (app.isCovered = app.isLyingLow = false)} />{:else}<Door />{/if}
    {/key}
    {#if kept.open}<kept.open.Overlay gate={kept.open} />{/if}
  {/if}
  {#if face.isEphemeral && !isCoverUp && screen.name !== 'confirm_ephemeral'}
    <footer class="strip">{t.ephemeral.strip}</footer>
  {/if}
  {#if !isCoverUp}<Veil />{/if}
{/if}

<style>
  .problem {
    padding: var(--space-3) var(--space-4);
    background: var(--alert-wash);
    overflow-wrap: anywhere;
  }

  .strip {
    position: fixed;
    inset: auto 0 0;
    z-index: 2;
    display: grid;
    height: var(--strip);
    padding-inline: var(--space-2);
    background: var(--caution-wash);
    font-size: 0.8125rem;
    font-weight: 600;
    line-height: 1.15;
    text-align: center;
    place-items: center;
  }

  :global(body:has(.strip)) {
    --strip: 2rem;
  }
</style>
