import type { Entry, Fact, Wording } from './entries.ts';

/** So that a person's words never become a link, a remote image, a heading or markup. */
function inert(text: string): string {
  const lines = text.split(/\r\n?|\n/).map((line) =>
    line
      .replace(/[\\`*_[\]<>#|~&$]|:(?=\/\/)/g, '\\$&')
      .replace(/^(\s*\d*)([-+=]|(?<=\d)[.)])/, '$1\\$2')
      .replace(/^[ \t]+/, (indent) => '\u00a0'.repeat(indent.length)),
  );
  return lines.map((line, index) => (line && lines[index + 1] ? `${line}  ` : line)).join('\n');
}

export function toMarkdown(entries: readonly Entry[], words: Wording): string {
  const blocks = entries.flatMap(({ number, text, isMachineHeard, facts, files, revisions }) => [
    `## ${words.entry(number)}`,
    [
      ...Object.entries(facts).map(
        ([name, value]) => `- **${words.fields[name as Fact]}:** ${inert(value.replace(/\s+/g, ' '))}`,
      ),
      ...files.map(({ name }) => `- **${words.fields.attachments}:** ${inert(name.replace(/\s+/g, ' '))}`),
    ].join('\n'),
    inert(text ?? ''),
    isMachineHeard ? `_${words.machineHeard}_` : '',
    ...revisions.flatMap((each) => [
      `### ${[words.kinds[each.kind], each.at].filter(Boolean).join(', ')}`,
      inert(each.text),
    ]),
  ]);
  return `${[`# ${words.title}`, words.caveat, ...blocks].filter(Boolean).join('\n\n')}\n`;
}
