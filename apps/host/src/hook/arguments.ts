/** Reasons reach the model's provider, so none says what is in the way, or that anything is locked. */
export const UNAVAILABLE = 'Approval is not available, so this call was blocked.';

/** Inside Gemini's default of 60 seconds, the shortest, so that a hook added by hand denies in time. */
const DEFAULT_DEADLINE_SECONDS = 55;
const MAX_DEADLINE_SECONDS = 590;

export interface HookArguments {
  readonly words: readonly string[];
  readonly data: string | undefined;
  readonly deadlineSeconds: number;
  readonly isValid: boolean;
}

export function readArguments(args: readonly string[]): HookArguments {
  const words: string[] = [];
  const options = new Map<string, string>();
  const rest = [...args];
  for (let arg = rest.shift(); arg !== undefined; arg = rest.shift()) {
    const [, name, value] = /^--(data|deadline)(?:=(.*))?$/s.exec(arg) ?? [];
    if (name) options.set(name, value ?? rest.shift() ?? '');
    else words.push(arg);
  }
  const data = options.get('data');
  const seconds = Number(options.get('deadline') ?? DEFAULT_DEADLINE_SECONDS);
  const isInRange = seconds >= 1 && seconds <= MAX_DEADLINE_SECONDS;
  return {
    words,
    data,
    deadlineSeconds: isInRange ? seconds : DEFAULT_DEADLINE_SECONDS,
    isValid: isInRange && data !== '' && words.length === 2,
  };
}

export function isHookCall(args: readonly string[]): boolean {
  const [command, agent] = readArguments(args).words;
  return command === 'hook' && agent !== undefined && !['install', 'help', '--help', '-h'].includes(agent);
}
