import { once } from 'node:events';
import { request, type IncomingMessage } from 'node:http';
import { randomHex } from '@sayso/crypto';
import { Approver } from '../test/support/approver.ts';
import { EVENTS, FakeModel } from '../test/support/fake-model.ts';
import { Sayso } from '../test/support/sayso.ts';
import { median, plainRow, spread, type Row } from './report.ts';

const MESSAGES = 60;

/** From the model's first word to the page's socket, and from Send to the model's socket. */
export async function benchAssistant(): Promise<Row[]> {
  const [sayso, model] = [await new Sayso().init(), await new FakeModel().listen()];
  const moments = { asked: 0, said: 0 };
  const events = EVENTS.openai({ text: ['Here they are, in order. '] });
  model.answer = (_seen, response) => {
    moments.asked = performance.now();
    response.write(events.slice(0, 2).join(''));
    setTimeout(() => {
      moments.said = performance.now();
      response.write(events[2]);
      setTimeout(() => response.end(events.slice(3).join('')), 20);
    }, 20);
  };
  try {
    const person = await Approver.unlock(await sayso.start());
    const { client } = person;
    const approved = (call: Promise<unknown>): Promise<unknown> => Promise.all([call, person.approveNext()]);
    await approved(client.call('gate.changePolicy', { asksPerMinute: 6000 }));
    await approved(
      client.call('assistant.add', {
        api: 'openai',
        endpoint: model.origin,
        model: 'm',
        proxy: '',
        key: 'a-key-for-the-benchmark',
      }),
    );
    let heard = 0;
    client.socket.on(
      'message',
      (data: Buffer) => (heard ||= data.includes('"said"') ? performance.now() : 0),
    );

    async function direct(text: string): Promise<[number, number]> {
      const start = performance.now();
      const [response] = (await once(
        request(`http://127.0.0.1:${model.port}/`, { method: 'POST', agent: false }).end(text),
        'response',
      )) as [IncomingMessage];
      let first = 0;
      for await (const chunk of response as AsyncIterable<Buffer>)
        first ||= chunk.includes('Here') ? performance.now() : 0;
      return [moments.asked - start, first - moments.said];
    }

    const rows: Row[] = [];
    for (const [name, repeats] of [
      ['A sentence', 1],
      ['8,000 characters', 200],
    ] as const) {
      const text = 'Please put these entries in date order. '.repeat(repeats);
      const [out, back, plainOut, plainBack] = [[], [], [], []] as [number[], number[], number[], number[]];
      let chat = '';
      for (let round = 0; round < MESSAGES; round++) {
        if (round % 5 === 0)
          await approved(
            client.call('chat.send', { chat: (chat = randomHex(12)), text: 'Hello', noteIds: [], kept: [] }),
          );
        heard = 0;
        const start = performance.now();
        await client.call('chat.send', { chat, text, noteIds: [], kept: [] });
        out.push(moments.asked - start);
        back.push(heard - moments.said);
        const [there, home] = await direct(text);
        plainOut.push(there);
        plainBack.push(home);
      }
      const [whole, plain] = [
        out.map((each, at) => each + (back[at] ?? NaN)),
        plainOut.map((each, at) => each + (plainBack[at] ?? NaN)),
      ];
      rows.push(
        {
          measure: `${name}: Send to first token, less the model's time`,
          sayso: spread(whole),
          baseline: `${spread(plain)} direct`,
          target: 'adds under 5 ms',
          met: median(whole) - median(plain) < 5,
        },
        plainRow('Of that, before the request leaves', spread(out), spread(plainOut)),
      );
    }
    return rows;
  } finally {
    model.close();
    await sayso.remove();
  }
}
