import { parentPort } from 'node:worker_threads';
import { deriveArgon2id } from '@sayso/crypto/argon2';

// One derivation, then the thread ends and takes its 64 MiB of state with it.
parentPort?.once('message', ({ password, salt }: { password: Uint8Array; salt: Uint8Array }) => {
  void deriveArgon2id(password, salt).then((key) => {
    parentPort?.postMessage(key, [key.buffer as ArrayBuffer]);
  });
});
