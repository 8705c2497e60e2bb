import { SaysoError, type ErrorCode } from '@sayso/protocol/errors';
import { transferHandlers } from 'comlink';

/** Lets a `SaysoError` cross between a page and its worker. Any other error's words stay behind. */
export function carryFailures(): void {
  const usual = transferHandlers.get('throw');
  if (!usual) return;
  transferHandlers.set('throw', {
    canHandle: (value): value is { value: unknown } => usual.canHandle(value),
    serialize: ({ value }: { value: unknown }) => [
      value instanceof SaysoError ? [value.code, value.message, value.retryAfterSeconds] : ['internal'],
      [],
    ],
    deserialize(parts: [ErrorCode, string?, number?]): never {
      throw new SaysoError(...parts);
    },
  });
}
