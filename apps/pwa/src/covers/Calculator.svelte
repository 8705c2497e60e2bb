<script lang="ts">
  import { t } from '../locales/text.ts';
  import { CLEARED, press, rounded } from './calculate.ts';

  const KEYS = 'C ⌫ % ÷ 7 8 9 × 4 5 6 − 1 2 3 + ± 0 . ='.split(' ');
  const TYPED: Partial<Record<string, string>> = {
    '-': '−',
    '*': '×',
    x: '×',
    '/': '÷',
    ',': '.',
    Enter: '=',
    Backspace: '⌫',
    Escape: 'C',
    Delete: 'C',
  };

  /** No sum is typed this way, and it needs no timing or holding. */
  const WAY_IN = '−−−=';

  const { onenter }: { onenter?: () => void } = $props();
  let sum = $state.raw(CLEARED);
  let recent = '';

  const shown = $derived.by(() => {
    if (!Number.isFinite(Number(sum.entry))) return t.calculator.error;
    if (sum.entry === '') return rounded(sum.terms.at(-1)?.[0] ?? 0);
    return sum.isAnswer ? rounded(Number(sum.entry)) : sum.entry;
  });

  function onKey(key: string): void {
    sum = press(sum, key);
    recent = (recent + key).slice(-WAY_IN.length);
    if (recent === WAY_IN) onenter?.();
  }

  function onKeyDown(event: KeyboardEvent): void {
    const key = TYPED[event.key] ?? event.key;
    const isButtonPress =
      event.key === 'Enter' &&
      event.target instanceof HTMLButtonElement &&
      event.target.matches(':focus-visible');
    if (!onenter || !KEYS.includes(key) || isButtonPress || event.ctrlKey || event.metaKey || event.altKey)
      return;
    event.preventDefault();
    onKey(key);
  }
</script>

<svelte:window onkeydown={onKeyDown} />

<main dir="ltr">
  <div class="display">
    <p class="quiet">
      {sum.terms
        .slice(-4)
        .map(([value, operator]) => `${rounded(value)} ${operator}`)
        .join(' ')}
    </p>
    <output class={{ long: shown.length > 10 }}>{shown}</output>
  </div>
  <div class="keys">
    {#each KEYS as key, index (key)}
      <button
        class={{ primary: key === '=', sign: key !== '=' && (index < 4 || index % 4 === 3) }}
        aria-label={t.calculator.keys[key]}
        onmousedown={(event) => event.preventDefault()}
        onclick={() => onKey(key)}
      >
        {key}
      </button>
    {/each}
  </div>
</main>

<style>
  main {
    display: flex;
    flex: 1;
    flex-direction: column;
    justify-content: end;
    width: 100%;
    max-width: 26rem;
    max-height: 44rem;
    margin: auto;
    padding: var(--space-4);
  }

  .display {
    padding: var(--space-4) var(--space-2);
    font-variant-numeric: tabular-nums;
    text-align: end;
    overflow-wrap: anywhere;
  }

  p {
    min-height: 1.5em;
    font-size: 1.25rem;
  }

  output {
    display: block;
    font-size: 3rem;
    font-weight: 300;
    line-height: 4rem;
  }

  .long {
    font-size: 1.875rem;
  }

  .keys {
    display: grid;
    grid-auto-rows: min(4.5rem, 11dvh);
    grid-template-columns: repeat(4, 1fr);
    gap: var(--space-2);
  }

  button {
    border-radius: var(--radius-large);
    font-size: 1.625rem;
    font-weight: 400;
  }

  button:active {
    filter: brightness(0.92);
  }

  .sign {
    background: var(--accent-wash);
    color: var(--accent);
  }
</style>
