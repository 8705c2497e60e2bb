<script lang="ts">
  import { t } from '../locales/text.ts';
  import { speech } from '../state/speech.svelte.ts';
</script>

{#if speech.state === 'loading'}
  <label class="small quiet">
    {t.speech.loading}
    <progress value={speech.progress}></progress>
  </label>
{:else if speech.state === 'failed'}
  <p class="small quiet" role="status">{t.speech.failed}</p>
{/if}

<style>
  label {
    display: grid;
    gap: var(--space-1);
    font-weight: 400;
  }
</style>
