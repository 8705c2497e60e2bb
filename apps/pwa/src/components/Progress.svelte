<script lang="ts">
  const { label, value }: { label: string; value: number } = $props();
</script>

<label class="small quiet">{label} <progress {value}></progress></label>

<style>
  label {
    display: grid;
    gap: var(--space-1);
    font-weight: 400;
  }
</style>
