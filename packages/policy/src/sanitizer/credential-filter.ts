import { UNFINISHED } from './credentials.ts';
import type { Follower } from './fingerprints.ts';
import { fold, foldPoint } from './fold.ts';
import type { Sanitizer } from './sanitizer.ts';
import { WRAPPED_LINE } from './unwrap.ts';

const BLOCKED = '[blocked]';
/** Enough for a label and its quoted value. */
const CONTEXT = 112;
/** This many short words in a row are prose, not the body of a private key. */
const PROSE_WORDS = 16;
/** Too short and too plain for any rule, so most of an answer needs no scan. */
const PLAIN_WORDS = /^(?:[a-z]{1,10}[.,]?\s){1,4}$/i;

/**
 * Blocks credentials in streamed text. The text is cut at points that no credential can span, and each
 * piece is scanned once, after the end of what came before it. A cut depends only on the characters so
 * far, so the result cannot depend on how they arrived.
 */
export class CredentialFilter {
  readonly #sanitizer: Sanitizer;
  #followers: Follower[];
  #blocks = 0;
  #halfCharacter = '';
  /** Pieces that are complete, but in which one of the vault's keys may have begun. */
  #waiting: { text: string; end: number }[] = [];
  #piece = '';
  #position = 0;
  #mayHoldKey = false;
  #released = '';
  #recent = '';
  #word = 0;
  #lastWord = 0;
  #privateKey = 0;

  constructor(sanitizer: Sanitizer) {
    this.#sanitizer = sanitizer;
    this.#followers = sanitizer.followers();
  }

  get blocks(): number {
    return this.#blocks;
  }

  push(chunk: string): string {
    const text = this.#halfCharacter + chunk;
    this.#halfCharacter = /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(-1) : '';
    let output = '';
    for (const character of this.#halfCharacter ? text.slice(0, -1) : text) output += this.#take(character);
    return output;
  }

  end(): string {
    const rest = this.#waiting.map(({ text }) => text).join('') + this.#piece + this.#halfCharacter;
    const output = this.#release(rest);
    this.#waiting = [];
    this.#piece = this.#halfCharacter = this.#released = this.#recent = '';
    this.#word = this.#lastWord = this.#privateKey = 0;
    this.#followers = this.#sanitizer.followers();
    return output;
  }

  #take(character: string): string {
    this.#piece += character;
    const plain = foldPoint(character.codePointAt(0) ?? 0);
    let mayCut = false;
    for (let i = 0; i < plain.length; i++) {
      const unit = plain.charCodeAt(i);
      for (const follower of this.#followers) this.#joinFrom(follower.step(unit, this.#position));
      this.#position++;
      mayCut = this.#endsPiece(plain.charAt(i), unit);
    }
    if (!mayCut) return '';
    const held = Math.min(...this.#followers.map((follower) => follower.earliest()));
    this.#waiting.push({ text: this.#piece, end: this.#position });
    this.#piece = '';
    let count = 0;
    let ready = '';
    for (const { text, end } of this.#waiting) {
      if (end > held) break;
      ready += text;
      count++;
    }
    if (!count) return '';
    this.#waiting.splice(0, count);
    return this.#release(ready);
  }

  /** Undoes the cuts after `start`, because a key may run across them. */
  #joinFrom(start: number): void {
    if (start === Infinity) return;
    this.#mayHoldKey = true;
    while ((this.#waiting[this.#waiting.length - 1]?.end ?? 0) > start)
      this.#piece = (this.#waiting.pop()?.text ?? '') + this.#piece;
  }

  #endsPiece(character: string, unit: number): boolean {
    this.#recent += character;
    if (unit > 0x20 && unit < 0x7f) {
      this.#word++;
      if (character === '-') {
        this.#recent = this.#recent.slice(-CONTEXT);
        if (/PRIVATE KEY(?: BLOCK)?-----$/.test(this.#recent)) this.#privateKey = PROSE_WORDS;
      }
      return false;
    }
    this.#recent = this.#recent.slice(-CONTEXT);
    if (this.#word) {
      if (/-----END[^-]*-----\S*\s$/.test(this.#recent)) this.#privateKey = 0;
      else if (this.#privateKey) this.#privateKey = this.#word < 16 ? this.#privateKey - 1 : PROSE_WORDS;
      this.#lastWord = this.#word;
      this.#word = 0;
    }
    if (unit > 0x7f) this.#lastWord = this.#privateKey = 0;
    const spelledOut = this.#lastWord === 1 && /\S\s{1,3}$/.test(this.#recent.slice(-4));
    const wrapped = this.#lastWord >= WRAPPED_LINE && /\S(?:\r\n?|\n)$/.test(this.#recent.slice(-3));
    const unfinished = /["']|-----/.test(this.#recent) && UNFINISHED.test(this.#recent);
    return !spelledOut && !wrapped && !this.#privateKey && !unfinished;
  }

  #release(text: string): string {
    const plain = fold(text).text;
    const before = this.#released;
    this.#released = (before + plain).slice(-CONTEXT);
    const harmless = !this.#mayHoldKey && (PLAIN_WORDS.test(plain) || !/[!-~]/.test(plain));
    if (!this.#waiting.length) this.#mayHoldKey = false;
    if (harmless) return text;
    let output = '';
    let from = 0;
    for (const { start, end } of this.#sanitizer.credentialsIn(before + text)) {
      if (end <= before.length) continue;
      output += text.slice(from, Math.max(from, start - before.length)) + BLOCKED;
      from = end - before.length;
      this.#blocks++;
    }
    return output + text.slice(from);
  }
}
