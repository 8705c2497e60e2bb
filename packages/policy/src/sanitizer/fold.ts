/** Text derived from other text. */
export interface View {
  readonly text: string;
  /** Where each unit came from. Absent when nothing moved. */
  readonly origins?: Uint32Array;
}

/** Each character is followed by the one that it is read as. */
const PAIRS =
  'аaвbеeкkмmнhоoрpсcтtуyхxѕsіiјjԁdԛqԝwһhӏlьbѵvгrпnАAВBЕEКKМMНHОOРPСCТTУYХXЅSІIЈJԚQԜWӀIҮYүy' +
  'αaβbγyεeηnιiκkνvοoρpτtυuχxωwϲcϳjΑAΒBΕEΖZΗHΙIΚKΜMΝNΟOΡPΤTΥYΧXօoոnսuհhցg' +
  'ıiȷjɑaɡgɩiłlŁLøoØOđdĐDħhᴀaʙbᴄcᴅdᴇeꜰfɢgʜhɪiᴊjᴋkʟlᴍmɴnᴏoᴘpʀrꜱsᴛtᴜuᴠvᴡwʏyᴢz' +
  'ᎪAᏴBᏟCᎬEᏀGᎻHᎫJᏦKᏞLᎷMᏢPᏚSᎢTᏙVᎳW' +
  '‐-‑-‒-–-−-‘\'’\'′\'“"”"″"⁄/∕/٫.،,ىيیيکكةه';
const LOOK_ALIKES = new Map(
  Array.from({ length: PAIRS.length / 2 }, (_, i) => [PAIRS.charAt(2 * i), PAIRS.charAt(2 * i + 1)]),
);
/** Arabic, Persian, Devanagari, Bengali and Thai. */
const ZEROS = [0x660, 0x6f0, 0x966, 0x9e6, 0xe50];
const TAGS = 0xe0000;
/** Boxed letters and flag letters have no decomposition. */
const ALPHABETS = [0x1f150, 0x1f170, 0x1f1e6];
const UNSEEN = /[\p{Default_Ignorable_Code_Point}\p{Cf}\p{M}\u0640\u2800]|(?![\t-\r])\p{Cc}/gu;
const LONGEST_FOLD = 3;

function compute(point: number): string {
  if (point >= TAGS + 0x20 && point < TAGS + 0x7f) return String.fromCharCode(point - TAGS);
  const zero = ZEROS.find((first) => point >= first && point < first + 10);
  if (zero) return String(point - zero);
  const a = ALPHABETS.find((first) => point >= first && point < first + 26);
  if (a) return String.fromCharCode(65 + point - a);
  const character = String.fromCodePoint(point);
  const plain = LOOK_ALIKES.get(character) ?? character.normalize('NFKD').replace(UNSEEN, '');
  if (plain.length <= 1) return LOOK_ALIKES.get(plain) ?? plain;
  return plain.length <= LONGEST_FOLD && /^[ -~]+$/.test(plain) ? plain : character;
}

let folded: (string | undefined)[] | undefined;

/** One code point as a reader would take it: no accent, disguise or invisible character. Case is kept. */
export function foldPoint(point: number): string {
  if (point >= 0x20000 && (point < TAGS || point >= TAGS + 0x1000)) return String.fromCodePoint(point);
  folded ??= new Array<string | undefined>(0x21000);
  return (folded[point < TAGS ? point : point - TAGS + 0x20000] ??= compute(point));
}

const utf16 = new TextDecoder('utf-16le', { ignoreBOM: true });

/** The same length as `units`: a lone surrogate becomes one replacement character. */
function textOf(units: Uint16Array): string {
  return utf16.decode(units);
}

export function fold(text: string): View {
  if (!/[^\t-\r -~]/.test(text)) return { text };
  let units = new Uint16Array(text.length + LONGEST_FOLD);
  let origins = new Uint32Array(units.length);
  let length = 0;
  for (let at = 0; at < text.length; at++) {
    if (length + LONGEST_FOLD > units.length) {
      const [oldUnits, oldOrigins] = [units, origins];
      (units = new Uint16Array(length * 2 + LONGEST_FOLD)).set(oldUnits);
      (origins = new Uint32Array(units.length)).set(oldOrigins);
    }
    const unit = text.charCodeAt(at);
    if (unit >= 0x20 && unit < 0x7f) {
      units[length] = unit;
      origins[length++] = at;
      continue;
    }
    const point = text.codePointAt(at) ?? 0;
    const plain = foldPoint(point);
    for (let i = 0; i < plain.length; i++) {
      units[length] = plain.charCodeAt(i);
      origins[length++] = at;
    }
    if (point > 0xffff) at++;
  }
  return { text: textOf(units.subarray(0, length)), origins };
}

const DROPPED = 1;
let lowered: Uint16Array | undefined;

/** A folded unit in lower case, or 0 if it is neither a letter nor a digit. */
export function letterOf(unit: number): number {
  lowered ??= new Uint16Array(0x10000);
  let letter = lowered[unit];
  if (!letter) {
    const character = String.fromCharCode(unit);
    // Most ideographs beyond the basic plane begin with one of these surrogates. Emoji do not.
    const counts = /[\p{L}\p{N}]/u.test(character) || (unit >= 0xd840 && unit < 0xd8c0);
    letter = lowered[unit] = counts ? character.toLowerCase().charCodeAt(0) : DROPPED;
  }
  return letter === DROPPED ? 0 : letter;
}

/** As `letterOf`, but ASCII punctuation counts too. */
export function symbolOf(unit: number): number {
  return letterOf(unit) || (unit > 0x20 && unit < 0x7f ? unit : 0);
}

export interface Skeleton extends Required<View> {
  readonly units: Uint16Array;
}

/** Folded text with case and everything between the letters gone, so that spacing hides nothing. */
export function skeletonOf(text: string, keep = letterOf): Skeleton {
  const all = new Uint16Array(text.length);
  const origins = new Uint32Array(text.length);
  let length = 0;
  for (let at = 0; at < text.length; at++) {
    const found = text.charCodeAt(at);
    const unit = found >= 0x61 && found <= 0x7a ? found : keep(found);
    if (!unit) continue;
    all[length] = unit;
    origins[length++] = at;
  }
  const units = all.subarray(0, length);
  return { text: textOf(units), units, origins };
}

/** The skeleton with its ASCII passed through a table. The rest is kept, or else becomes `other`. */
export function translate({ units }: Skeleton, table: Uint8Array, other?: number): string {
  const translated = new Uint16Array(units.length);
  for (let at = 0; at < units.length; at++) {
    const unit = units[at] ?? 0;
    translated[at] = unit < 128 ? (table[unit] ?? 0) : (other ?? unit);
  }
  return textOf(translated);
}

/** Moves a range in a view to the text that the view was made from. */
export function moveBack(range: { start: number; end: number }, { origins }: View, source: string): void {
  if (!origins) return;
  const last = origins[range.end - 1] ?? 0;
  range.start = origins[range.start] ?? 0;
  range.end = last + ((source.codePointAt(last) ?? 0) > 0xffff ? 2 : 1);
}
