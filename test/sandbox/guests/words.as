// AssemblyScript. The extension keeps TypeScript's tools from reading it.
@external("extism:host/env", "input_length") declare function inputLength(): u64;
@external("extism:host/env", "input_load_u8") declare function inputByte(offset: u64): u8;
@external("extism:host/env", "alloc") declare function alloc(length: u64): u64;
@external("extism:host/env", "store_u8") declare function storeByte(address: u64, value: u8): void;
@external("extism:host/env", "output_set") declare function setOutput(address: u64, length: u64): void;

function tally(text: string): string {
  const counts = new Map<string, i32>();
  const words = text.split(" ");
  for (let at = 0; at < words.length; at++)
    counts.set(words[at], counts.has(words[at]) ? counts.get(words[at]) + 1 : 1);
  const distinct = counts.keys().sort();
  const fields = new Array<string>();
  for (let at = 0; at < distinct.length; at++) fields.push(`"${distinct[at]}":${counts.get(distinct[at])}`);
  return `{${fields.join(",")}}`;
}

/** An action: how often each word of the input occurs. */
export function count(): i32 {
  const input = new Uint8Array(<i32>inputLength());
  for (let at = 0; at < input.length; at++) input[at] = inputByte(at);
  const output = Uint8Array.wrap(String.UTF8.encode(tally(String.UTF8.decode(input.buffer))));
  const block = alloc(output.length);
  for (let at = 0; at < output.length; at++) storeByte(block + at, output[at]);
  setOutput(block, output.length);
  return 0;
}

/** The same work on made-up words, with no imports called. */
export function work(seed: u32): u32 {
  const words = new Array<string>();
  for (let at = 0; at < 200; at++) {
    seed = seed * 1664525 + 1013904223;
    words.push((seed >> 25).toString(36));
  }
  const text = tally(words.join(" "));
  let digest: u32 = 0;
  for (let at = 0; at < text.length; at++) digest = digest * 31 + text.charCodeAt(at);
  return digest;
}
