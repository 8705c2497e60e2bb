import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { bundleOf } from '@sayso/notebook/export/bundle';
import { expect, onTestFinished, test } from 'vitest';
import { enRecord } from '../../apps/pwa/src/locales/en-record.ts';
import { send } from '../support/client.ts';
import { FakeModel } from '../support/fake-model.ts';
import { fresh, hasProgram } from '../support/fresh.ts';
import { LocalServer } from '../support/local-server.ts';
import { finished, PASSPHRASE } from '../support/sayso.ts';
import { PATIENCE } from './dice.ts';
import { approved, denied, furnish } from './furnish.ts';

const SENDING = 'trace=execve,socket,connect,sendto,sendmsg,sendmmsg';

test.runIf(hasProgram('strace'))(
  'a whole journey connects only where and when approved',
  PATIENCE,
  async () => {
    const sayso = fresh();
    const site = await new LocalServer((_seen, response) => response.end('{}')).listen();
    const model = await new FakeModel().listen();
    onTestFinished(() => [site, model].forEach((server) => server.close()));
    const trace = join(sayso.scratch, 'trace');
    const traced = {
      cwd: sayso.scratch,
      through: ['strace', '-fAo', trace, '-s0', '--seccomp-bpf', '-e', SENDING],
    };
    const lines = () => readFileSync(trace, 'utf8').split('\n');
    const reached = () =>
      lines()
        .filter((line) => /sa_family=AF_INET/.test(line))
        .map((line) => `${/"([\d.:a-f]+)"/.exec(line)?.[1]} ${/htons\((\d+)\)/.exec(line)?.[1]}`);

    expect((await sayso.run(['init'], PASSPHRASE, traced)).code).toBe(0);
    await sayso.start(traced);
    // Ending strace would leave the host running.
    const hostId = Number.parseInt(lines().find((line) => line.includes('execve') && line !== lines()[0]));
    const ended = finished(sayso.host);
    onTestFinished(async () => {
      if (sayso.host.exitCode === null) process.kill(hostId, 'SIGKILL');
      await ended;
    });
    expect((await send(sayso, { path: '/' })).status).toBe(200);
    const { person } = await furnish(sayso, { sitePort: site.port, modelPort: model.port });
    const call = (name, input) => person.client.call(name, input);

    expect((await call('notes.list', { search: 'door', limit: 5 })).notes).toHaveLength(1);
    await call('export.begin', { format: 'bundle', count: 1, isEncrypted: false, passphrase: PASSPHRASE });
    await buffer(bundleOf([], enRecord.document, { sign: (bytes) => call('export.sign', { bytes }) }));
    const { id } = await call('backup.begin', { passphrase: PASSPHRASE });
    while ((await call('backup.read', { id })).bytes.length > 0);
    await call('backup.proven', { id });

    const command = () => sayso.run(['run', '--', 'echo', 'ran'], '', traced);
    const request = () =>
      call('connectors.run', { name: 'relay', action: 'http', input: JSON.stringify({ url: site.origin }) });
    const chat = (digit) =>
      call('chat.send', { chat: digit.repeat(24), text: 'Hello', noteIds: [], kept: [] });
    expect(await denied(person, command())).toMatchObject({ code: 1, stdout: '' });
    expect(await approved(person, command())).toMatchObject({ code: 0, stdout: 'ran\n' });
    expect(await denied(person, request())).toMatchObject({ code: 'denied' });
    expect(await denied(person, chat('1'))).toMatchObject({ code: 'denied' });
    expect(reached()).toEqual([]);

    await approved(person, request());
    await approved(person, chat('2'));
    await person.client.lock();
    process.kill(hostId);
    await ended;
    expect([site.seen.length, model.seen.length]).toEqual([1, 1]);
    const places = reached().map((place) => place.replace(/^(127\.0\.0\.1|::1) /, ''));
    expect([...new Set(places)]).toEqual([site.port, model.port].map(String));
    // A name can also be looked up through a local service, such as nscd or systemd-resolved.
    expect(lines().filter((line) => line.includes('sun_path') && !line.includes(sayso.scratch))).toEqual([]);
    expect(lines().filter((line) => /AF_INET6?, SOCK_DGRAM/.test(line))).toEqual([]);
  },
);
