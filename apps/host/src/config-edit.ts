import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { SaysoError, type Outward } from '@sayso/protocol';
import { explainDiskError } from './adapters/disk-errors.ts';
import { replaceFile } from './adapters/disk-file.ts';
import { withoutLinks } from './adapters/paths.ts';
import { OUTWARD_KEYS } from './config-keys.ts';
import { parseConfig, readConfigText } from './config.ts';

/** Changes or adds one line for each setting. The person's comments, order and line ends stay. */
export function editConfig(saved: string, changes: Partial<Outward>): string {
  const before = parseConfig(saved);
  const lines = saved.split(/\r\n?|\n/);
  for (const [name, value] of Object.entries(changes) as [keyof Outward, unknown][]) {
    if (value === before.outward[name]) continue;
    const key = OUTWARD_KEYS[name];
    const pattern = new RegExp(String.raw`^(\s*["']?${key}["']?\s*=\s*)("(?:[^"\\]|\\.)*"|'[^']*'|[^\s#]+)`);
    const index = lines.findIndex((line) => pattern.test(line));
    if (index === -1) lines.unshift(`${key} = ${JSON.stringify(value)}`);
    else
      lines[index] =
        lines[index]?.replace(pattern, (_all, start: string) => start + JSON.stringify(value)) ?? '';
  }
  const text = lines.join(saved.includes('\r\n') ? '\r\n' : '\n');
  if (isDeepStrictEqual(parseConfig(text), { ...before, outward: { ...before.outward, ...changes } }))
    return text;
  throw new SaysoError('bad_config', 'config.toml could not be changed safely. Edit it by hand.');
}

export async function saveOutward(folder: string, changes: Partial<Outward>): Promise<void> {
  const saved = await readConfigText(folder);
  const text = editConfig(saved, changes);
  if (text === saved) return;
  const path = withoutLinks(join(folder, 'config.toml'));
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await rm(`${path}.new`, { force: true });
    // A wipe knows this name.
    await replaceFile(path, [Buffer.from(text)], { draft: `${path}.new` });
  } catch (error) {
    explainDiskError(error);
  }
}
