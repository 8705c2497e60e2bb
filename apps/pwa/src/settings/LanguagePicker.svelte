<script lang="ts">
  import type { Language } from '@sayso/protocol/outward';
  import Notice from '../components/Notice.svelte';
  import { LANGUAGE_NAMES, spoken } from '../locales/spoken.svelte.ts';
  import { t } from '../locales/text.ts';
  import { app } from '../state/app.svelte.ts';
  import { face } from '../state/face.svelte.ts';
  import { Task } from '../state/task.svelte.ts';

  const id = $props.id();
  const task = new Task();
</script>

<div class="stack tight">
  <label for={id}>{t.language.title}</label>
  <select
    {id}
    value={face.outward.language}
    onchange={({ currentTarget }) =>
      task.run(() => app.change('/safety/language', { language: currentTarget.value as Language }))}
  >
    <option value="auto">{t.language.auto}</option>
    {#each Object.entries(LANGUAGE_NAMES) as [code, name] (code)}<option value={code} lang={code}>
        {name}
      </option>{/each}
  </select>
  {#if spoken.language !== 'en'}<p class="small quiet">{t.language.machineTranslated}</p>{/if}
  {#if task.problem}<Notice tone="alert">{task.problem}</Notice>{/if}
</div>
