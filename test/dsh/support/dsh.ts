import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, type Page } from '@playwright/test';
import { freePort, type Finished, type Sayso } from '../../support/sayso.ts';
import { ScriptedModel } from './model.ts';

const near = (path: string) => fileURLToPath(new URL(path, import.meta.url));
const PROGRAMS = ['dsh', 'pnpm'].map((name) => near(`../../../.cache/${name}/node_modules/.bin`));
const DSH = near('../../../.cache/dsh/node_modules/@deepseek-ai/dsh/lib/bin.js');

/** The real DSH, with a home of its own, one workspace, and a scripted model at every endpoint. */
export class Dsh {
  readonly model = new ScriptedModel();
  readonly home: string;
  readonly folder: string;
  port = 0;
  workspaceId = '';
  log = '';
  #process: ChildProcess | undefined;

  constructor(readonly sayso: Sayso) {
    this.home = join(sayso.scratch, 'dsh home');
    this.folder = join(sayso.scratch, 'garden');
    mkdirSync(this.folder);
  }

  get origin(): string {
    return `http://127.0.0.1:${this.port}`;
  }

  /** Nothing else is inherited, so no real key or endpoint can be. */
  get #env(): NodeJS.ProcessEnv {
    return {
      PATH: [...PROGRAMS, process.env.PATH].join(delimiter),
      HOME: this.sayso.scratch,
      XDG_RUNTIME_DIR: this.sayso.scratch,
      DSH_HOME: this.home,
      DSH_TELEMETRY_DISABLED: '1',
      npm_config_offline: 'true',
      npm_config_update_notifier: 'false',
    };
  }

  plugin(verb: 'install' | 'remove', env = {}): Promise<Finished> {
    return this.sayso.run(['dsh', verb], '', { env: { ...this.#env, ...env } });
  }

  async start({ env = {}, rows = [] }: { env?: object; rows?: object[] } = {}): Promise<void> {
    await this.model.listen();
    const endpoint = `http://127.0.0.1:${this.model.port}`;
    const patch = join(this.sayso.scratch, 'patch.yml');
    const insert = [{ id: 'lifecycle', name: near('lifecycle-plugin.js') }, ...rows];
    writeFileSync(patch, JSON.stringify([{ id: 'web-search-deepseek', disabled: true }, { insert }]));
    this.port = await freePort();
    const dsh = spawn(
      process.execPath,
      [DSH, 'web', '--patch', patch, '--port', `${this.port}`, '--no-open'],
      {
        cwd: this.folder,
        env: {
          ...this.#env,
          DEEPSEEK_BASE_URL: endpoint,
          DEEPSEEK_SEARCH_BASE_URL: endpoint,
          DEEPSEEK_API_KEY: 'stand-in',
          ...env,
        },
      },
    );
    this.#process = dsh;
    await new Promise<void>((resolve, reject) => {
      dsh.once('close', () => reject(new Error(this.log)));
      for (const stream of [dsh.stdout, dsh.stderr])
        stream.on('data', (chunk) => (this.log += chunk).includes('dsh web:') && resolve());
    });
    this.workspaceId = (await this.api('workspace.create', { path: this.folder })).workspace.workspaceId;
  }

  async stop(): Promise<void> {
    if (this.#process?.kill('SIGKILL')) await once(this.#process, 'exit');
    this.model.close();
  }

  async api(method: string, payload: object) {
    const response = await fetch(`${this.origin}/api/${method}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ type: 'client-request', rpcId: crypto.randomUUID(), method, payload }),
    });
    const { result } = await response.json();
    if (!result.ok) throw new Error(JSON.stringify(result.error));
    return result.value;
  }

  async lifecycle(step: 'create' | 'dispose' | 'attach' | 'detach', sessionId: string): Promise<void> {
    const response = await fetch(`${this.origin}/lifecycle/${step}/${sessionId}`, { method: 'POST' });
    if (!response.ok) throw new Error(await response.text());
  }

  async newSession(options = {}): Promise<string> {
    return (await this.api('session.create', { workspaceId: this.workspaceId, ...options })).sessionId;
  }

  async prompt(sessionId: string, text: string): Promise<void> {
    await this.api('session.prompt', { sessionId, mode: 'queue', content: [{ type: 'text', text }] });
  }

  /** Has the model call a tool, in a new session unless one is given. Resolves with what the model reads back. */
  async call(name: string, input: object, sessionId?: string): Promise<string> {
    const { prompt, result } = this.model.script(name, input);
    await this.prompt(sessionId ?? (await this.newSession()), prompt);
    return result;
  }

  async history(sessionId: string): Promise<{ type: string; data: object }[]> {
    return (await this.api('session.history', { sessionId })).events.map(({ event }) => event);
  }

  /** Opens DSH's page on that session, and returns its composer. */
  async show(page: Page, sessionId: string) {
    await page.addInitScript(
      (id) => localStorage.setItem('dsh.sessions.current', JSON.stringify({ sessionId: id })),
      sessionId,
    );
    await page.addLocatorHandler(page.getByText('Internal Testing Notice'), () =>
      page.getByRole('button', { name: 'Continue' }).click(),
    );
    await page.goto(this.origin);
    await expect(page.locator('textarea')).toBeEditable();
    return page.locator('textarea');
  }
}
