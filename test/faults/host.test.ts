// Fuzzes the real host. Every card that the fuzzing raises is denied, and every address and path is the test's own.
import { once } from 'node:events';
import { readdirSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { verifyReceipt } from '@sayso/policy';
import * as protocol from '@sayso/protocol';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { Approver } from '../support/approver.ts';
import { openSocket, send } from '../support/client.ts';
import { RELAY, writePackage } from '../support/connectors.ts';
import { LocalServer } from '../support/local-server.ts';
import { PASSPHRASE, Sayso } from '../support/sayso.ts';
import { Dice, PATIENCE, rounds } from './dice.ts';
import { API_KEY, FILE_ID, furnish, NOTE } from './furnish.ts';
import { mutateBytes, mutateValue, shaper } from './mutate.ts';

const sayso = new Sayso();
const server = new LocalServer((_seen, response) => response.end('{}'));
const call = (name, input = {}) => person.client.call(name, input);
let person, known, pinned, witness;

beforeAll(async () => {
  const { port, origin } = await server.listen();
  await (await sayso.init()).start({ cwd: sayso.scratch, env: { HOME: sayso.scratch } });
  const made = await furnish(sayso, { sitePort: port, modelPort: port });
  person = made.person;
  sayso.log = '';
  witness = await call('notes.save', { id: 'b'.repeat(24), sequence: 1, text: `${NOTE}!`, heard: false });
  const file = join(sayso.scratch, 'bot.toml');
  writeFileSync(file, made.bot);
  const folder = writePackage(join(sayso.scratch, 'relay'), made.manifest);
  // Fuzzing may not name another computer or folder, or reach the desktop.
  pinned = {
    ...{ endpoint: origin, url: origin, target: origin, proxy: '', folder, file, argv: ['true'] },
    ...{ isSystemWide: false, isWanted: false },
  };
  known = {
    id: [made.note.id, FILE_ID, 'c'.repeat(24)],
    name: ['relay', 'echo', 'other'],
    action: ['echo', 'state_set'],
    tool: ['relay__echo', 'Edit'],
    manifest: [made.manifest],
    toml: [made.bot],
    bytes: [RELAY],
    key: [API_KEY],
    type: ['image/png'],
    happenedOn: ['2026-04-05', '0000-01-01'],
    fingerprint: ['d'.repeat(64)],
    profile: ['calculator'],
    language: ['es'],
    shortcut: ['Alt+F9'],
    env: [['A=b']],
    revision: [1],
    savedAt: [[1]],
  };
}, PATIENCE.timeout);

afterAll(() => (server.close(), sayso.remove()));

afterEach(() => {
  expect([sayso.host.exitCode, sayso.log, server.seen]).toEqual([null, '', []]);
});

function pin(value) {
  if (!protocol.isObject(value) || value instanceof Uint8Array) return value;
  const entries = Object.entries(value).map(([key, each]) => [
    key,
    Object.hasOwn(pinned, key) ? pinned[key] : pin(each),
  ]);
  // Without an endpoint, a provider would have its real one.
  if ('key' in value && !('template' in value)) entries.push(['endpoint', pinned.endpoint]);
  return Object.fromEntries(entries);
}

function inputsFrom(dice) {
  const shape = shaper(dice, known);
  const any = (schema) => pin(dice.oneIn(3) ? mutateValue(dice, shape(schema)) : shape(schema));
  const until = (isValid) => (schema) => {
    for (let tries = 0; tries < 2000; tries++) {
      const input = any(schema);
      if (schema.safeParse(input).success === isValid) return input;
    }
    throw new Error('No such input was found. Add to `known`.');
  };
  return { any, valid: until(true), invalid: until(false) };
}

/** Denies every card until `work` is over. */
async function denying(work) {
  const done = new AbortController();
  const outcome = work.finally(() => done.abort());
  outcome.catch(() => undefined);
  for (;;) {
    const card = await person.nextCard(done.signal).catch(() => undefined);
    if (!card) return outcome;
    await call('gate.deny', { ids: [card.id] });
  }
}

function expectNoLeak(answer, where, secrets = [API_KEY, PASSPHRASE, 'The door was']) {
  for (const secret of [...secrets, '"internal"', '    at ']) expect(answer, where).not.toContain(secret);
}

function dial() {
  const folder = join(sayso.scratch, `sayso-${process.getuid()}`);
  const socket = connect(
    join(
      folder,
      readdirSync(folder).find((name) => name.endsWith('.sock')),
    ),
  );
  const replies = [];
  const lines = createInterface(socket).on('line', (line) => replies.push(line));
  for (const each of [socket, lines]) each.on('error', () => undefined);
  const closed = new Promise((resolve) => socket.once('close', resolve));
  const until = async (pattern) => {
    while (!socket.closed && !replies.some((line) => pattern.test(line)))
      await Promise.race([closed, new Promise((resolve) => lines.once('line', resolve))]);
  };
  return { socket, replies, closed, until, say: (value) => socket.write(`${JSON.stringify(value)}\n`) };
}

test('a receipt that was changed is refused, or says what it said before', PATIENCE, async () => {
  const dice = new Dice('receipt');
  const { items } = await call('activity.list', { limit: 1 });
  const receipt = await call('activity.receipt', { id: items[0].id, passphrase: PASSPHRASE });
  const fingerprint = await verifyReceipt(receipt);
  for (let round = 0; round < rounds(100, 5000); round++) {
    const { data } = protocol.receipt.safeParse(mutateValue(dice, receipt));
    const signer = data && (await verifyReceipt(data).catch(() => undefined));
    if (signer) expect([signer, data.statement]).toEqual([fingerprint, receipt.statement]);
  }
});

test('a request that cannot be signed is refused as such, and recorded', async () => {
  const caller = dial();
  caller.say({ ask: 'connect', name: 'a\uD800', scope: 'gate' });
  await caller.closed;
  expect(caller.replies.at(-1)).toContain('bad_request');
  expect((await call('activity.list', { limit: 1 })).items).toMatchObject([
    { event: 'refused', reason: 'bad_request', attempt: { asker: { name: 'a\uFFFD' } } },
  ]);
});

test('a bad frame closes its own socket, before or after the hello', PATIENCE, async () => {
  const dice = new Dice('frames');
  for (let round = 0; round < rounds(20, 1000); round++) {
    const socket = await openSocket(sayso);
    socket.send(mutateBytes(dice, JSON.stringify({ token: 'e'.repeat(64) })), { binary: dice.oneIn(2) });
    await once(socket, 'close');
  }
  // Each of these costs an unlock.
  const { invalid } = inputsFrom(dice);
  for (const name of Object.keys(protocol.calls).filter((_, index) => index % rounds(50, 1) === 0)) {
    const { client } = await Approver.unlock(sayso, person.key);
    await expect(client.call(name, invalid(protocol.calls[name]))).rejects.toThrow('unreachable');
    expect(await client.closed).toBe(protocol.CLOSE_REFUSED);
  }
});

test('every line from an admitted agent is answered or ends its connection', PATIENCE, async () => {
  const dice = new Dice('agent');
  const { valid, invalid } = inputsFrom(dice);
  for (let round = 0; round < rounds(4, 60); round++) {
    const agent = dial();
    agent.say({ ask: 'connect', name: 'Fuzzer', scope: round % 2 ? 'gate' : 'connectors' });
    // Admission lets it do nothing but ask.
    const card = await person.nextCard();
    expect(card.action.kind).toBe('admit_agent');
    await person.answer(card, person.key.sign(card, person.session));
    await agent.until(/admitted/);
    for (let id = 1; id <= 8 && !agent.socket.closed; id++) {
      const message = valid(protocol.agentMessage);
      const isAnswered = ['tools', 'run', 'tool'].includes(message.call);
      agent.say(isAnswered ? { ...message, id } : message);
      if (isAnswered) await denying(agent.until(new RegExp(`^{"id":${id},"(?!state":"waiting)`)));
    }
    agent.say(invalid(protocol.agentMessage));
    await agent.closed;
    expectNoLeak(agent.replies.join(), `round ${round}`);
  }
});

test('every request on the local socket is answered', PATIENCE, async () => {
  const dice = new Dice('local');
  const { any, valid } = inputsFrom(dice);
  for (let round = 0; round < rounds(6, 200); round++) {
    for (const schema of protocol.localRequest.options) {
      const request = round === 0 ? valid(schema) : any(schema);
      // These two do as they are told, and have tests of their own.
      if (['hide', 'panic'].includes(request?.ask)) request.extra = true;
      const caller = dial();
      caller.say(request);
      await denying(caller.closed);
      expectNoLeak(caller.replies.join(), JSON.stringify(request).slice(0, 500));
    }
    const caller = dial();
    caller.socket.write(Buffer.concat([mutateBytes(dice, '{"ask":"mode"}'), Buffer.from('\n')]));
    await caller.closed;
    expect(caller.replies.join()).toMatch(/bad_request|too_large|isEphemeral/);
  }
});

test('every call on the page’s socket is answered', PATIENCE, async () => {
  const dice = new Dice('calls');
  const { valid } = inputsFrom(dice);
  // A tightened rule takes effect unasked, and would have the rest refused at the door.
  const { 'gate.changePolicy': policy, ...others } = protocol.calls;
  for (const group of [others, { 'gate.changePolicy': policy }]) {
    for (let round = 0; round < rounds(4, 40); round++) {
      for (const [name, schema] of Object.entries(group)) {
        const input = valid(schema);
        const answer = await denying(call(name, input).catch(({ code, message }) => ({ code, message })));
        const where = `${name} ${JSON.stringify(input).slice(0, 500)}`;
        // The fuzzer may have saved the key as a note's text, so only a failure is searched for it.
        expectNoLeak(JSON.stringify([answer]), where, answer?.code ? undefined : [PASSPHRASE]);
        expect(answer?.code, where).not.toBe('unreachable');
      }
    }
  }
  expect(await call('notes.get', { id: witness.id })).toEqual(witness);
});

test(
  'every route answers, with or without a session, and the vault is whole afterwards',
  PATIENCE,
  async () => {
    const dice = new Dice('routes');
    const { any } = inputsFrom(dice);
    const { '/vault/lock': lock, ...others } = protocol.routes;
    const more = { [`/approvals/${FILE_ID}`]: protocol.approval, '/vault/restore': lock, '/watch': lock };
    for (const group of [{ ...others, ...more }, { '/vault/lock': lock }]) {
      for (let round = 0; round < rounds(12, 150); round++) {
        for (const [route, schema] of Object.entries(group)) {
          const json = JSON.stringify(any(schema));
          const path = dice.oneIn(10) ? `${route}${dice.pick(['/', '%', '%00', '?a=%', '/..'])}` : route;
          const headers = {
            origin: sayso.origin,
            'content-type': dice.oneIn(8) ? 'application/octet-stream' : 'application/json',
            authorization: `Bearer ${dice.oneIn(4) ? 'wrong' : person.client.unlocked.token}`,
          };
          const isBodyless = dice.oneIn(10);
          const whole = json.slice(0, protocol.MAX_BODY_BYTES / 4);
          const sent = dice.oneIn(4) ? mutateBytes(dice, whole).subarray(0, protocol.MAX_BODY_BYTES) : whole;
          const method = isBodyless ? dice.pick(['GET', 'HEAD', 'PUT', 'POST']) : 'POST';
          const { status, body } = await send(
            sayso,
            { method, path, headers },
            isBodyless ? undefined : sent,
          );
          const where = `${method} ${path} ${String(sent).slice(0, 500)}`;
          expect(status, where).toBeLessThan(500);
          expectNoLeak(body, where);
        }
      }
    }
    await person.client.lock();
    expect(await sayso.run(['vault', 'check'], PASSPHRASE)).toMatchObject({ code: 0 });
  },
);
