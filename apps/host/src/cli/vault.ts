import {
  chosenPassphrase,
  consuming,
  createVault,
  derivePassphraseKey,
  readVault,
  refuseIfMade,
  refuseIfShort,
  typedPassphrase,
  Vault,
  type Access,
} from '@sayso/crypto';
import { Notebook } from '@sayso/notebook';
import { copyPasskeys, readChain } from '@sayso/policy';
import { SaysoError } from '@sayso/protocol/errors';
import { homeIn } from '../adapters/home.ts';
import { withSecretInput, type SecretInput } from './secret-input.ts';
import { systemClock } from '../adapters/clock.ts';

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export async function init(folder: string): Promise<void> {
  const home = homeIn(folder);
  await refuseIfMade(home.storage);
  if (process.stdin.isTTY)
    console.error('Four or more unrelated words are hard to guess. One word, a name or a date is not.');
  const text = await withSecretInput((input) => input.askNew('New passphrase', refuseIfShort));
  (await consuming(chosenPassphrase(text), (passphrase) => createVault(home, passphrase))).dispose();
  console.log(`Made a vault in ${folder}. There is no reset: without the passphrase, nobody can open it.`);
}

/** `use` may ask for further secrets. */
export async function withVault<T>(
  folder: string,
  access: Access,
  use: (vault: Vault, input: SecretInput) => Promise<T>,
): Promise<T> {
  const home = homeIn(folder);
  await readVault(home.storage);
  return withSecretInput(async (input) => {
    const typed = typedPassphrase(await input.ask('Passphrase'));
    const key = await consuming(typed, () => derivePassphraseKey(home, typed));
    const vault = await consuming(key, () => Vault.open(home, key, access));
    return use(vault, input).finally(() => vault.close());
  });
}

async function wholeNotes(vault: Vault): Promise<string> {
  return counted((await new Notebook(vault.store, Date.now).finder.catalogue()).size, 'note');
}

/** Writes nothing. */
export function check(folder: string): Promise<void> {
  return withVault(folder, 'read', async (vault) => {
    const { spoiledCopies, lostBlocks, setAsideBlocks } = await vault.health();
    const notes = await wholeNotes(vault);
    if (lostBlocks > 0) {
      throw new SaysoError(
        'damaged',
        `The store is damaged: ${counted(lostBlocks, 'block')} cannot be read. Still whole: ${notes}. Nothing was changed.\nRestore a copy if you have one. If not, "sayso vault repair" carries on with what is whole.`,
      );
    }
    if (spoiledCopies > 0) {
      throw new SaysoError(
        'damaged',
        `Found ${counted(spoiledCopies, 'damaged block')}, each with a whole second copy, so nothing is lost (${notes}).\nUnlocking, or "sayso vault repair", mends this. The disk may be failing.`,
      );
    }
    if (!(await readChain(vault.store)).isIntact) {
      throw new SaysoError(
        'damaged',
        `The audit trail is broken: entries were changed, moved or removed. Whole: ${notes}.`,
      );
    }
    console.log(`The vault is whole: ${notes}.`);
    if (setAsideBlocks > 0)
      console.log(`Set aside after earlier damage: ${counted(setAsideBlocks, 'block')}.`);
  });
}

export function repair(folder: string): Promise<void> {
  return withVault(folder, 'write', async (vault) => {
    await vault.store.acceptLoss();
    const { setAsideBlocks } = await vault.health();
    console.log(
      `The vault can be used: ${await wholeNotes(vault)}. Set aside, untouched: ${counted(setAsideBlocks, 'damaged block')}.`,
    );
  });
}

const DURESS_WARNING = `This makes a second vault, which a second passphrase opens.
It destroys, for good, whatever any other passphrase opens now. To keep a copy, run "sayso backup" first.
A store that has grown, copies of the files from different times, and gaps in a passkey's counter can hint that there are two.`;

/** Says and does the same whichever vault the passphrase opens. */
export function setUpDuress(folder: string): Promise<void> {
  console.error(DURESS_WARNING);
  return withVault(folder, 'write', async (vault, input) => {
    const second = chosenPassphrase(await input.askNew('Second passphrase', refuseIfShort));
    await consuming(second, async () =>
      vault.replaceOther(second, await copyPasskeys(vault.store, systemClock)),
    );
    console.log(
      'Done. Unlock with the second passphrase and write some ordinary notes, now and from time to time.',
    );
  });
}
