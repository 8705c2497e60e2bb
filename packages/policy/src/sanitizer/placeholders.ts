import type { Finding } from './finding.ts';

const PLACEHOLDER = /\[[A-Z]{1,16}_\d{1,9}\]/g;
const BEGINNING = /\[(?:[A-Z]{1,16}(?:_\d{0,9})?)?$/;

/** Stands in for personal data on the way out, and puts it back in the answer. The values stay here. */
export class Placeholders {
  readonly #originals = new Map<string, string>();
  readonly #byValue = new Map<string, string>();
  readonly #counts = new Map<string, number>();
  /** Text that looked like a placeholder when it arrived, and so is never issued as one. */
  readonly #reserved = new Set<string>();

  hide(text: string, findings: readonly Finding[]): string {
    for (const [literal] of text.matchAll(PLACEHOLDER)) this.#reserved.add(literal);
    // One that is already in use gets its own, or it would be restored to something that was never written.
    const escape = (plain: string): string =>
      plain.replace(PLACEHOLDER, (found) =>
        this.#originals.has(found) ? this.#issue('text', found) : found,
      );
    let output = '';
    let from = 0;
    for (const { kind, rule, start, end } of findings.toSorted((a, b) => a.start - b.start)) {
      if (kind !== 'personal' || end <= from) continue;
      output += escape(text.slice(from, start)) + this.#issue(rule, text.slice(Math.max(from, start), end));
      from = end;
    }
    return output + escape(text.slice(from));
  }

  restore(text: string): string {
    return text.replace(PLACEHOLDER, (found) => this.#originals.get(found) ?? found);
  }

  /** As `restore`, for a stream. Only what could be the beginning of a placeholder is held back. */
  restorer(): { push(chunk: string): string; end(): string } {
    let held = '';
    return {
      push: (chunk) => {
        const text = held + chunk;
        held = BEGINNING.exec(text)?.[0] ?? '';
        return this.restore(text.slice(0, text.length - held.length));
      },
      end: () => {
        const rest = held;
        held = '';
        return rest;
      },
    };
  }

  /** Each placeholder in the text, once, for the person to review. */
  usedIn(text: string): { placeholder: string; original: string }[] {
    return [...new Set(text.match(PLACEHOLDER))].flatMap((placeholder) => {
      const original = this.#originals.get(placeholder);
      return original === undefined ? [] : [{ placeholder, original }];
    });
  }

  #issue(rule: string, value: string): string {
    let placeholder = this.#byValue.get(value);
    if (placeholder) return placeholder;
    const label = /[A-Z]{1,16}/.exec(rule.toUpperCase())?.[0] ?? 'TEXT';
    let count = this.#counts.get(label) ?? 0;
    do placeholder = `[${label}_${++count}]`;
    while (this.#reserved.has(placeholder));
    this.#counts.set(label, count);
    this.#byValue.set(value, placeholder);
    this.#originals.set(placeholder, value);
    return placeholder;
  }
}
