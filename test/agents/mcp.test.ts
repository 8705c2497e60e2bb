import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { Approver } from '../support/approver.ts';
import { fresh } from '../support/fresh.ts';
import { mcpClient } from '../support/mcp-client.ts';
import { sharedOwner } from '../support/owner.ts';

const owner = sharedOwner();
const { server } = owner;
const KEY = 'test-key-0123456789/abc';
const PATIENT = { timeout: 30_000 };

const request = () => ({ name: 'api__http', arguments: { url: `${server.origin}/items` } });
const refusal = (text) => ({ isError: true, content: [{ type: 'text', text }] });
const waiting = () => owner.person.client.events.findLast(({ event }) => event === 'waiting').pending;
const agents = async () => (await owner.call('agents.list')).agents;

async function connect(sayso = owner.sayso, options?) {
  const client = await mcpClient(sayso, options);
  onTestFinished(() => client.close());
  return client;
}

async function admitted(options?) {
  const client = await connect(owner.sayso, options);
  return { client, ...(await owner.answering(client.listTools())) };
}

beforeAll(async () => {
  const { host } = owner;
  const capabilities = [
    { type: 'NetworkOutbound', host },
    { type: 'KeychainRead', key: 'token', host },
  ];
  await owner.install('api', capabilities, { token: KEY });
  server.answer = ({ headers }, response) => response.end(`You sent ${headers.authorization}`);
});

test.each(['legacy', 'auto'])('an admitted client (%s) uses an API without holding its key', async (mode) => {
  const { client, cards, result } = await admitted({ versionNegotiation: { mode } });
  expect(cards).toMatchObject([{ kind: 'admit_agent', scope: 'connectors', asker: { name: 'Test agent' } }]);
  expect(result.tools).toContainEqual(
    expect.objectContaining({ name: 'api__http', description: expect.any(String) }),
  );

  server.seen.length = 0;
  expect((await owner.answering(client.callTool(request()), false)).result).toMatchObject(
    refusal('Not approved.'),
  );
  expect(server.seen).toEqual([]);

  const call = await owner.answering(client.callTool(request()));
  expect(server.seen).toMatchObject([{ headers: { authorization: `Bearer ${KEY}` } }]);
  expect(call.result.structuredContent).toMatchObject({ body: 'You sent Bearer [key]' });
  expect(JSON.stringify(call.result)).not.toContain(KEY);
});

test('progress repeats while a person decides, and cancelling withdraws the card', async () => {
  const { client } = await admitted();
  const cancel = new AbortController();
  const seen = [];
  const call = client.callTool(request(), {
    signal: cancel.signal,
    onprogress: ({ progress }) => seen.push(progress),
  });
  await owner.person.nextCard();
  await expect.poll(() => seen.slice(0, 2), PATIENT).toEqual([1, 2]);
  cancel.abort();
  await expect(call).rejects.toThrow();
  await expect.poll(waiting, PATIENT).toEqual([]);
});

test('a bad call is refused, and the connection survives it', async () => {
  const { client } = await admitted();
  for (const call of [
    { name: 'absent__tool' },
    { name: 'a'.repeat(300) },
    { name: 'api__echo', arguments: { text: 'a'.repeat(70_000) } },
  ])
    expect(await owner.answering(client.callTool(call))).toMatchObject({
      result: { isError: true },
      cards: [],
    });
  const { result, cards } = await owner.answering(
    client.callTool({ name: 'api__echo', arguments: { a: 1 } }),
  );
  expect(result.structuredContent).toEqual({ a: 1 });
  expect(cards.map(({ kind }) => kind)).not.toContain('admit_agent');
});

test('a denied or revoked client has no tools, and asks again when it next needs them', async () => {
  await expect.poll(agents, PATIENT).toEqual([]);
  const client = await connect();
  expect((await owner.answering(client.listTools(), false)).result.tools).toEqual([]);
  expect((await owner.answering(client.listTools())).result.tools).not.toEqual([]);

  const call = client.callTool(request());
  await owner.person.nextCard();
  await owner.call('agents.revoke', { id: (await agents())[0].id });
  expect(await call).toMatchObject({ isError: true });
  expect(await owner.answering(client.callTool(request()), false)).toMatchObject({
    result: refusal('Not approved.'),
    cards: [{ kind: 'admit_agent' }],
  });
});

test('listing does not hang on a person who is slow, and the client is told once it is admitted', async () => {
  const client = await connect();
  const changed = new Promise((resolve) =>
    client.setNotificationHandler('notifications/tools/list_changed', resolve),
  );
  expect((await client.listTools()).tools).toEqual([]);
  await owner.person.approveNext();
  await changed;
  expect((await client.listTools()).tools).not.toEqual([]);
});

test('it starts with Sayso stopped, asks once Sayso is open, and loses its admission on locking', async () => {
  const sayso = await (await fresh().init()).start();
  const { key } = await Approver.unlock(sayso);
  await sayso.stop();
  const client = await connect(sayso);
  const away = refusal('This tool is not available now.');
  expect((await client.listTools()).tools).toEqual([]);
  expect(await client.callTool(request())).toMatchObject(away);

  await (await Approver.unlock(await sayso.start(), key)).approveNext();
  await sayso.run(['hide']);
  expect(await client.callTool(request())).toMatchObject(away);
  expect((await (await Approver.unlock(sayso, key)).nextCard()).action.kind).toBe('admit_agent');
});
