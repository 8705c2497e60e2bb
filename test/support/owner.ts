import { afterAll, beforeAll } from 'vitest';
import { Approver } from './approver.ts';
import { manifestWith, RELAY, signed } from './connectors.ts';
import { LocalServer } from './local-server.ts';
import { Sayso } from './sayso.ts';

/** One real host for a test file, with a person who has a passkey, and a server on loopback. */
export function sharedOwner(launch?) {
  const sayso = new Sayso();
  const server = new LocalServer((_seen, response) => response.end('{}'));
  const owner = {
    sayso,
    server,
    person: undefined,
    get host() {
      return `localhost:${server.port}`;
    },
    call: (name, input = {}) => owner.person.client.call(name, input),

    /** Approves every card that comes up, or denies it. `result` is the value, or else the failure's code. */
    async answering(work, isApproved = true) {
      const cards = [];
      let message;
      const outcome = work
        .catch((error) => ((message = error.message), error.code))
        .then((result) => ({ result }));
      for (;;) {
        const done = new AbortController();
        const next = await Promise.race([outcome, owner.person.nextCard(done.signal)]).finally(() =>
          done.abort(),
        );
        if ('result' in next) return { ...next, cards, message };
        cards.push(next.action);
        if (isApproved) await owner.person.answer(next, owner.person.key.sign(next, owner.person.session));
        else await owner.call('gate.deny', { ids: [next.id] });
      }
    },
    install: (name, capabilities, keys = {}, manifest = signed(manifestWith(capabilities, { name }))) =>
      owner.answering(owner.call('connectors.install', { manifest, bytes: RELAY, keys })),
    builtIn: (template, name, target, rest = {}) =>
      owner.answering(
        owner.call('connectors.addBuiltIn', { template, name, target, key: '', mayWrite: false, ...rest }),
      ),
    run: (name, action, input = {}, isApproved = true) =>
      owner.answering(
        owner
          .call('connectors.run', { name, action, input: JSON.stringify(input) })
          .then(({ output }) => output),
        isApproved,
      ),
  };
  beforeAll(async () => {
    await server.listen();
    owner.person = await Approver.unlock(await (await sayso.init()).start(launch?.(sayso)));
    await owner.answering(owner.call('gate.changePolicy', { breakerFailures: 100, asksPerMinute: 6000 }));
  });
  afterAll(() => (server.close(), sayso.remove()));
  return owner;
}
