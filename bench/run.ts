// npm run bench -- [PART...] [--corpus FOLDER]
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { benchGate } from './gate.ts';
import { benchNotes } from './notes.ts';
import { benchQwen } from './qwen.ts';
import { printRows, type Row } from './report.ts';
import { benchSpeech } from './speech.ts';
import { benchDisguise, benchSafety } from './safety.ts';
import { benchRecord } from './record.ts';
import { benchSandbox } from './sandbox.ts';
import { benchAssistant } from './assistant.ts';
import { benchStart } from './start.ts';
import { benchSanitizer } from './sanitizer.ts';
import { benchAgents } from './agents.ts';
import { benchGrowth } from './growth.ts';
import { benchCommands } from './commands.ts';
import { benchScreens } from './screens.ts';

const { values, positionals } = parseArgs({
  options: { corpus: { type: 'string' } },
  allowPositionals: true,
});

const parts: Record<string, () => Promise<Row[]>> = {
  start: benchStart,
  notes: benchNotes,
  growth: benchGrowth,
  screens: benchScreens,
  commands: benchCommands,
  record: benchRecord,
  gate: benchGate,
  qwen: benchQwen,
  safety: benchSafety,
  disguise: benchDisguise,
  sandbox: benchSandbox,
  assistant: benchAssistant,
  sanitizer: benchSanitizer,
  agents: benchAgents,
  speech: () => benchSpeech(values.corpus),
};

console.log(
  `Node ${process.version} on ${process.platform}, ${cpus().length} × ${cpus()[0]?.model ?? 'unknown'}`,
);
for (const name of positionals.length > 0 ? positionals : Object.keys(parts)) {
  const part = parts[name];
  if (!part) throw new Error(`The parts are: ${Object.keys(parts).join(', ')}.`);
  printRows(await part());
}
