import { SAMPLE_RATE } from './format.ts';

/** The 44 bytes that make 16-bit mono PCM a WAV file. */
export function wavHeader(pcmBytes: number): Uint8Array<ArrayBuffer> {
  const header = new TextEncoder().encode('RIFF....WAVEfmt ....................data....');
  const view = new DataView(header.buffer);
  const fields = {
    4: 36 + pcmBytes,
    16: 16,
    20: 0x0001_0001,
    24: SAMPLE_RATE,
    28: 2 * SAMPLE_RATE,
    32: 0x0010_0002,
    40: pcmBytes,
  };
  for (const [offset, value] of Object.entries(fields)) view.setUint32(Number(offset), value, true);
  return header;
}
