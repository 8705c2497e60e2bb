<script lang="ts">
  import { t } from '../locales/text.ts';

  const { until }: { until: number } = $props();
  let now = $state(Date.now());

  $effect(() => {
    const timer = setInterval(() => (now = Date.now()), 250);
    return () => clearInterval(timer);
  });
</script>

<span role="timer" class="small quiet">
  {t.card.secondsLeft(Math.max(0, Math.ceil((until - now) / 1000)))}
</span>

<style>
  span {
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
</style>
