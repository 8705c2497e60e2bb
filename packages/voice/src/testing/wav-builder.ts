export interface WavOptions {
  rate?: number;
  tag?: number;
  bits?: number;
  isExtensible?: boolean;
  container?: 'RIFF' | 'RIFX' | 'RF64';
  /** Overrides the true size of the data. */
  declaredSize?: number;
  /** The size of a metadata chunk to put on each side of the data. */
  metadataBytes?: number;
}

/** Writes a WAV file with Node's Buffer, independently of the reader. */
export function buildWav(tracks: ArrayLike<number>[], options: WavOptions = {}): Buffer {
  const { rate = 16_000, tag = 1, bits = 16, container = 'RIFF', isExtensible, metadataBytes } = options;
  const width = bits / 8;
  const ordered = (bytes: Buffer): Buffer => (container === 'RIFX' ? bytes.reverse() : bytes);
  const unsigned = (value: number, size: number): Buffer => {
    const bytes = Buffer.alloc(size);
    bytes.writeUIntLE(value, 0, size);
    return ordered(bytes);
  };
  const chunk = (name: string, body: Buffer, size = body.length): Buffer =>
    Buffer.concat([Buffer.from(name), unsigned(size, 4), body, Buffer.alloc(body.length % 2)]);

  const data = Buffer.alloc((tracks[0]?.length ?? 0) * tracks.length * width);
  for (let index = 0; index < data.length / width; index++) {
    const sample = tracks[index % tracks.length]?.[Math.floor(index / tracks.length)] ?? 0;
    const bytes = data.subarray(index * width, (index + 1) * width);
    if (tag === 3 && bits === 32) bytes.writeFloatLE(sample);
    else if (tag === 3) bytes.writeDoubleLE(sample);
    else if (bits === 8) bytes.writeUInt8(Math.floor(sample * 128) + 128);
    else bytes.writeIntLE(Math.floor(sample * 2 ** (bits - 1)), 0, width);
    ordered(bytes);
  }

  const block = tracks.length * width;
  const format = [unsigned(isExtensible ? 0xfffe : tag, 2), unsigned(tracks.length, 2), unsigned(rate, 4)];
  format.push(unsigned(rate * block, 4), unsigned(block, 2), unsigned(bits, 2));
  if (isExtensible)
    format.push(unsigned(22, 2), unsigned(bits, 2), unsigned(0, 4), unsigned(tag, 2), Buffer.alloc(14));

  const longSizes = Buffer.alloc(28);
  longSizes.writeBigUInt64LE(BigInt(data.length), 8);
  const metadata = metadataBytes === undefined ? [] : [chunk('LIST', Buffer.alloc(metadataBytes, 'x'))];
  const body = Buffer.concat([
    Buffer.from('WAVE'),
    ...(container === 'RF64' ? [chunk('ds64', longSizes)] : []),
    chunk('fmt ', Buffer.concat(format)),
    ...metadata,
    chunk('data', data, container === 'RF64' ? 0xffff_ffff : options.declaredSize),
    ...metadata,
  ]);
  return chunk(container, body);
}
