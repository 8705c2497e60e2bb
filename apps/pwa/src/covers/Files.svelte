<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import FileImage from '@lucide/svelte/icons/file-image';
  import FileText from '@lucide/svelte/icons/file-text';
  import Folder from '@lucide/svelte/icons/folder';
  import { fileSize, shortDay } from '../locales/dates.ts';
  import { t } from '../locales/text.ts';

  const DAY = 86_400_000;
  const WAY_IN = '...';

  const { onenter }: { onenter?: () => void } = $props();
  let open = $state<string>();
  let search = $state('');
  let tapped = $state('');

  const words = $derived(t.filesCover);

  const newYear = new Date(new Date().getFullYear(), 0).getTime();

  /** A size and a date that follow from the name, so that they stay the same from day to day. */
  function factsOf(name: string): string {
    const seed = Array.from(name).reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, 7);
    return `${shortDay(newYear - (1 + (seed % 300)) * DAY)} · ${fileSize(1000 * (40 + (seed % 900)))}`;
  }

  const files = $derived.by(() => {
    const wanted = search.trim().toLowerCase();
    if (wanted !== '')
      return Object.values(words.folders)
        .flat()
        .filter((name) => name.toLowerCase().includes(wanted));
    return open === undefined ? undefined : (words.folders[open] ?? []);
  });

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    // Phones turn three dots into one character.
    if (search.normalize('NFKC').replaceAll('。', '.').trim() === WAY_IN) onenter?.();
  }
</script>

<main class="stack tight">
  <form role="search" onsubmit={submit}>
    <input
      type="search"
      aria-label={words.search}
      placeholder={words.search}
      autocomplete="off"
      spellcheck="false"
      bind:value={search}
    />
  </form>
  <div class="row">
    {#if files}
      <button class="icon" aria-label={t.back} onclick={() => ([open, search, tapped] = [undefined, '', ''])}>
        <ArrowLeft size={22} class="directional" />
      </button>
    {/if}
    <h2>{search.trim() === '' ? (open ?? words.home) : t.list.results}</h2>
  </div>
  <ul class="bare card">
    {#if files}
      {#each files as name (name)}
        <li>
          <button onclick={() => (tapped = name)}>
            {#if /\.(jpg|png)$/.test(name)}<FileImage size={28} strokeWidth={1.5} />{:else}<FileText
                size={28}
                strokeWidth={1.5}
              />{/if}
            <span>
              <bdi>{name}</bdi><span class="small quiet" aria-live="polite">
                {tapped === name ? words.cannotOpen : factsOf(name)}
              </span>
            </span>
          </button>
        </li>
      {:else}<li class="none quiet">{words.none}</li>{/each}
    {:else}
      {#each Object.entries(words.folders) as [name, inside] (name)}
        <li>
          <button onclick={() => (open = name)}>
            <Folder size={28} strokeWidth={1.5} fill="var(--accent-wash)" />
            <span>{name}<span class="small quiet">{words.items(inside.length)}</span></span>
          </button>
        </li>
      {/each}
    {/if}
  </ul>
</main>

<style>
  main {
    width: 100%;
    max-width: var(--measure);
    margin-inline: auto;
    padding: var(--space-2) var(--space-4) var(--space-4);
  }

  input[type='search'] {
    border-color: transparent;
    border-radius: 2rem;
    padding-inline: var(--space-4);
    background: var(--sunken);
  }

  .row {
    min-height: var(--touch);
  }

  ul.card {
    padding: var(--space-1);
  }

  li + li {
    border-top: 1px solid var(--line);
  }

  li button {
    justify-content: start;
    gap: var(--space-4);
    width: 100%;
    padding: var(--space-2) var(--space-3);
    background: none;
    font-weight: 400;
    text-align: start;
  }

  li :global(svg) {
    color: var(--accent);
  }

  span span {
    display: block;
  }

  .none {
    padding: var(--space-5);
    text-align: center;
  }
</style>
