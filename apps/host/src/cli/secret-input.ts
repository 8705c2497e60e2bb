import { createInterface } from 'node:readline';
import { Writable } from 'node:stream';
import { SaysoError } from '@sayso/protocol/errors';
import { MAX_BODY_BYTES, MAX_PASSPHRASE_CHARACTERS } from '@sayso/protocol/limits';

/** Reads secrets from the terminal without echo, or one to a line from a pipe. */
export class SecretInput {
  readonly #isTerminal = process.stdin.isTTY;
  readonly #reader = createInterface({
    input: process.stdin,
    output: new Writable({
      write: (_chunk, _encoding, done) => {
        done();
      },
    }),
    terminal: this.#isTerminal,
    historySize: 0,
    crlfDelay: Infinity,
  });
  readonly #lines = this.#reader[Symbol.asyncIterator]();

  constructor() {
    this.#reader.on('SIGINT', () => {
      this.close();
    });
    // A pipe that never ends a line must not fill memory.
    let received = 0;
    process.stdin.on('data', (chunk: Buffer) => {
      if ((received += chunk.length) > MAX_BODY_BYTES) this.close();
    });
  }

  async ask(label: string, mayBeEmpty = false): Promise<string> {
    if (this.#isTerminal) process.stderr.write(`${label}: `);
    const line = await this.#lines.next();
    if (this.#isTerminal) process.stderr.write('\n');
    if (line.done && this.#isTerminal) throw new SaysoError('cancelled', 'Cancelled. Nothing was changed.');
    // Windows editors and shells put a byte-order mark before the first line.
    const text = line.done ? '' : line.value.replace(/^\uFEFF/, '');
    if ((text === '' && !mayBeEmpty) || text.length > MAX_PASSPHRASE_CHARACTERS) {
      throw new SaysoError(
        'bad_request',
        `${label}: give one line of up to ${MAX_PASSPHRASE_CHARACTERS} characters. Nothing was changed.`,
      );
    }
    // Text in another encoding would make a secret that can never be typed again.
    if (/[\0\uFFFD]/.test(text))
      throw new SaysoError('bad_request', `${label}: the input is not UTF-8 text. Nothing was changed.`);
    return text;
  }

  /** On a terminal, asks twice: a typing mistake here cannot be undone. */
  async askNew(label: string, check: (text: string) => void): Promise<string> {
    const text = await this.ask(label);
    check(text);
    if (this.#isTerminal && text !== (await this.ask('Repeat it'))) {
      throw new SaysoError('bad_request', 'The two did not match. Nothing was changed.');
    }
    return text;
  }

  close(): void {
    this.#reader.close();
    process.stdin.destroy();
  }
}

export async function withSecretInput<T>(use: (input: SecretInput) => Promise<T>): Promise<T> {
  const input = new SecretInput();
  try {
    return await use(input);
  } finally {
    input.close();
  }
}
