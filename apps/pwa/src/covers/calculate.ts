export type Operator = '+' | '−' | '×' | '÷';

const MAX_DIGITS = 12;
const MAX_TERMS = 100;

export interface Sum {
  /** The numbers before the one being typed, each with the operator after it. */
  readonly terms: readonly (readonly [value: number, operator: Operator])[];
  /** Empty just after an operator. */
  readonly entry: string;
  /** The entry is an answer, which a digit replaces. */
  readonly isAnswer: boolean;
}

export const CLEARED: Sum = { terms: [], entry: '0', isAnswer: false };

/** Hides binary fractions' dust, so that 0.1 + 0.2 is 0.3. */
export function rounded(value: number): string {
  return String(Number(value.toPrecision(MAX_DIGITS)));
}

/** Multiplies and divides before it adds. */
function total(terms: Sum['terms'], last: number): number {
  let sum = 0;
  let product = 0;
  let pending: Operator = '+';
  for (const [value, next] of [...terms, [last, '+'] as const]) {
    if (pending === '×') product *= value;
    else if (pending === '÷') product /= value;
    else [sum, product] = [sum + product, pending === '+' ? value : -value];
    pending = next;
  }
  const result = sum + product;
  return Math.abs(result) < Math.abs(sum) * 1e-14 ? 0 : result;
}

function withDigit(sum: Sum, key: string): Sum {
  const before = sum.isAnswer || sum.entry === '' ? '0' : sum.entry;
  if ((key === '.' && before.includes('.')) || before.replace(/\D/g, '').length >= MAX_DIGITS) return sum;
  return { ...sum, entry: (before + key).replace(/^(-?)0(?=\d)/, '$1'), isAnswer: false };
}

/** What a key does. An entry that is not finite is an error, which the next key clears. */
export function press(before: Sum, key: string): Sum {
  const sum = Number.isFinite(Number(before.entry)) ? before : CLEARED;
  const { terms, entry } = sum;
  const [lastValue = 0, lastOperator] = terms.at(-1) ?? [];
  const value = entry === '' ? lastValue : Number(entry);
  const earlier = entry === '' ? terms.slice(0, -1) : terms;
  switch (key) {
    case 'C':
      return CLEARED;
    case '⌫':
      return sum.isAnswer || entry === '' ? sum : { ...sum, entry: entry.slice(0, -1).replace(/^-?$/, '0') };
    case '±':
      return { ...sum, entry: entry.startsWith('-') ? entry.slice(1) : `-${entry || '0'}` };
    case '%': {
      // As on a shop's calculator, 50 + 10% is 55.
      const whole =
        entry !== '' && (lastOperator === '+' || lastOperator === '−')
          ? total(terms.slice(0, -1), lastValue)
          : 1;
      return { terms: earlier, entry: String((whole * value) / 100), isAnswer: true };
    }
    case '=':
      return { terms: [], entry: String(total(earlier, value)), isAnswer: true };
    case '+':
    case '−':
    case '×':
    case '÷':
      return earlier.length >= MAX_TERMS
        ? sum
        : { terms: [...earlier, [value, key]], entry: '', isAnswer: false };
    default:
      return withDigit(sum, key);
  }
}
