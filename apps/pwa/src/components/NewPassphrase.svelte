<script lang="ts">
  import { t } from '../locales/text.ts';
  import PassphraseField from './PassphraseField.svelte';

  let {
    label,
    value = $bindable(),
    repeated = $bindable(),
  }: { label: string; value: string; repeated: string } = $props();
  const feedbackId = $props.id();
  let isShown = $state(false);
  let suggestion = $state('');
  let judge = $state.raw<typeof import('../state/strength.ts')>();
  const strength = $derived(value === '' ? undefined : judge?.strengthOf(value));
  const isSuggested = $derived(value !== '' && value === suggestion);

  // The word lists are large, and the form works without them.
  import('../state/strength.ts').then((loaded) => (judge = loaded)).catch(() => undefined);

  function suggest(): void {
    value = suggestion = judge?.suggestPassphrase() ?? '';
    repeated = '';
    isShown = true;
  }
</script>

<div class="stack tight">
  <PassphraseField {label} describedBy={feedbackId} bind:value bind:isShown />
  <div class="row">
    <div class={['bars', { weak: (strength ?? 0) < 3 }]} aria-hidden="true">
      {#each t.passphrase.strengths, step (step)}<span class={{ lit: step <= (strength ?? -1) }}
        ></span>{/each}
    </div>
    <button type="button" class="link" disabled={!judge} onclick={suggest}>{t.passphrase.suggest}</button>
  </div>
  {#if isSuggested}<p class="card suggestion">{suggestion}</p>{/if}
  <p id={feedbackId} class="small quiet" aria-live="polite">
    {#if isSuggested}{t.passphrase.suggested}
    {:else if strength === undefined}{t.passphrase.hint}
    {:else}{t.passphrase.strengths[strength]}{/if}
  </p>
</div>
<PassphraseField label={t.passphrase.repeat} bind:value={repeated} bind:isShown />

<style>
  .stack {
    gap: var(--space-1);
  }

  .row {
    gap: var(--space-4);
  }

  .bars {
    display: flex;
    flex: 1;
    gap: var(--space-1);
  }

  .bars span {
    flex: 1;
    height: 0.25rem;
    border-radius: 1rem;
    background: var(--line);
  }

  .bars .lit {
    background: var(--accent);
  }

  .weak .lit {
    background: var(--alert);
  }

  .suggestion {
    padding: var(--space-3);
    font-weight: 600;
    word-spacing: 0.2em;
  }
</style>
