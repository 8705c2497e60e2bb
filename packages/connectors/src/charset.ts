import { SaysoError } from '@sayso/protocol/errors';

const DECLARED = /(?:charset|<\?xml[^>]*encoding)=["']?([\w-]+)/i;
const HEAD_BYTES = 1024;

function decoderFor(charset: string): TextDecoder | undefined {
  try {
    // MySQL's name for it gets into headers.
    return new TextDecoder(charset.replace(/^utf8mb\d$/i, 'utf-8'));
  } catch {
    return undefined;
  }
}

/** In the character set that the server, or else the document, declares. */
export function textOfAnswer(body: Uint8Array, type = ''): string {
  const head = /xml|html/.test(type) ? new TextDecoder('latin1').decode(body.subarray(0, HEAD_BYTES)) : '';
  const decoder = decoderFor(DECLARED.exec(`${type} ${head}`)?.[1] ?? 'utf-8');
  // Read two bytes at a time, an echoed key would not be recognised.
  if (decoder && !decoder.encoding.startsWith('utf-16')) return decoder.decode(body);
  if (body.length === 0) return '';
  throw new SaysoError(
    'request_failed',
    'The server got the request, but its answer is in a character set that is not read.',
  );
}
