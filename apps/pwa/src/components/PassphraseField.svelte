<script lang="ts">
  import Eye from '@lucide/svelte/icons/eye';
  import EyeOff from '@lucide/svelte/icons/eye-off';
  import { MAX_PASSPHRASE_CHARACTERS } from '@sayso/protocol/limits';
  import { t } from '../locales/text.ts';

  interface Props {
    label: string;
    value: string;
    isShown?: boolean;
    takesFocus?: boolean;
    describedBy?: string;
  }
  let { label, value = $bindable(), isShown = $bindable(false), takesFocus, describedBy }: Props = $props();
  const id = $props.id();
  const Icon = $derived(isShown ? EyeOff : Eye);

  function focusIfWanted(input: HTMLInputElement): void {
    if (takesFocus) input.focus();
  }
</script>

<div class="field">
  <label for={id}>{label}</label>
  <!-- Some browsers send what they spell-check to a server. -->
  <input
    {id}
    type={isShown ? 'text' : 'password'}
    autocomplete="off"
    autocapitalize="none"
    spellcheck="false"
    maxlength={MAX_PASSPHRASE_CHARACTERS}
    aria-describedby={describedBy}
    bind:value
    {@attach focusIfWanted}
  />
  <button
    type="button"
    class="icon quiet"
    aria-label={t.passphrase.show}
    aria-pressed={isShown}
    onclick={() => (isShown = !isShown)}
  >
    <Icon size={20} />
  </button>
</div>

<style>
  .field {
    position: relative;
    display: grid;
    gap: var(--space-1);
  }

  .field input {
    padding-inline-end: 3rem;
  }

  button {
    position: absolute;
    inset-block-end: 2px;
    inset-inline-end: 2px;
  }
</style>
