import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { WebSocket } from 'ws';
import { microphoneFlags } from '../scripts/chromium.ts';
import { Approver } from '../test/support/approver.ts';
import { API_KEY, FakeQwen } from '../test/support/fake-qwen.ts';
import { Sayso } from '../test/support/sayso.ts';
import { addQwen, chunk, SpokenTurn } from '../test/support/speaker.ts';
import { plugInPasskey, press, unlockAndEnrol } from '../test/support/virtual-passkey.ts';
import { launchBrowser } from './browser.ts';
import { memoryOf, memoryRow, PROBED } from './probed.ts';
import { median, ms, percentile, spread, type Row } from './report.ts';

const TIMED_TURNS = 4;
const CHUNKS = 250;
const BETWEEN_CHUNKS_MS = 10;
const ANSWERS = 10;

/** From sending a chunk to the provider having it, through the host and directly, taking turns. */
async function benchChunks(person: Approver, qwen: FakeQwen): Promise<Row> {
  let arrive: (at: number) => void = () => undefined;
  qwen.faults = { 'input_audio_buffer.append': () => arrive(performance.now()) };
  const transit = async (send: () => unknown): Promise<number> => {
    await pause(BETWEEN_CHUNKS_MS);
    const arrived = new Promise<number>((resolve) => (arrive = resolve));
    const start = performance.now();
    await send();
    return (await arrived) - start;
  };
  const direct = new WebSocket(`${qwen.endpoint}/?model=direct`, {
    ca: readFileSync(qwen.env.NODE_EXTRA_CA_CERTS),
    headers: { authorization: `Bearer ${API_KEY}` },
  });
  await once(direct, 'open');
  const [hosted, plain]: [number[], number[]] = [[], []];
  for (let round = 0; round < TIMED_TURNS; round++) {
    const turn = await new SpokenTurn(person).approve();
    for (let index = 0; index < CHUNKS; index++) {
      const audio = chunk(index);
      hosted.push(await transit(() => turn.append(audio)));
      plain.push(
        await transit(() => direct.send(JSON.stringify({ type: 'input_audio_buffer.append', audio }))),
      );
    }
    await turn.finish(0);
  }
  direct.close();
  qwen.faults = {};
  const added = percentile(hosted, 0.99) - percentile(plain, 0.99);
  return {
    measure: 'A chunk, from the page’s socket to the provider',
    sayso: `${spread(hosted)}: adds ${ms(added)} at p99`,
    baseline: `direct ${spread(plain)}`,
    target: 'adds under 2 ms at p99',
    met: added < 2,
  };
}

async function benchLeaks(person: Approver, qwen: FakeQwen): Promise<Row[]> {
  const samples = [await memoryOf(person.sayso)];
  for (let round = 0; round < 4; round++) {
    for (let count = 0; count < 250; count++) {
      const answer = await (await new SpokenTurn(person).approve()).finish(5);
      if (typeof answer === 'string') throw new Error(answer);
      person.client.events.length = qwen.visits.length = 0;
    }
    await pause(1500);
    samples.push(await memoryOf(person.sayso));
  }
  const counts = samples.map(({ handles, files }) => `${handles}/${files}`);
  return [
    memoryRow('The host’s live memory after each 250 of 1,000 turns', samples),
    {
      measure: 'Its handles/open files, likewise',
      sayso: counts.slice(1).join(', '),
      baseline: '',
      target: 'flat',
      met: new Set(counts.slice(1)).size === 1,
    },
  ];
}

/** From the provider sending its first audio, which is a little before the host has it. */
async function benchFirstAudio(sayso: Sayso, qwen: FakeQwen): Promise<Row> {
  const browser = await launchBrowser(microphoneFlags(resolve('apps/pwa/public/sample.wav')));
  try {
    const page = await browser.newPage({ permissions: ['microphone'] });
    await plugInPasskey(page);
    await page.goto(sayso.origin);
    await unlockAndEnrol(page);
    await Promise.all([
      sayso.run(['provider', 'add', 'qwen', '--endpoint', qwen.endpoint], API_KEY),
      press(page, 'Approve'),
    ]);
    await page.getByText('Getting speech ready').waitFor({ state: 'hidden' });
    const starts = await page.evaluateHandle(() => {
      const times: number[] = [];
      // eslint-disable-next-line @typescript-eslint/unbound-method -- it is called with its own `this` below
      const { start } = AudioBufferSourceNode.prototype;
      AudioBufferSourceNode.prototype.start = function (when) {
        start.call(this, when);
        times.push(Date.now());
      };
      return times;
    });
    let sentAt = NaN;
    qwen.faults['response.create'] = (visit) => {
      sentAt = Date.now();
      visit.answer(0.8);
    };
    const waits = [];
    for (let round = 0; round < ANSWERS; round++) {
      for (const name of ['Ask Qwen', 'Approve']) await press(page, name);
      await page.getByLabel('Speak aloud').check();
      await page.getByText('Watt should I').waitFor();
      await press(page, 'Stop');
      await pause(500);
      waits.push((await starts.evaluate((times) => times.splice(0)[0] ?? NaN)) - sentAt);
      await press(page, 'Close');
    }
    return {
      measure: 'The provider’s first audio, to scheduled in the page',
      sayso: spread(waits),
      baseline: '',
      target: 'within 30 ms',
      met: median(waits) < 30,
    };
  } finally {
    await browser.close();
  }
}

async function withHost<T>(measure: (sayso: Sayso, qwen: FakeQwen) => Promise<T>): Promise<T> {
  const sayso = await new Sayso().init();
  const qwen = await new FakeQwen(sayso.scratch).listen();
  try {
    return await measure(await sayso.start({ env: { ...PROBED.env, ...qwen.env } }), qwen);
  } finally {
    await sayso.remove();
    qwen.close();
  }
}

export async function benchQwen(): Promise<Row[]> {
  const hosted = await withHost(async (sayso, qwen) => {
    const person = await Approver.unlock(sayso);
    await Promise.all([
      person.client.call('gate.changePolicy', { asksPerMinute: 6000 }),
      person.approveNext(),
    ]);
    await addQwen(person, { endpoint: qwen.endpoint });
    return [await benchChunks(person, qwen), ...(await benchLeaks(person, qwen))];
  });
  return [...hosted, await withHost(benchFirstAudio)];
}
