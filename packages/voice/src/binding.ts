/** Says who is there now. Each answer is the live object itself, so that a stand-in with the same id differs. */
export interface Directory {
  session(id: string): object | undefined;
  membership(sessionId: string, workspace: string): object | undefined;
}

/** Ties a turn to one session and its place in one workspace. */
export interface Binding {
  readonly workspace: string;
  /** Once this is false it stays false, even if the same objects come back. */
  holds(): boolean;
  /** Aborts, with the reason, as soon as it is known not to hold. */
  readonly signal?: AbortSignal;
}

export function bind(directory: Directory, sessionId: string, workspace: string): Binding {
  const session = directory.session(sessionId);
  const membership = directory.membership(sessionId, workspace);
  let isWhole = session !== undefined && membership !== undefined;
  return {
    workspace,
    holds: () =>
      (isWhole &&=
        directory.session(sessionId) === session &&
        directory.membership(sessionId, workspace) === membership),
  };
}
