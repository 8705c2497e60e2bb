// A reader written from docs/formats.md, which shares no code with the product.
import { xchacha20poly1305 } from '@noble/ciphers/chacha.js';

function open(file, name, offset, key) {
  const block = file.subarray(offset, offset + 4096);
  try {
    const cipher = xchacha20poly1305(key, block.subarray(0, 24), Buffer.from(`sayso ${name} ${offset}`));
    return Buffer.from(cipher.decrypt(block.subarray(24)));
  } catch {
    return undefined;
  }
}

export function saltOf(vault) {
  return Buffer.concat([vault.subarray(0, 16), vault.subarray(65_576, 65_592)]);
}

export function readKeys(vault, passphraseKey) {
  const copies = [16_384, 49_152, 81_920, 114_688]
    .map((offset) => ({
      region: offset < 65_576 ? 0 : 1,
      plain: open(vault, 'vault', offset, passphraseKey),
    }))
    .filter(({ plain }) => plain)
    .sort((a, b) => b.plain.readUint32BE(2) - a.plain.readUint32BE(2));
  if (copies.length === 0) return undefined;
  const { region, plain } = copies[0];
  const storeKeys = Array.from({ length: plain[6] }, (_, index) =>
    plain.subarray(8 + 32 * index, 40 + 32 * index),
  );
  return { region, version: plain.readUint16BE(0), storeKeys };
}

/** Every block that the keys open, live or not: what someone with the passphrase could dig out. */
export function everyPlaintext(store, { region, storeKeys }) {
  const found = [];
  for (let offset = region * 4096; offset < store.length; offset += 8192) {
    found.push(...storeKeys.map((key) => open(store, 'store', offset, key)).filter(Boolean));
  }
  return Buffer.concat(found);
}

export function readRecords(store, { region, storeKeys }) {
  const copiesOf = (cell) =>
    [0, 1]
      .map(
        (copy) => Math.floor(cell / 2048) * 2 ** 25 + copy * 2 ** 24 + (cell % 2048) * 8192 + region * 4096,
      )
      .flatMap((offset) => storeKeys.map((key) => open(store, 'store', offset, key)))
      .filter(Boolean);
  const records = new Map();
  function visit(node) {
    for (let at = 27, left = node.readUint16BE(25); left > 0; left--) {
      const key = node.toString('ascii', at + 3, at + 3 + node[at]);
      const value = node.subarray(at + 3 + node[at]).subarray(0, node.readUint16BE(at + 1));
      at += 3 + key.length + value.length;
      const name = key.split(' ')[0];
      if (node[0] === 0)
        records.set(name, Buffer.concat([records.get(name) ?? Buffer.of(), value.subarray(8)]));
      else
        visit(
          copiesOf(value.readUint32BE(0)).find((child) => child.subarray(9, 25).equals(value.subarray(4))),
        );
    }
  }
  visit(copiesOf(0).sort((a, b) => Number(b.readBigUint64BE(1) - a.readBigUint64BE(1)))[0]);
  return records;
}
