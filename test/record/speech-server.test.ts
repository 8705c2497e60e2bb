import { readWav } from '@sayso/voice';
import { expect, onTestFinished, test } from 'vitest';
import { Approver } from '../support/approver.ts';
import { fresh } from '../support/fresh.ts';
import { LocalServer } from '../support/local-server.ts';
import { chunk, SpokenTurn } from '../support/speaker.ts';

test('a speech server is added by passkey, and gets one turn’s audio only after its own disclosure', async () => {
  const server = await new LocalServer((_seen, response) =>
    response.end('{"text":" Llegó tarde. "}'),
  ).listen();
  onTestFinished(() => server.close());
  const sayso = await (await fresh().init()).start();
  const person = await Approver.unlock(sayso);
  const { client } = person;
  const add = (url) => client.call('speechServer.add', { url, model: '', language: 'ES' });
  for (const url of ['https://speech.invalid', sayso.origin, 'http://localhost@speech.invalid'])
    await expect(add(url)).rejects.toMatchObject({ code: 'bad_endpoint' });
  await Promise.all([add(`localhost:${server.port}/v1`), person.approveNext()]);

  const denied = new SpokenTurn(person, 'server');
  const card = await person.nextCard();
  expect(card.action).toMatchObject({
    kind: 'speech_turn',
    server: { url: `${server.origin}/v1/audio/transcriptions`, language: 'es' },
  });
  await expect(
    client.call('qwen.audio', { turn: denied.turn, index: 0, pcm: chunk(0) }),
  ).rejects.toMatchObject({ code: 'cancelled' });
  await client.call('gate.deny', { ids: [card.id] });
  expect([await denied.result, server.seen]).toEqual(['denied', []]);

  async function speak() {
    const { turn, result } = await new SpokenTurn(person, 'server').approve();
    for (let index = 0; index < 10; index++)
      await client.call('qwen.audio', { turn, index, pcm: chunk(index) });
    await client.call('qwen.commit', { turn });
    return result;
  }
  expect(await speak()).toMatchObject({ transcript: 'Llegó tarde.' });
  const [{ headers, body }] = server.seen;
  expect(Object.keys(headers).sort()).toEqual(['connection', 'content-length', 'content-type', 'host']);
  const form = await new Response(body, { headers: { 'content-type': headers['content-type'] } }).formData();
  expect([form.get('model'), form.get('language'), form.get('response_format')]).toEqual([
    'whisper-1',
    'es',
    'json',
  ]);
  let samples = 0;
  for await (const { length } of readWav([new Uint8Array(await form.get('file').arrayBuffer())]))
    samples += length;
  expect(samples).toBe(16_000);

  for (const answer of [
    (response) => response.writeHead(307, { location: '/elsewhere' }).end(),
    (response) => response.end('x'.repeat(2e6)),
  ]) {
    server.answer = (_seen, response) => answer(response);
    expect(await speak()).toBe('server_failed');
  }
  expect(server.seen).toHaveLength(3);
});
