<script lang="ts" generics="T extends string">
  interface Props {
    label: string;
    value: T;
    options: readonly (readonly [value: T, text: string])[];
  }

  let { label, value = $bindable(), options }: Props = $props();
  const id = $props.id();
</script>

<div>
  <label for={id}>{label}</label>
  <select {id} bind:value>
    {#each options as [each, text] (each)}<option value={each}>{text}</option>{/each}
  </select>
</div>

<style>
  div {
    display: grid;
    gap: var(--space-1);
  }
</style>
