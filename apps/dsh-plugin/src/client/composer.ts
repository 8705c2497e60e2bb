import type { Errand } from '../tab-wire.ts';
import type { Input, Page, Scope } from './dsh.ts';

interface Capture {
  readonly scope: Scope;
  readonly input: Input;
  readonly draft: string;
  readonly draftRev: number;
}

/** This tab's composer. It can be added to once for each capture, and its text never leaves the tab. */
export class Composer {
  #captured: Capture | undefined;

  constructor(private readonly page: Pick<Page, 'sessions' | 'conversation'>) {}

  perform(errand: Errand): boolean {
    const captured = this.#captured;
    const now = this.#read(errand.session);
    this.#captured = errand.do === 'capture' ? now : undefined;
    if (!now) return false;
    if (errand.do === 'capture') return true;
    // A composer that was made again counts its revisions from the start.
    if (captured?.scope !== now.scope || captured.input !== now.input) return false;
    const { scope, draft, draftRev } = captured;
    const text = /\S$/.test(draft) ? ` ${errand.text}` : errand.text;
    const span = { start: draft.length, end: draft.length, draftRev };
    return scope.bail(scope, 'slash/input-insert-text', { text, span }) === true;
  }

  forget(): void {
    this.#captured = undefined;
  }

  /** DSH would also write to a session that is off screen, or to a draft that it is sending. */
  #read(session: string): Capture | undefined {
    const { sessions, conversation } = this.page;
    const scope = sessions.list.getSnapshot().current === session ? sessions.scope(session) : undefined;
    if (!scope) return undefined;
    const input = conversation.input.for(scope);
    const { draft, draftRev, phase } = input.state.getSnapshot();
    return phase === 'plain' ? { scope, input, draft, draftRev } : undefined;
  }
}
