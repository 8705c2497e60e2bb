import type { LocalReplies } from '@sayso/protocol';
import { SaysoError } from '@sayso/protocol/errors';

export async function awaitApproval(
  replies: AsyncIterable<LocalReplies['install' | 'provider']>,
  done: string,
): Promise<void> {
  for await (const reply of replies) {
    if ('keyFingerprint' in reply)
      console.error(`Asking in Sayso. The card should show the key fingerprint ${reply.keyFingerprint}.`);
    else if (reply.state === 'waiting') console.error('Asking in Sayso…');
    else {
      console.log(done);
      return;
    }
  }
  throw new SaysoError('unreachable', 'Sayso stopped before it answered.');
}
