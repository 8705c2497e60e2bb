export interface Clock {
  /** Milliseconds since 1970. It can jump. */
  now(): number;
  /** Milliseconds that never go back. */
  steady(): number;
  /** Returns the way to cancel. */
  after(milliseconds: number, callback: () => void): () => void;
}
