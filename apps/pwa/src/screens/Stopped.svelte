<script lang="ts">
  import { t } from '../locales/text.ts';
  import Doorway from './Doorway.svelte';
</script>

<Doorway title={t.stopped.title} lead={t.stopped.body}>
  <details>
    <summary>{t.stopped.how}</summary>
    <div class="card stack tight">
      <p>{t.stopped.steps}</p>
      <code>{t.stopped.command}</code>
    </div>
  </details>
</Doorway>

<style>
  details {
    text-align: center;
  }
</style>
