<script lang="ts">
  interface Props {
    label: string;
    value: string;
    maxlength: number;
    placeholder?: string;
  }
  let { label, value = $bindable(), maxlength, placeholder }: Props = $props();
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
    bind:value
  />
</div>

<style>
  div {
    display: grid;
    gap: var(--space-1);
  }
</style>
