import { stringify } from 'smol-toml';
import { Approver } from '../support/approver.ts';
import { draftOf } from '../support/client.ts';
import { manifestWith, RELAY, signed } from '../support/connectors.ts';

export const API_KEY = 'stand-in-key-0123456789';
export const NOTE = 'The door was locked at ten. Café, 你好, مرحبا 🙂';
export const ATTACHMENT = Buffer.from('%PDF-1.4 not a real document\n'.repeat(200));
export const FILE_ID = 'f'.repeat(24);

export async function approved(person, work) {
  const [result] = await Promise.all([work, person.approveNext()]);
  return result;
}

export async function denied(person, work) {
  const outcome = work.catch((error) => error);
  await person.client.call('gate.deny', { ids: [(await person.nextCard()).id] });
  return outcome;
}

/** Puts one of each kind of thing into a running host's new vault. Every address in it is a port on loopback. */
export async function furnish(sayso, { sitePort, modelPort }) {
  const person = await Approver.unlock(sayso);
  const call = (name, input) => person.client.call(name, input);
  const ask = (name, input) => approved(person, call(name, input));

  const file = { id: FILE_ID, name: 'letter.pdf', type: 'application/pdf' };
  await call('files.append', { ...file, index: 0, bytes: ATTACHMENT });
  const rest = {
    details: { happenedOn: '2026-04-05', place: 'Kitchen', report: '17', tags: ['door'], notebook: 'Home' },
    files: [FILE_ID],
    timeZone: { name: 'Asia/Kolkata', minutesAhead: 330 },
    heard: true,
  };
  const first = await call(
    'notes.save',
    draftOf('The door was locked.', { ...rest, transcript: 'the dour' }),
  );
  const editing = { id: first.id, revision: first.revision };
  const note = await call('notes.save', draftOf(NOTE, { ...rest, editing }));
  await call('notes.save', draftOf('Longer than a block. '.repeat(300)));
  await call('drafts.keep', draftOf('Not finished'));

  const host = `localhost:${sitePort}`;
  const capabilities = [
    { type: 'NetworkOutbound', host },
    { type: 'KeychainRead', key: 'token', host },
  ];
  const manifest = signed(manifestWith(capabilities));
  const bot = stringify({
    name: 'echo',
    steps: [{ connector: 'relay', action: 'echo', input: { said: 'hello' } }],
  });
  const endpoint = `localhost:${modelPort}`;
  await ask('gate.changePolicy', { breakerFailures: 100, asksPerMinute: 6000, deadManActions: 100_000 });
  await ask('connectors.install', { manifest, bytes: RELAY, keys: { token: API_KEY } });
  await ask('bots.save', { toml: bot });
  await ask('assistant.add', { api: 'openai', endpoint, model: 'm1', proxy: '', key: API_KEY });
  await ask('qwen.add', { endpoint: `ws://${endpoint}`, key: API_KEY });
  return { person, note, manifest, bot };
}
