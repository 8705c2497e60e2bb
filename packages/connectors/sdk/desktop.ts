import { requestBlock, takeAnswer } from './exchange';
import { hostOpenPage, hostRunCommand } from './imports';
import { Json } from './json/value';

export class CommandResult {
  constructor(
    /** -1 when the command ended without one. */
    readonly exitCode: i32,
    readonly stdout: string,
    readonly stderr: string,
  ) {}
}

export function openPage(url: string): void {
  takeAnswer(hostOpenPage(requestBlock(Json.object().set('url', url))));
}

export function runCommand(argv: string[], folder: string | null = null): CommandResult {
  const request = Json.object().set('argv', argv);
  if (folder !== null) request.set('folder', folder);
  const answer = takeAnswer(hostRunCommand(requestBlock(request)));
  return new CommandResult(
    i32(answer.get('exitCode').numberOr(-1)),
    answer.get('stdout').stringOr(''),
    answer.get('stderr').stringOr(''),
  );
}
