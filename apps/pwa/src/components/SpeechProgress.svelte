<script lang="ts">
  import { t } from '../locales/text.ts';
  import { speech } from '../state/speech.svelte.ts';
  import Progress from './Progress.svelte';
</script>

{#if speech.state === 'loading'}
  <Progress label={t.speech.loading} value={speech.progress} />
{:else if speech.state === 'failed'}
  <p class="small quiet" role="status">{t.speech.failed}</p>
{/if}
