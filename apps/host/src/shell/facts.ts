import { createHash } from 'node:crypto';
import { access, constants, open, realpath, stat } from 'node:fs/promises';
import { delimiter, isAbsolute, sep } from 'node:path';
import { revealAsText } from '@sayso/policy/visible';
import { SaysoError, type FileFact, type ShellExec } from '@sayso/protocol';
import { environmentWith } from './environment.ts';

const MAX_HASHED_BYTES = 2 * 1024 ** 3;
const MAX_FILES = 200;
const READ_BYTES = 1024 * 1024;
/** Windows runs .bat and .cmd files through a shell, which the command must then name itself. */
const SUFFIXES = process.platform === 'win32' ? ['.com', '.exe', ''] : [''];

export type Command = Pick<ShellExec, 'argv' | 'folder' | 'env'>;
type Facts = Pick<ShellExec, 'folder' | 'executable' | 'files'>;

function cannotStart(name: string, problem: string): SaysoError {
  return new SaysoError('cannot_start', `${revealAsText(name)}: ${problem}.`);
}

/** Not `path.resolve`: it drops `link/..` as text, where the system follows the link first. */
function within(folder: string, name: string): string {
  if (isAbsolute(name)) return name;
  return (folder.endsWith(sep) ? folder : folder + sep) + name.replace(/^(\.\/+)+/, '');
}

/** Undefined for anything but a regular file. */
async function sizeOf(path: string): Promise<number | undefined> {
  const stats = await stat(path).catch(() => undefined);
  return stats?.isFile() ? stats.size : undefined;
}

async function findExecutable(name: string, folder: string, searchPath = ''): Promise<string> {
  const hasFolder = name.includes('/') || name.includes(sep);
  // A relative entry in PATH would let the caller's folder choose the program.
  const places = hasFolder ? [folder] : searchPath.split(delimiter).filter(isAbsolute);
  for (const path of places.flatMap((place) => SUFFIXES.map((suffix) => within(place, name + suffix)))) {
    const canRun = (): Promise<boolean> =>
      access(path, constants.X_OK).then(
        () => true,
        () => false,
      );
    if ((await sizeOf(path)) !== undefined && (await canRun())) return path;
  }
  throw cannotStart(
    name,
    hasFolder ? 'not a file that can be run' : 'not found on the PATH that Sayso was started with',
  );
}

/** An argument can name a file whole, or as in `--config=FILE`, `-fFILE`, `@FILE` and `key=@FILE`. */
function namesIn(argument: string): string[] {
  const forms = [
    argument,
    /=(.+)/s.exec(argument)?.[1],
    /^-[^-](.+)/s.exec(argument)?.[1],
    /@(.+)/s.exec(argument)?.[1],
  ];
  return forms.filter((form): form is string => Boolean(form));
}

/** The system hands a text file with no `#!` line to a shell, which the card would not show. */
function needsUnnamedShell(start: Buffer): boolean {
  return !start.includes(0) && start.toString('latin1', 0, 2) !== '#!';
}

async function factOf(
  path: string,
  size: number,
  isProgram: boolean,
  signal: AbortSignal,
): Promise<FileFact> {
  const unreadable = (): never => {
    throw cannotStart(path, 'cannot be read, so its contents cannot be signed');
  };
  const target = await realpath(path).catch(unreadable);
  // Opening must not wait if the file has just been swapped for a pipe.
  const file = await open(target, constants.O_RDONLY | constants.O_NONBLOCK).catch(unreadable);
  try {
    const hash = createHash('sha256');
    const buffer = Buffer.allocUnsafe(Math.min(size, READ_BYTES));
    for (let at = 0, read = 1; at < size && read > 0; at += read) {
      signal.throwIfAborted();
      read = (await file.read(buffer, 0, Math.min(buffer.length, size - at), at).catch(unreadable)).bytesRead;
      hash.update(buffer.subarray(0, read));
      if (isProgram && at === 0 && needsUnnamedShell(buffer.subarray(0, Math.min(read, 256)))) {
        throw cannotStart(path, 'has no #! line, so name the shell that should run it');
      }
    }
    return { path, target: target === path ? undefined : target, sha256: hash.digest('hex') };
  } finally {
    await file.close();
  }
}

/** What a command would really run and read, as the disk stands now. Nothing is cached. */
export async function factsOf({ argv, folder: asked, env }: Command, signal: AbortSignal): Promise<Facts> {
  const folder = isAbsolute(asked) ? await realpath(asked).catch(() => undefined) : undefined;
  if (!folder || !(await stat(folder)).isDirectory()) throw cannotStart(asked, 'not a folder');
  const [name = '', ...rest] = argv;
  const program = await findExecutable(name, folder, environmentWith(env).PATH);

  const sizes = new Map<string, number>();
  for (const path of new Set([
    program,
    ...[...rest, ...Object.values(env)].flatMap(namesIn).map((each) => within(folder, each)),
  ])) {
    signal.throwIfAborted();
    const size = await sizeOf(path);
    if (size !== undefined) sizes.set(path, size);
  }
  if (sizes.size > MAX_FILES || [...sizes.values()].reduce((sum, size) => sum + size, 0) > MAX_HASHED_BYTES) {
    throw new SaysoError('too_large', `A command can name at most ${MAX_FILES} files, of 2 GiB in all.`);
  }

  const facts: FileFact[] = [];
  for (const [path, size] of sizes) facts.push(await factOf(path, size, path === program, signal));
  const [executable, ...files] = facts;
  if (executable?.path !== program) throw cannotStart(name, 'not a file that can be run');
  return { folder, executable, files };
}
