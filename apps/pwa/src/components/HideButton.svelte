<!-- Always in the same corner. It acts as the finger lands, and the rest of that press does nothing. -->
<script lang="ts">
  import { t } from '../locales/text.ts';
  import { app } from '../state/app.svelte.ts';

  function onPointerDown(event: PointerEvent): void {
    event.preventDefault();
    app.hide();
  }
</script>

<button class="primary" onpointerdown={onPointerDown} onclick={() => app.hide()}>{t.header.hide}</button>

<style>
  button {
    position: fixed;
    inset-block-start: calc(env(safe-area-inset-top) + var(--space-2));
    inset-inline-end: calc(env(safe-area-inset-right) + var(--space-2));
    z-index: 5;
    width: var(--hide-width);
    padding: 0;
  }
</style>
