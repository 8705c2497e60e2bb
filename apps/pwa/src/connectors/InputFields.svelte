<script lang="ts">
  import { t } from '../locales/text.ts';
  import type { FormField } from './form.ts';

  const {
    fields,
    typed = $bindable(),
  }: { fields: readonly FormField[]; typed: Record<string, string | undefined> } = $props();
  const id = $props.id();
</script>

{#each fields as { name, hint, kind, choices, isRequired }, index (name)}
  <div class="field">
    <label for="{id}-{index}"><bdi>{name || t.action.input}</bdi></label>
    {#if choices}
      <select id="{id}-{index}" aria-describedby="{id}-{index}-hint" bind:value={typed[name]}>
        <option value=""></option>{#each choices as choice (choice)}<option>{choice}</option>{/each}
      </select>
    {:else}
      <textarea
        id="{id}-{index}"
        class="boxed"
        rows="1"
        dir="auto"
        autocomplete="off"
        autocapitalize="none"
        spellcheck="false"
        aria-describedby="{id}-{index}-hint"
        bind:value={typed[name]}></textarea>
    {/if}
    <p id="{id}-{index}-hint" class="small quiet">
      {[
        isRequired ? '' : t.connectors.optional,
        choices || kind === 'text' ? '' : t.connectors.kinds[kind],
        hint,
      ]
        .filter(Boolean)
        .join(' ')}
    </p>
  </div>
{/each}

<style>
  .field {
    display: grid;
    gap: var(--space-1);
    overflow-wrap: anywhere;
  }

  .field textarea {
    min-height: 3rem;
    field-sizing: content;
  }
</style>
