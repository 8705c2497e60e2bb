<script lang="ts">
  interface Props {
    label: string;
    value: string;
    maxlength: number;
    placeholder?: string;
    suggestions?: readonly string[];
  }
  let { label, value = $bindable(), maxlength, placeholder, suggestions }: Props = $props();
  const id = $props.id();
</script>

<div>
  <label for={id}>{label}</label>
  <input
    {id}
    autocomplete="off"
    autocapitalize="none"
    spellcheck="false"
    {maxlength}
    {placeholder}
    dir={value ? 'auto' : undefined}
    list={suggestions && `${id}-list`}
    bind:value
  />
  {#if suggestions}<datalist id="{id}-list">
      {#each suggestions as each (each)}<option value={each}></option>{/each}
    </datalist>{/if}
</div>

<style>
  div {
    display: grid;
    gap: var(--space-1);
  }
</style>
