<script lang="ts">
  import { FIELDS } from '@sayso/notebook/export/entries';
  import type { ExportFacts } from '@sayso/protocol';
  import Check from '../components/Check.svelte';
  import { t } from '../locales/text.ts';
  import type { Handover } from './handover.svelte.ts';

  const FORMATS: ExportFacts['format'][] = ['print', 'csv', 'markdown', 'bundle'];
  const MAX_NAMES_CHARACTERS = 5000;

  const { handover = $bindable() }: { handover: Handover } = $props();
  const id = $props.id();
</script>

<section class="card stack tight">
  <label for={id}>{t.exporting.format}</label>
  <select {id} bind:value={handover.format}>
    {#each FORMATS as format (format)}<option value={format}>{t.exporting.formats[format]}</option>{/each}
  </select>
  <p class="small quiet">{t.exporting.formatsAre[handover.format]}</p>
  {#if handover.format === 'bundle'}
    <Check
      label={t.exporting.seal}
      checked={handover.wantsSeal}
      onchange={(isOn: boolean) => (handover.wantsSeal = isOn)}
    />
    <Check
      label={t.exporting.strip}
      checked={handover.stripsLocations}
      onchange={(isOn: boolean) => (handover.stripsLocations = isOn)}
    />
    <p class="small quiet">{handover.stripsLocations ? t.exporting.stripMeans : t.exporting.keepMeans}</p>
  {/if}
</section>
<section class="card stack tight">
  <h3>{t.exporting.include}</h3>
  <div class="fields small">
    {#each FIELDS as field (field)}
      <Check
        label={t.document.fields[field]}
        checked={handover.fields.has(field)}
        onchange={(isOn: boolean) => (isOn ? handover.fields.add(field) : handover.fields.delete(field))}
      />
    {/each}
  </div>
</section>
<section class="card stack tight">
  <Check
    label={t.exporting.redact}
    checked={handover.isRedacting}
    onchange={(isOn: boolean) => (handover.isRedacting = isOn)}
  />
  {#if handover.isRedacting}
    <label for="{id}-names">{t.exporting.names}</label>
    <textarea
      id="{id}-names"
      class="boxed"
      dir="auto"
      autocomplete="off"
      spellcheck="false"
      maxlength={MAX_NAMES_CHARACTERS}
      bind:value={handover.names}></textarea>
    <p class="small quiet">{t.exporting.redactMeans}</p>
  {/if}
</section>

<style>
  .fields {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(8.5rem, 1fr));
    column-gap: var(--space-2);
  }
</style>
