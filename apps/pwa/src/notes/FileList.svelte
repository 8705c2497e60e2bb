<script lang="ts">
  import FileText from '@lucide/svelte/icons/file-text';
  import Image from '@lucide/svelte/icons/image';
  import Mic from '@lucide/svelte/icons/mic';
  import X from '@lucide/svelte/icons/x';
  import { isRecording } from '@sayso/notebook/export/entries';
  import type { FileFacts } from '@sayso/protocol';
  import type { Connection } from '../host/connection.ts';
  import { fileSize } from '../locales/dates.ts';
  import { t } from '../locales/text.ts';
  import { isDrawable, isPhoto } from '../state/files.ts';
  import StoredMedia from './StoredMedia.svelte';

  interface Props {
    connection: Connection;
    ids: readonly string[];
    /** Given while a note is being written. */
    onremove?: (id: string) => void;
  }

  const { connection, ids, onremove }: Props = $props();
  let known = $state.raw<readonly FileFacts[]>([]);
  let openId = $state<string>();
  const key = $derived(ids.join());
  const files = $derived(known.filter(({ id }) => ids.includes(id)));

  $effect(() => {
    if (key !== '')
      connection.call('files.about', { ids: key.split(',') }).then(
        (found) => (known = found),
        () => undefined,
      );
  });

  const nameOf = (file: FileFacts): string => (isRecording(file) ? t.files.recording : file.name);
</script>

{#if files.length > 0}
  <ul class="bare stack tight small" aria-label={t.files.title}>
    {#each files as file (file.id)}
      <li class="stack tight">
        <div class="line">
          {#if isRecording(file)}<Mic size={18} />{:else if isPhoto(file)}<Image size={18} />{:else}<FileText
              size={18}
            />{/if}
          <span>
            <bdi>{nameOf(file)}</bdi>
            {#if !isRecording(file)}<bdi class="quiet">{fileSize(file.size)}</bdi>{/if}
          </span>
          {#if onremove}
            <button class="icon" aria-label={t.files.remove(nameOf(file))} onclick={() => onremove(file.id)}>
              <X size={18} />
            </button>
          {:else if isDrawable(file) || isRecording(file)}
            <button
              class="link"
              aria-expanded={openId === file.id}
              onclick={() => (openId = openId === file.id ? undefined : file.id)}
            >
              {openId === file.id ? t.qwen.close : isRecording(file) ? t.files.listen : t.files.show}
            </button>
          {:else}<span class="quiet end">{t.files.exportToOpen}</span>{/if}
        </div>
        {#if openId === file.id}<StoredMedia {connection} {file} />{/if}
      </li>
    {/each}
  </ul>
{/if}

<style>
  .line {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    min-height: 2.25rem;
  }

  .line span {
    flex: 1;
    overflow-wrap: anywhere;
  }

  .line .end {
    flex: 0 1 auto;
  }

  .icon {
    min-height: 2.25rem;
  }
</style>
