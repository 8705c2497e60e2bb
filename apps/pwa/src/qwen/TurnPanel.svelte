<script lang="ts">
  import Square from '@lucide/svelte/icons/square';

  import { settleIn } from '../browser/settle.ts';
  import Notice from '../components/Notice.svelte';
  import { t } from '../locales/text.ts';
  import type { QwenTurn } from '../state/qwen-turn.svelte.ts';
  import type { Qwen } from '../state/qwen.svelte.ts';

  const { qwen, turn }: { qwen: Qwen; turn: QwenTurn } = $props();
  const isQwen = $derived(turn.via === 'qwen');
  const isListening = $derived(turn.stage === 'listening');
  const canStop = $derived(isListening || turn.isPlaying);

  let heading = $state<HTMLElement>();
</script>

<div class="turn stack tight">
  <div class="row between">
    <h3 tabindex="-1" bind:this={heading}>{isQwen ? t.qwen.name : t.speechServer.title}</h3>
    {#if isQwen && !turn.problem}
      <label class="small row">
        <input
          type="checkbox"
          checked={qwen.isAloud}
          onchange={({ currentTarget }) => qwen.setAloud(currentTarget.checked)}
        />
        {t.qwen.aloud}
      </label>
    {/if}
  </div>

  {#if isQwen && (turn.heard || turn.said || turn.result)}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls, so a keyboard must reach it) -->
    <div class="words stack tight" tabindex="0" role="group" aria-label={t.qwen.name}>
      {#if turn.heard}<p dir="auto"><span class="small quiet">{t.qwen.you}</span>{turn.heard}</p>{/if}
      {#if turn.said}<p dir="auto"><span class="small quiet">{t.qwen.answer}</span>{turn.said}</p>{/if}
      {#if turn.result?.answer === ''}<p class="small quiet">{t.qwen.noAnswer}</p>{/if}
      {#if turn.result?.isCut}<p class="small quiet">{t.qwen.cut}</p>{/if}
      {#if turn.result && !turn.result.transcript}<p class="small quiet">{t.qwen.noTranscript}</p>{/if}
    </div>
  {/if}
  {#if turn.problem}<Notice tone="alert">{turn.problem}</Notice>{/if}

  <div class="status small quiet">
    <span role="status" class={{ live: isListening }}>
      {turn.offered === 'used'
        ? t.qwen.used
        : turn.offered === 'changed'
          ? t.qwen.changed
          : turn.result
            ? isQwen
              ? t.qwen.answered
              : t.speech.problems.nothing_heard
            : (isQwen ? t.qwen : t.speechServer).stages[turn.stage]}
    </span>
    {#if isListening}
      <progress aria-label={t.editor.level} value={turn.level}></progress>
      <span role="timer">{t.card.secondsLeft(turn.secondsLeft)}</span>
    {/if}
  </div>

  {#key `${String(canStop)} ${String(turn.result !== undefined)} ${turn.offered}`}
    <div class="actions" {@attach (row: HTMLElement) => settleIn(row, () => heading)}>
      {#if canStop}
        <button class="danger" onclick={() => (isListening ? turn.send() : turn.silence())}>
          <Square size={16} fill="currentColor" />{t.editor.stop}
        </button>
      {/if}
      {#if turn.result?.transcript && turn.offered === 'open'}
        <button class="primary" onclick={() => turn.useTranscript('use')}>{t.qwen.use}</button>
      {:else if turn.offered === 'changed'}
        <button class="primary" onclick={() => turn.useTranscript('append')}>{t.qwen.append}</button>
      {/if}
      <button class="outlined" onclick={() => qwen.dismiss()}>
        {turn.stage === 'over' ? t.qwen.close : t.cancel}
      </button>
    </div>
  {/key}
</div>

<style>
  .turn {
    padding-top: var(--space-2);
    border-top: 1px solid var(--line);
  }

  label {
    min-height: 2rem;
    font-weight: 500;
  }

  input {
    width: 1.25rem;
    height: 1.25rem;
    accent-color: var(--accent);
  }

  .words {
    max-height: 26dvh;
    overflow-y: auto;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }

  .words span {
    display: block;
  }

  .status {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    font-variant-numeric: tabular-nums;
  }

  progress {
    flex: 1;
  }

  .live {
    color: var(--alert);
    font-weight: 600;
  }

  .actions {
    display: flex;
    gap: var(--space-2);
  }

  button {
    flex: 1 1 auto;
    min-height: 3.25rem;
    padding-inline: var(--space-2);
  }
</style>
