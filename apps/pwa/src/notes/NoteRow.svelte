<script lang="ts">
  import Paperclip from '@lucide/svelte/icons/paperclip';
  import Square from '@lucide/svelte/icons/square';
  import SquareCheck from '@lucide/svelte/icons/square-check';
  import { t } from '../locales/text.ts';

  interface Props {
    preview: string;
    when: string;
    badge?: string;
    hasFiles?: boolean;
    isCurrent?: boolean;
    /** Present only while entries are being chosen. */
    isPicked?: boolean;
    place?: { position: number; total: number };
    onclick: () => unknown;
  }

  const { preview, when, badge, hasFiles, isCurrent = false, isPicked, place, onclick }: Props = $props();
</script>

<li aria-posinset={place?.position} aria-setsize={place?.total}>
  <button aria-current={isCurrent} aria-pressed={isPicked} {onclick}>
    {#if isPicked}<SquareCheck size={22} />{:else if isPicked === false}<Square size={22} />{/if}
    <span class="words">
      <span class="preview" dir="auto">{preview || t.files.title}</span>
      <span class="small quiet facts">
        {#if badge}<span class="badge caution">{badge}</span>{/if}
        {when}
        {#if hasFiles}<Paperclip size={14} role="img" aria-label={t.files.title} />{/if}
      </span>
    </span>
  </button>
</li>

<style>
  li {
    height: var(--row);
    contain: strict;
  }

  button {
    gap: var(--space-3);
    width: 100%;
    height: 100%;
    padding: 0 var(--space-3);
    background: none;
    font-weight: 400;
    text-align: start;
  }

  @media (hover: hover) {
    button:hover {
      background: var(--sunken);
    }
  }

  button:is([aria-current='true'], [aria-pressed='true']) {
    background: var(--accent-wash);
  }

  button:focus-visible {
    outline-offset: -2px;
  }

  .words {
    display: grid;
    flex: 1;
    gap: 2px;
  }

  .facts {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    white-space: nowrap;
  }

  .preview {
    display: -webkit-box;
    overflow: hidden;
    line-height: 1.35;
    overflow-wrap: anywhere;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }
</style>
