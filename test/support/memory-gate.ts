import { GateService, redeem } from '@sayso/policy';
import { SaysoError } from '@sayso/protocol';
import { SoftwareKey } from './authenticator.ts';
import { newHome, unlock } from './memory-vault.ts';

export const SITE = { origin: 'http://localhost:4870', rpId: 'localhost' };
export const LOCAL = { kind: 'local', name: 'test' };
export const shell = (word = 'true') => ({ kind: 'shell', argv: [word] });

export class FakeClock {
  wall = Date.UTC(2027, 0, 1);
  elapsed = 0;
  timers = new Set();
  now = () => this.wall;
  steady = () => this.elapsed;

  after(milliseconds, callback) {
    const timer = { at: this.elapsed + milliseconds, callback };
    this.timers.add(timer);
    return () => this.timers.delete(timer);
  }

  advance(milliseconds) {
    this.wall += milliseconds;
    this.elapsed += milliseconds;
    for (const timer of this.timers)
      if (timer.at <= this.elapsed && this.timers.delete(timer)) timer.callback();
  }
}

/** The real gate, verifier and store, in memory, on a clock that the test moves. */
export async function memoryGate({ policy = {}, home, key, clock = new FakeClock(), site = SITE } = {}) {
  home ??= await newHome();
  const vault = await unlock(home);
  const world = {
    home,
    vault,
    clock,
    policy,
    isAppAttached: true,
    key: key ?? new SoftwareKey(SITE.origin),
    done: [],
  };
  const service = await GateService.open({
    store: vault.store,
    site,
    clock,
    configuredPolicy: async () => world.policy,
    isAppAttached: () => world.isAppAttached,
    confirmPassphrase: async (text) => {
      if (text !== 'right') throw new SaysoError('wrong_passphrase');
    },
    announce: () => undefined,
  });
  const page = { binding: crypto.randomUUID(), signal: new AbortController().signal };
  const calls = service.handlersFor(page);
  if (!key) {
    const { challenge } = await calls['passkeys.begin']({ passphrase: 'right' });
    await calls['passkeys.finish']({ name: 'Key', registration: world.key.register(challenge) });
  }

  const approve = (card, tweaks, passphrase) =>
    service.gate.approve(card.id, page.binding, {
      assertion: world.key.sign(card, page.binding, tweaks),
      passphrase,
    });

  /** Resolves once the request is parked or over. `result` is 'done' or the refusal's code. */
  async function ask(deed, { perform, ...request } = {}) {
    const caller = new AbortController();
    let onParked;
    const parked = new Promise((resolve) => (onParked = () => resolve(service.gate.pending().at(-1))));
    const result = service.gate
      .ask(
        { asker: LOCAL, signal: caller.signal, describe: () => deed, onParked, ...request },
        async (grant) => {
          const granted = redeem(grant, deed.kind);
          world.done.push(granted.action);
          return (await perform?.(granted, grant)) ?? {};
        },
      )
      .then(
        () => 'done',
        (error) => error.code ?? error,
      );
    return { card: await Promise.race([parked, result.then(() => undefined)]), result, caller };
  }

  async function approved(deed, request) {
    const { card, result } = await ask(deed, request);
    if (card) await approve(card).catch(() => undefined);
    return result;
  }

  /** Approves the card that `work` brings up. */
  async function approving(work) {
    await approve(await nextCard());
    return work;
  }

  /** The next request that is about the gate itself. */
  async function nextCard(skip = 0) {
    const find = () => service.gate.pending().filter(({ action }) => action.kind !== 'shell')[skip];
    while (!find()) await new Promise(setImmediate);
    return find();
  }

  async function addSpare() {
    const { challenge } = await calls['passkeys.begin']({});
    await approving(
      calls['passkeys.finish']({
        name: 'Spare',
        registration: new SoftwareKey(SITE.origin).register(challenge),
      }),
    );
  }

  return Object.assign(world, {
    service,
    page,
    calls,
    ask,
    approve,
    approved,
    approving,
    nextCard,
    addSpare,
  });
}
