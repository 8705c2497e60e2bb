<script lang="ts">
  import type { FileFacts } from '@sayso/protocol';
  import type { Connection } from '../host/connection.ts';
  import { t } from '../locales/text.ts';
  import { isPhoto, storedBlob } from '../state/files.ts';

  const { connection, file }: { connection: Connection; file: FileFacts } = $props();
  let url = $state<string>();
  let hasFailed = $state(false);

  $effect(() => {
    let isGone = false;
    let made = '';
    storedBlob(connection, file).then(
      (blob) => isGone || (url = made = URL.createObjectURL(blob)),
      () => (hasFailed = true),
    );
    return () => {
      isGone = true;
      URL.revokeObjectURL(made);
    };
  });

  /** Removing a player pauses it only a moment later, and Hide must be silent at once. */
  function silenceWhenGone(player: HTMLAudioElement): () => void {
    return () => player.pause();
  }
</script>

{#if hasFailed}<p class="small quiet" role="status">{t.files.cannotShow}</p>
{:else if !url}<p class="small quiet">{t.loading}</p>
{:else if isPhoto(file)}<img src={url} alt={file.name} onerror={() => (hasFailed = true)} />
{:else}<audio
    src={url}
    controls
    controlslist="nodownload noremoteplayback"
    aria-label={t.files.recording}
    {@attach silenceWhenGone}
  ></audio>{/if}

<style>
  img {
    align-self: start;
    max-width: 100%;
    max-height: 70dvh;
    border-radius: var(--radius);
  }

  audio {
    width: 100%;
  }
</style>
