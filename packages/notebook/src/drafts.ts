import { readJson, jsonChange, listJson, type Change, type Store } from '@sayso/crypto';
import type { Draft, KeptDraft } from '@sayso/protocol';
import { isBlank } from './details.ts';

const PREFIX = 'draft/';

/** Unsaved text. These methods only plan changes, so that the notebook can commit them with a note's. */
export class Drafts {
  constructor(private readonly store: Store) {}

  async list(): Promise<KeptDraft[]> {
    const drafts = await listJson<KeptDraft>(this.store, { prefix: PREFIX });
    return drafts.filter((draft) => !isBlank(draft)).sort((a, b) => b.keptAt - a.keptAt);
  }

  /** True when a later state of this draft is already stored. */
  async isStale(draft: Draft): Promise<boolean> {
    return ((await this.#get(draft.id))?.sequence ?? -1) > draft.sequence;
  }

  async keeping(draft: Draft, now: number): Promise<Change[]> {
    const erasures = await this.#erasing(draft);
    return isBlank(draft)
      ? erasures
      : [...erasures, jsonChange(PREFIX + draft.id, { ...draft, keptAt: now })];
  }

  /**
   * Leaves a mark with no text, so that a late copy of a saved draft is known to be stale. The page's next
   * checkpoint removes it.
   */
  async retiring(draft: Draft, now: number): Promise<Change[]> {
    // One that was never checkpointed, as from an import, has no late copy.
    if (draft.sequence === 0) return this.#erasing(draft);
    const mark: KeptDraft = {
      id: draft.id,
      sequence: draft.sequence + 1,
      text: '',
      heard: false,
      keptAt: now,
    };
    return [...(await this.#erasing(draft)), jsonChange(PREFIX + draft.id, mark)];
  }

  /** The files that this draft had when it was last kept. */
  async filesBefore({ id, replaces }: Draft): Promise<string[]> {
    const earlier = await Promise.all(
      [id, ...(replaces ? [replaces.id] : [])].map((each) => this.#get(each)),
    );
    return earlier.flatMap((each) => each?.files ?? []);
  }

  async #erasing({ id, replaces }: Draft): Promise<Change[]> {
    const isUnchanged = replaces && (await this.#get(replaces.id))?.sequence === replaces.sequence;
    return [id, ...(isUnchanged ? [replaces.id] : [])].map((each) => ({ key: PREFIX + each }));
  }

  async erasingEditsOf(noteId: string): Promise<{ changes: Change[]; files: string[] }> {
    const edits = (await this.list()).filter(({ editing }) => editing?.id === noteId);
    return {
      changes: edits.map(({ id }) => ({ key: PREFIX + id })),
      files: edits.flatMap(({ files = [] }) => files),
    };
  }

  async #get(id: string): Promise<KeptDraft | undefined> {
    return readJson<KeptDraft>(this.store, PREFIX + id);
  }
}
