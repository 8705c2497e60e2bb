<script lang="ts">
  interface Props {
    label: string;
    checked: boolean;
    /** The box shows `checked` until the caller changes that. */
    onchange: (checked: boolean) => unknown;
  }

  const { label, checked, onchange }: Props = $props();

  async function onChange({ currentTarget }: { currentTarget: HTMLInputElement }): Promise<void> {
    await onchange(currentTarget.checked);
    currentTarget.checked = checked;
  }
</script>

<label><input type="checkbox" {checked} onchange={onChange} />{label}</label>

<style>
  label {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    min-height: 2.25rem;
    font-weight: 400;
  }

  input {
    flex: none;
    width: 1.25rem;
    height: 1.25rem;
    accent-color: var(--accent);
  }
</style>
