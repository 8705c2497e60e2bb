import type { Usage } from '@sayso/policy';
import { CredentialFilter, Placeholders, type Sanitizer } from '@sayso/policy/sanitizer';
import { isObject, SaysoError, type Json, type Replacement } from '@sayso/protocol';

export interface Screened {
  readonly text: string;
  readonly replacements: readonly Replacement[];
  readonly hasInjection: boolean;
}

export interface OutputStream {
  /** What the model is later reminded that it said: no credentials, and placeholders as they were. */
  readonly said: string;
  /** These give the text to show. */
  push(chunk: string): string;
  end(): Promise<string>;
}

/** The sanitizer, as one conversation uses it. With none, text passes as it is. */
export class Screen {
  sanitizer: Sanitizer | undefined;
  readonly #placeholders = new Placeholders();

  constructor(private readonly usage: Usage) {}

  /** Throws if it holds a credential. `kept` are placeholders that the person chose not to use. */
  async outgoing(text: string, kept: readonly string[] = []): Promise<Screened> {
    const findings = this.sanitizer?.scan(text) ?? [];
    if (findings.some(({ kind }) => kind === 'credential')) {
      await this.usage.countBlocks(1);
      throw new SaysoError(
        'has_credential',
        'It holds what looks like a password or a key. Nothing was sent.',
      );
    }
    let hidden = this.#placeholders.hide(
      text,
      findings.filter(({ kind }) => kind === 'personal'),
    );
    for (const { placeholder, original } of this.#placeholders.usedIn(hidden))
      if (kept.includes(placeholder)) hidden = hidden.replaceAll(placeholder, () => original);
    return {
      text: hidden,
      replacements: this.#placeholders.usedIn(hidden),
      hasInjection: findings.some(({ kind }) => kind === 'injection'),
    };
  }

  /** For a note, which a person must not have to edit: it may be evidence. */
  withoutCredentials(text: string): string {
    const filter = this.sanitizer && new CredentialFilter(this.sanitizer);
    return filter ? filter.push(text) + filter.end() : text;
  }

  incoming(): OutputStream {
    const filter = this.sanitizer && new CredentialFilter(this.sanitizer);
    const restorer = this.#placeholders.restorer();
    const pass = (text: string): string => {
      stream.said += text;
      return restorer.push(text);
    };
    const stream = {
      said: '',
      push: (chunk: string) => pass(filter ? filter.push(chunk) : chunk),
      end: async () => {
        const rest = pass(filter?.end() ?? '') + restorer.end();
        await this.usage.countBlocks(filter?.blocks ?? 0);
        return rest;
      },
    };
    return stream;
  }

  /** For a tool's input, whose card then shows the real words. */
  restore(value: Json): Json {
    if (typeof value === 'string') return this.#placeholders.restore(value);
    if (Array.isArray(value)) return value.map((each: Json) => this.restore(each));
    return isObject(value)
      ? Object.fromEntries(Object.entries(value).map(([name, each]) => [name, this.restore(each)]))
      : value;
  }
}
