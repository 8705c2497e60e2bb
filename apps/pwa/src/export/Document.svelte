<script lang="ts">
  import type { Entry, Fact } from '@sayso/notebook/export/entries';
  import { t } from '../locales/text.ts';
  import { isPhoto } from '../state/files.ts';

  const { entries, pictures }: { entries: readonly Entry[]; pictures?: ReadonlyMap<string, string> } =
    $props();
  const words = $derived(t.document);
</script>

<div class="document">
  <h3>{words.title}</h3>
  <p class="small quiet">{words.caveat}</p>
  {#each entries as { number, text, isMachineHeard, facts, files, revisions } (number)}
    <section>
      <div class="head">
        <h4>{words.entry(number)}</h4>
        {#if Object.keys(facts).length + files.length > 0}
          <dl class="pairs small">
            {#each Object.entries(facts) as [name, value] (name)}<dt>{words.fields[name as Fact]}</dt>
              <dd><bdi>{value}</bdi></dd>{/each}
            {#if files.length > 0}<dt>{words.fields.attachments}</dt>
              <dd><bdi>{files.map(({ name }) => name).join(', ')}</bdi></dd>{/if}
          </dl>
        {/if}
      </div>
      {#if text}<p class="written" dir="auto">{text}</p>{/if}
      {#if isMachineHeard}<p class="small quiet">{words.machineHeard}</p>{/if}
      {#each files.filter(({ id }) => pictures?.has(id)) as { id, name } (id)}
        <figure>
          <img src={pictures?.get(id)} alt="" />
          <figcaption class="small quiet"><bdi>{name}</bdi></figcaption>
        </figure>
      {/each}
      {#each files.filter((file) => pictures && isPhoto(file) && !pictures.has(file.id)) as { id, name } (id)}<p
          class="small"
        >
          <bdi>{name}</bdi>: {t.files.notDrawn}
        </p>{/each}
      {#each revisions as each, index (index)}
        <h5 class="quiet">{[words.kinds[each.kind], each.at].filter(Boolean).join(', ')}</h5>
        <p class="written" dir="auto">{each.text}</p>
      {/each}
    </section>
  {/each}
</div>

<style>
  h3 {
    margin-bottom: var(--space-1);
    font-size: 1.375rem;
  }

  section {
    margin-top: var(--space-4);
    padding-top: var(--space-3);
    border-top: 1px solid var(--edge);
  }

  section > * + *,
  dl {
    margin-top: var(--space-2);
  }

  .head,
  h5 {
    break-after: avoid;
  }

  .head,
  figure {
    break-inside: avoid;
  }

  .written {
    font-size: 1rem;
  }

  img {
    max-width: 100%;
    max-height: 11cm;
    border: 1px solid var(--line);
  }
</style>
