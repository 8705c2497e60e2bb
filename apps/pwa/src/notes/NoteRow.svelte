<script lang="ts">
  import { shortMoment } from '../locales/dates.ts';

  interface Props {
    preview: string;
    moment: number;
    badge?: string;
    isCurrent?: boolean;
    onclick: () => unknown;
  }
  const { preview, moment, badge, isCurrent = false, onclick }: Props = $props();
</script>

<li>
  <button aria-current={isCurrent} {onclick}>
    <span class="preview" dir="auto">{preview}</span>
    <span class="small quiet">
      {#if badge}<span class="badge caution">{badge}</span>{/if}
      {shortMoment(moment)}
    </span>
  </button>
</li>

<style>
  button {
    flex-direction: column;
    align-items: stretch;
    gap: var(--space-1);
    width: 100%;
    padding: var(--space-3);
    background: none;
    font-weight: 400;
    text-align: start;
  }

  @media (hover: hover) {
    button:hover {
      background: var(--sunken);
    }
  }

  button[aria-current='true'] {
    background: var(--accent-wash);
  }

  button:focus-visible {
    outline-offset: -2px;
  }

  .preview {
    display: -webkit-box;
    overflow: hidden;
    line-height: 1.4;
    overflow-wrap: anywhere;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }
</style>
