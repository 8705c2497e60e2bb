export interface Piece {
  readonly text: string;
  /** True when `text` stands for a character that could not be trusted to show itself. */
  readonly isStandIn: boolean;
}

/** The blocks that Unicode sets aside for right-to-left scripts. */
const RIGHT_TO_LEFT = String.raw`\u0590-\u08FF\uFB1D-\uFDFF\uFE70-\uFEFF\u{10800}-\u{10FFF}\u{1E800}-\u{1EFFF}`;
/** Symbols that fonts draw as nothing. */
const BLANK = String.raw`\u2800\uFFFC\u{1D159}`;

const UNTRUSTED = new RegExp(
  [
    String.raw`(?! )[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}${BLANK}${RIGHT_TO_LEFT}]`,
    // Only a single space between two other characters can be seen for what it is.
    String.raw`(?<!\S) | (?!\S)`,
    // Accents with no letter, or piled high, can paint over their neighbours.
    String.raw`(?<![\p{L}\p{M}])\p{M}|(?<=\p{M}{2})\p{M}`,
  ].join('|'),
  'gu',
);

/** In a message or a note, every script and ordinary line breaks can be read as they are. */
const HIDDEN_IN_PROSE = new RegExp(
  String.raw`(?![ \n])[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}${BLANK}]|(?<=\p{M}{3})\p{M}|\n(?<=\n {0,8}\n {0,8}\n)|(?<= {8}) `,
  'gu',
);

const NAMES: Record<string, string> = { ' ': '␣', '\n': '\\n', '\r': '\\r', '\t': '\\t' };

function standInFor(character: string): string {
  return (
    NAMES[character] ?? `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`
  );
}

/** Splits text so that every character is either plainly visible, left to right, or named. Nothing is dropped. */
export function reveal(text: string, as: 'code' | 'prose' = 'code'): Piece[] {
  const pieces: Piece[] = [];
  let at = 0;
  for (const { 0: character, index } of text.matchAll(as === 'code' ? UNTRUSTED : HIDDEN_IN_PROSE)) {
    if (index > at) pieces.push({ text: text.slice(at, index), isStandIn: false });
    pieces.push({ text: standInFor(character), isStandIn: true });
    at = index + character.length;
  }
  if (at < text.length) pieces.push({ text: text.slice(at), isStandIn: false });
  return pieces;
}

/** For a terminal, where a stand-in cannot be given a colour. */
export function revealAsText(text: string): string {
  return reveal(text)
    .map((piece) => (piece.isStandIn ? `‹${piece.text}›` : piece.text))
    .join('');
}
