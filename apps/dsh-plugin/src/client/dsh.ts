// The parts of DSH's page that the plugin uses, as of 0.1.0-rc.8.

export interface Span {
  readonly start: number;
  readonly end: number;
  readonly draftRev: number;
}

export interface Scope {
  /** DSH's compare-and-set: it changes nothing unless `draftRev` is the current revision. It never submits. */
  bail(scope: Scope, event: 'slash/input-insert-text', edit: { text: string; span: Span }): true | undefined;
}

export interface Input {
  readonly state: {
    getSnapshot(): { readonly draft: string; readonly draftRev: number; readonly phase: string };
  };
}

interface SessionList {
  readonly current?: string;
  readonly byId: Partial<Record<string, { readonly displayTitle: string }>>;
}

export interface Page {
  readonly sessions: {
    readonly list: { getSnapshot(): SessionList; subscribe(listener: () => void): () => void };
    scope(session: string): Scope | undefined;
  };
  readonly conversation: { readonly input: { for(scope: Scope): Input } };
  effect(setup: () => () => void): void;
}
