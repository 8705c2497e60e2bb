// A store and its backup are 32 MiB each and do not compress, so a fixture holds what is needed to rebuild both exactly.
import { createCipheriv, createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';

export const AGE_CHUNK_BYTES = 64 * 1024;
const STORE_BYTES = 2 ** 25;
const BLOCK_BYTES = 4096;

export const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');

/** Unused blocks are random and never read for their contents, so a key stream serves as well. */
export function storeFrom(offsets, blocks) {
  const store = createCipheriv('aes-256-ctr', Buffer.alloc(32), Buffer.alloc(16)).update(
    Buffer.alloc(STORE_BYTES),
  );
  offsets.forEach((offset, index) =>
    blocks.copy(store, offset, index * BLOCK_BYTES, (index + 1) * BLOCK_BYTES),
  );
  return store;
}

/** An age file is determined by its header, its nonce, its payload key and its plaintext. */
export function backupFrom({ ageHeader, payloadKey, header }, vault, store) {
  const plain = Buffer.concat([Buffer.from(header), vault, store]);
  const parts = [Buffer.from(ageHeader, 'base64')];
  for (let at = 0; at < plain.length; at += AGE_CHUNK_BYTES) {
    const nonce = Buffer.alloc(12);
    nonce.writeUint32BE(at / AGE_CHUNK_BYTES, 7);
    nonce[11] = Number(at + AGE_CHUNK_BYTES >= plain.length);
    const cipher = createCipheriv('chacha20-poly1305', Buffer.from(payloadKey, 'hex'), nonce);
    parts.push(cipher.update(plain.subarray(at, at + AGE_CHUNK_BYTES)), cipher.final(), cipher.getAuthTag());
  }
  return Buffer.concat(parts);
}

export function loadFixture(name) {
  const read = (file) => readFileSync(new URL(`../fixtures/${name}/${file}`, import.meta.url));
  const facts = JSON.parse(read('facts.json'));
  const vault = read('vault.bin');
  const store = storeFrom(facts.offsets, read('blocks.bin'));
  return { facts, files: { vault, store, backup: backupFrom(facts.backup, vault, store) } };
}

/** All that an unlocked page can read. */
export async function contentsSeenBy(client) {
  const call = (name, input = {}) => client.call(name, input);
  const notes = await call('notes.getMany', { ids: await call('notes.ids') });
  const { passkeys, prfSalt, policy } = await call('gate.settings');
  return {
    inboxKeys: client.unlocked.inboxKeys,
    health: await call('vault.health'),
    notes,
    revisions: await Promise.all(notes.map(({ id }) => call('notes.revisions', { id }))),
    files: await call('files.about', { ids: notes.flatMap(({ files = [] }) => files) }),
    drafts: await call('drafts.list'),
    // A vault with no passkey draws a new salt at each unlock.
    gate: { passkeys, policy, ...(passkeys.length > 0 && { prfSalt }) },
    qwen: await call('qwen.settings'),
    assistant: await call('assistant.settings'),
    connectors: await call('connectors.list'),
    bots: await call('bots.list'),
    activity: await call('activity.list', { limit: 100 }),
  };
}
