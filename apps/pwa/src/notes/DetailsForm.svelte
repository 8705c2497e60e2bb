<script lang="ts">
  import type { Labels } from '@sayso/protocol';
  import { MAX_FIELD_CHARACTERS, MAX_NAME_CHARACTERS, MAX_TAGS } from '@sayso/protocol/limits';
  import { untrack } from 'svelte';
  import { validDate } from '../browser/dates.ts';
  import TextField from '../components/TextField.svelte';
  import { t } from '../locales/text.ts';
  import type { Editor } from '../state/editor.svelte.ts';

  const FIELDS = ['happened', 'place', 'people', 'officer', 'report'] as const;

  const { editor, labels }: { editor: Editor; labels: Labels } = $props();
  const id = $props.id();
  let tags = $state(untrack(() => editor.details.tags?.join(', ') ?? ''));

  function setTags(text: string): void {
    tags = text;
    const typed = text
      .split(/[,，،、;]/)
      .map((tag) => tag.trim().slice(0, MAX_NAME_CHARACTERS))
      .filter(Boolean);
    editor.describe({ tags: typed.slice(0, MAX_TAGS) });
  }
</script>

<section class="card stack">
  <div>
    <h3>{t.details.title}</h3>
    <p class="small quiet">{t.details.lead}</p>
  </div>
  <div class="field">
    <label for={id}>{t.details.happenedOn}</label>
    <input
      {id}
      type="date"
      max="9999-12-31"
      autocomplete="off"
      value={editor.details.happenedOn ?? ''}
      onchange={({ currentTarget }) => editor.describe({ happenedOn: validDate(currentTarget) })}
    />
  </div>
  {#each FIELDS as name (name)}
    <TextField
      label={t.details[name]}
      maxlength={MAX_FIELD_CHARACTERS}
      placeholder={name === 'happened' ? t.details.roughly : undefined}
      bind:value={() => editor.details[name] ?? '', (value: string) => editor.describe({ [name]: value })}
    />
  {/each}
  <TextField
    label={t.details.tags}
    maxlength={MAX_FIELD_CHARACTERS}
    placeholder={t.details.tagsHint(MAX_TAGS)}
    bind:value={() => tags, setTags}
  />
  <TextField
    label={t.details.notebook}
    maxlength={MAX_NAME_CHARACTERS}
    placeholder={t.details.notebookHint}
    suggestions={labels.notebooks}
    bind:value={() => editor.details.notebook ?? '', (notebook: string) => editor.describe({ notebook })}
  />
</section>

<style>
  .field {
    display: grid;
    gap: var(--space-1);
  }
</style>
