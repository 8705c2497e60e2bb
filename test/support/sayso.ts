import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const COMMAND = fileURLToPath(new URL('../../apps/host/dist/sayso.js', import.meta.url));
export const PASSPHRASE = 'plum harbour violin stone';

export interface Finished {
  code: number | null;
  stdout: string;
  stderr: string;
}

export interface Launch {
  env?: NodeJS.ProcessEnv;
  cwd?: string;
  /** A program that runs the command, such as a shell that sets a limit first. */
  through?: string[];
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** The built `sayso` command, on a data folder of its own. */
export class Sayso {
  readonly scratch = mkdtempSync(join(tmpdir(), 'sayso-'));
  readonly folder = join(this.scratch, 'data');
  command = COMMAND;
  port = 0;
  link = '';
  /** Everything that the host has printed. */
  log = '';
  host: ChildProcessWithoutNullStreams | undefined;
  readonly #children = new Set<ChildProcessWithoutNullStreams>();

  get origin(): string {
    return `http://localhost:${this.port}`;
  }

  spawn(args: string[], { env, cwd, through = [] }: Launch = {}): ChildProcessWithoutNullStreams {
    const [program = '', ...rest] = [...through, process.execPath, this.command, ...args];
    const child = spawn(program, rest, {
      cwd,
      env: {
        ...process.env,
        FORCE_COLOR: undefined,
        SAYSO_HOME: this.folder,
        XDG_RUNTIME_DIR: this.scratch,
        XDG_CURRENT_DESKTOP: undefined,
        ...env,
      },
    });
    child.stdin.on('error', () => undefined);
    this.#children.add(child);
    return child;
  }

  run(args: string[], input: string | Buffer = '', launch?: Launch): Promise<Finished> {
    const child = this.spawn(args, launch);
    child.stdin.end(input);
    return finished(child);
  }

  async init(): Promise<this> {
    const { code, stderr } = await this.run(['init'], `${PASSPHRASE}\n`);
    if (code !== 0) throw new Error(stderr);
    return this;
  }

  /** Starts the host, on the same port as last time. */
  async start(launch?: Launch, flags: string[] = []): Promise<this> {
    this.port ||= await freePort();
    const host = (this.host = this.spawn(
      ['start', '--no-open', '--port', String(this.port), ...flags],
      launch,
    ));
    for (const stream of [host.stdout, host.stderr])
      stream.on('data', (chunk: Buffer) => (this.log += chunk.toString()));
    this.link = await new Promise((resolve, reject) => {
      host.stdout.once('data', (chunk: Buffer) => resolve(chunk.toString().trim()));
      host.once('close', () => reject(new Error(this.log)));
    });
    return this;
  }

  async stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<void> {
    const { host } = this;
    this.host = undefined;
    if (host?.kill(signal)) await once(host, 'close');
  }

  async remove(): Promise<void> {
    await this.stop('SIGKILL');
    for (const child of this.#children) child.kill('SIGKILL');
    rmSync(this.scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}

export async function finished(child: ChildProcessWithoutNullStreams): Promise<Finished> {
  let stdout = '';
  let stderr = '';
  child.stdout.setEncoding('utf8').on('data', (text: string) => (stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text: string) => (stderr += text));
  const [code] = (await once(child, 'close')) as [number | null];
  return { code, stdout, stderr };
}
