import { bytesToHex } from '@noble/ciphers/utils.js';
import {
  readJson,
  chosenPassphrase,
  consuming,
  jsonChange,
  typedPassphrase,
  type PassphraseAttempts,
  type Store,
  type Vault,
} from '@sayso/crypto';
import {
  DEFAULT_IDLE_MINUTES,
  draft,
  draftFromBytes,
  MAX_EXPORT_NOTES,
  SaysoError,
  type Call,
  type Draft,
  type Handlers,
  type HostEvent,
  type VaultSettings,
} from '@sayso/protocol';
import { Notebook } from './notebook.ts';
import { starterNotes } from './starter-notes.ts';
import { readRevisions } from './revisions.ts';
import { Undo } from './undo.ts';

const SETTINGS_KEY = 'settings';

export type NotebookCall = Extract<Call, `${'notes' | 'drafts' | 'files' | 'vault' | 'settings'}.${string}`>;

/** Reads what a second vault takes over from this one, and returns the way to write it there. */
export type Inherit = () => Promise<(other: Store) => Promise<void>>;

/** Everything that an unlocked session may do with one open vault. */
export class NotebookService {
  readonly notebook: Notebook;
  readonly undo: Undo;

  private constructor(
    private readonly vault: Vault,
    private readonly attempts: PassphraseAttempts,
    private readonly announce: (event: HostEvent) => void,
    private readonly inherit: Inherit,
    public idleMinutes: number,
  ) {
    this.notebook = new Notebook(vault.store, Date.now);
    this.undo = new Undo(this.notebook);
  }

  static async open(
    vault: Vault,
    attempts: PassphraseAttempts,
    announce: (event: HostEvent) => void,
    inherit: Inherit,
  ): Promise<NotebookService> {
    const stored = await readJson<{ idleMinutes: number }>(vault.store, SETTINGS_KEY);
    return new NotebookService(
      vault,
      attempts,
      announce,
      inherit,
      stored?.idleMinutes ?? DEFAULT_IDLE_MINUTES,
    );
  }

  settings(): VaultSettings {
    return { idleMinutes: this.idleMinutes, inboxKeys: this.vault.inboxPublicKeys().map(bytesToHex) };
  }

  confirmPassphrase(text: string): Promise<void> {
    return this.attempts.attempt(() => this.#confirm(text));
  }

  readonly handlers: Handlers<NotebookCall> = {
    'notes.list': (query) => this.notebook.finder.list(query),
    'notes.ids': async (filter) =>
      (await this.notebook.finder.catalogue())
        .find(filter)
        .cards.slice(0, MAX_EXPORT_NOTES + 1)
        .map(({ id }) => id),
    'notes.labels': async () => (await this.notebook.finder.catalogue()).labels(),
    'notes.get': ({ id }) => this.notebook.get(id),
    'notes.getMany': ({ ids }) => this.notebook.finder.many(ids),
    'notes.revisions': ({ id }) => readRevisions(this.vault.store, id),
    'notes.save': (input) => this.#announcing(this.notebook.save(input)),
    'notes.delete': async ({ id, isUndoable }) => ({
      canUndo: await this.#announcing(
        isUndoable ? this.undo.delete(id) : this.notebook.erase(id).then(() => false),
      ),
    }),
    'notes.undelete': ({ id }) => this.#announcing(this.undo.undelete(id)),
    'notes.merge': async ({ arrivals }) => ({
      changed: await this.#announcing(this.notebook.merge(arrivals)),
    }),

    'drafts.list': () => this.notebook.drafts(),
    'drafts.keep': (input) => this.notebook.keep(input),
    'drafts.open': ({ bytes }) => Promise.resolve(this.#openDraft(bytes)),

    'files.about': ({ ids }) => this.notebook.shelf.about(ids),
    'files.append': (chunk) => this.notebook.appendToFile(chunk),
    'files.read': async ({ id, index }) => ({ bytes: await this.notebook.shelf.read(id, index) }),
    'files.abandon': ({ id }) => this.notebook.abandonFile(id),

    'vault.health': () => this.vault.health(),
    'vault.acceptLoss': () => this.#announcing(this.vault.store.acceptLoss()),
    'vault.allowGrowth': () => this.vault.store.allowGrowth(),

    'vault.changePassphrase': ({ current, next }) =>
      consuming(chosenPassphrase(next), async (chosen) => {
        // One attempt covers both steps, so that no unlock or second change runs in between.
        await this.attempts.attempt(async () => {
          await this.#confirm(current);
          await this.vault.changePassphrase(chosen);
        });
        this.announce({ event: 'settings', ...this.settings() });
      }),

    'vault.setUpOther': ({ current, next, notes }) =>
      consuming(chosenPassphrase(next), (chosen) =>
        this.attempts.attempt(async () => {
          await this.#confirm(current);
          const bequeath = await this.inherit();
          await this.vault.replaceOther(chosen, async (other) => {
            await other.commit(starterNotes(notes, Date.now()));
            await bequeath(other);
          });
        }),
      ),

    'settings.setIdleMinutes': async ({ minutes, passphrase }) => {
      // A session alone may tighten but never loosen.
      if (minutes > this.idleMinutes) {
        if (passphrase === undefined)
          throw new SaysoError('forbidden', 'A longer time needs the passphrase.');
        await this.confirmPassphrase(passphrase);
      }
      await this.vault.store.commit([jsonChange(SETTINGS_KEY, { idleMinutes: minutes })]);
      this.idleMinutes = minutes;
      this.announce({ event: 'settings', ...this.settings() });
    },
  };

  #confirm(text: string): Promise<void> {
    return consuming(typedPassphrase(text), (typed) => this.vault.confirmPassphrase(typed));
  }

  async #announcing<T>(change: Promise<T>): Promise<T> {
    const result = await change;
    this.announce({ event: 'notes' });
    return result;
  }

  #openDraft(envelope: Uint8Array): Draft {
    const message = this.vault.openEnvelope(envelope);
    const parsed = draft.safeParse(message && draftFromBytes(message));
    if (!parsed.success)
      throw new SaysoError('damaged', 'The text kept in this browser could not be opened.');
    return parsed.data;
  }
}
