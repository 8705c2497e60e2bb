import { FACTS, type Entry, type Field, type Wording } from './entries.ts';

/** Excel spills a cell of more than 32,767 characters into the rows below, where it could start a formula. */
const CELL = /[^]{1,15000}/gu;

/** A spreadsheet would run these as formulas, or rewrite them as numbers, dates or truth values. */
const NOT_TEXT =
  /^[\s\p{Cf}]*([=+\-@＝＋－＠']|(true|false)\s*$|[$€£(.]?\d[\d\s.,:/%()e+-]*([ap]m)?$|[a-z]{3,9}[ -]\d{1,4}$)|^[\t\r]/iu;

function cell(text: string): string {
  // Where the list separator is a semicolon, a new cell starts there even inside quotes.
  const inert = text.replace(/[;\t](?= *"*[=+\-@]\S)/g, "$&'");
  return `"${(NOT_TEXT.test(inert) ? `'${inert}` : inert).replaceAll('"', '""')}"`;
}

/** With a byte-order mark, without which Excel misreads accents. A very long text goes on in further rows. */
export function toCsv(entries: readonly Entry[], fields: ReadonlySet<Field>, words: Wording): string {
  const facts = FACTS.filter((fact) => fields.has(fact));
  const hasFiles = fields.has('attachments') || fields.has('recordings');
  const row = (first: string, values: string[], text: string, files: string): string =>
    [
      first,
      ...[...values, ...(fields.has('text') ? [text] : []), ...(hasFiles ? [files] : [])].map(cell),
    ].join(',');

  const rows = entries.flatMap((entry) => {
    const earlier = entry.revisions.map(
      ({ kind, at, text }) => `[${[words.kinds[kind], at].filter(Boolean).join(', ')}] ${text}`,
    );
    const [first = '', ...rest] = [entry.text ?? '', ...earlier].flatMap((text) => text.match(CELL) ?? ['']);
    const number = String(entry.number);
    return [
      row(
        number,
        facts.map((fact) => entry.facts[fact] ?? ''),
        first,
        entry.files.map(({ name }) => name).join(', '),
      ),
      ...rest.map((text) =>
        row(
          number,
          facts.map(() => ''),
          text,
          '',
        ),
      ),
    ];
  });
  const header = row(
    '#',
    facts.map((fact) => words.fields[fact]),
    words.fields.text,
    words.fields.attachments,
  );
  return `\uFEFF${[header, ...rows].join('\r\n')}\r\n`;
}
