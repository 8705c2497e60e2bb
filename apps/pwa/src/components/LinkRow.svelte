<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';

  const { title, detail, onclick }: { title: string; detail: string; onclick: () => unknown } = $props();
</script>

<li>
  <button {onclick}>
    <span>{title}<span class="small quiet">{detail}</span></span>
    <ChevronRight size={18} class="directional" />
  </button>
</li>

<style>
  li {
    border-top: 1px solid var(--line);
  }

  button {
    justify-content: space-between;
    width: 100%;
    padding: var(--space-2) 0;
    background: none;
    text-align: start;
  }

  span span {
    display: block;
    font-weight: 400;
  }
</style>
