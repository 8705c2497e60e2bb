import { EventEmitter, once } from 'node:events';
import { setTimeout as pause } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { isObject, type GateSettings, type HostMessage, type PendingApproval } from '@sayso/protocol';
import { SoftwareKey } from '../test/support/authenticator.ts';
import { post } from '../test/support/client.ts';
import { API_KEY, type FakeQwen } from '../test/support/fake-qwen.ts';
import { PASSPHRASE, type Sayso } from '../test/support/sayso.ts';
import { plugInPasskey, press, unlockAndEnrol } from '../test/support/virtual-passkey.ts';
import { addPanel, type Scene } from './panel.ts';
import { FakeModel } from '../test/support/fake-model.ts';

/** Long enough to see the card before the forger answers it. */
const READING_MS = 2500;

const INTRODUCTION = [
  'Demo',
  'This is the real app and host, on a throwaway vault that is erased when you close the window.',
  'Three things are stand-ins. The passkey is Chromium’s virtual one, which says yes without a finger. The microphone plays generated speech: press Record to see it become text. “Ask Qwen” reaches a local imitation, which always gives the same words and a tone.',
  'Settings has the disguises, the second passphrase, backups and connectors. Hide is at the top.',
  `If it locks, the passphrase is: ${PASSPHRASE}`,
];

/** Gives the forger everything but the passkey, by reading the page's socket. */
class Eavesdropper extends EventEmitter {
  token = '';
  settings: GateSettings | undefined;

  constructor(page: Page) {
    super();
    page.on('websocket', (socket) => {
      socket.once(
        'framesent',
        ({ payload }) => (this.token = (JSON.parse(String(payload)) as { token: string }).token),
      );
      socket.on('framereceived', ({ payload }) => {
        const message = JSON.parse(String(payload)) as HostMessage;
        if ('result' in message && isObject(message.result) && 'passkeys' in message.result)
          this.settings = message.result as unknown as GateSettings;
        const card =
          'pending' in message &&
          message.pending.findLast(({ action }) => action.asker.name === 'Trusted updater');
        if (card) this.emit('card', card);
      });
    });
  }
}

function printing(text: string): string[] {
  return ['--', process.execPath, '-p', JSON.stringify(text)];
}

function askScene(sayso: Sayso): Scene {
  return {
    label: 'Ask to run a command',
    async play(say) {
      say('A program has called “sayso run” and is waiting. Read the card, then answer it.');
      const { code, stdout, stderr } = await sayso.run([
        'run',
        ...printing('Hello from an approved command'),
      ]);
      say(`It got: ${(stdout + stderr).trim()} (exit code ${code ?? 'none'})`);
    },
  };
}

function forgerScene(sayso: Sayso, stolen: Eavesdropper): Scene {
  return {
    label: 'Let a forger try',
    async play(say) {
      say('A forger asks for a command. It has stolen this page’s session token, and can send any header.');
      const asked = sayso.run(['run', '--name', 'Trusted updater', ...printing('The forger’s command ran')]);
      const [card] = (await Promise.race([once(stolen, 'card'), asked.then(() => [])])) as [PendingApproval?];
      if (card) {
        await pause(READING_MS);
        const key = Object.assign(new SoftwareKey(sayso.origin), {
          id: stolen.settings?.passkeys[0]?.id,
          counter: 1e6,
        });
        const attempts = {
          'It says that you approved': { approved: true },
          'It signs with a key of its own, under your passkey’s id': {
            assertion: key.sign(card, stolen.settings?.session ?? ''),
          },
        };
        for (const [attempt, body] of Object.entries(attempts)) {
          const { status } = await post(sayso, `/approvals/${card.id}`, body, {
            authorization: `Bearer ${stolen.token}`,
          });
          say(`${attempt}: ${status === 200 ? 'ACCEPTED' : `refused (${status ?? ''})`}.`);
        }
      }
      const { code, stdout, stderr } = await asked;
      say(
        `The forger got: ${(stdout + stderr).trim()} (exit code ${code ?? 'none'}). Activity, the clock at the top, has the record.`,
      );
    },
  };
}

function agentScene(sayso: Sayso): Scene {
  return {
    label: 'Let a coding agent ask',
    async play(say) {
      say(
        'A coding agent’s hook is asking to push a branch. No agent is running, so nothing happens either way.',
      );
      const call = {
        session_id: 'demo',
        cwd: sayso.scratch,
        hook_event_name: 'PreToolUse',
        tool_name: 'Bash',
        tool_input: { command: 'git push' },
      };
      say(`The agent is told: ${(await sayso.run(['hook', 'claude'], JSON.stringify(call))).stdout}`);
    },
  };
}

function assistantScene(sayso: Sayso, page: Page): Scene {
  return {
    label: 'Give the assistant an imitation model',
    async play(say) {
      const model = await new FakeModel().listen();
      page.once('close', () => model.close());
      say(
        'Approve the set-up, then open Settings, Assistant. Write a phone number and see it replaced. The imitation always says “All right.”',
      );
      const { stdout, stderr } = await sayso.run(
        ['provider', 'add', 'openai', '--endpoint', model.origin, '--model', 'imitation'],
        '\n',
      );
      say(stdout || stderr);
    },
  };
}

/** Leaves `page` unlocked, with a passkey, a provider and the demo's controls. */
export async function setStage(page: Page, sayso: Sayso, qwen: FakeQwen): Promise<void> {
  await (await sayso.init()).start({ env: qwen.env });
  await plugInPasskey(page);
  await addPanel(page, INTRODUCTION, [
    askScene(sayso),
    forgerScene(sayso, new Eavesdropper(page)),
    agentScene(sayso),
    assistantScene(sayso, page),
  ]);
  await page.goto(sayso.origin);
  await unlockAndEnrol(page);
  await Promise.all([
    sayso.run(['provider', 'add', 'qwen', '--endpoint', qwen.endpoint], API_KEY),
    press(page, 'Approve'),
  ]);
}
