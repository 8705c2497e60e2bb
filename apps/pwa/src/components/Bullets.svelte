<script lang="ts">
  const { title, items }: { title?: string; items: readonly string[] } = $props();
</script>

{#if title}<h3>{title}</h3>{/if}
<ul class="bullets stack tight small quiet">
  {#each items as item (item)}<li>{item}</li>{/each}
</ul>
