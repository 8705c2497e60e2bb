import { resolve } from 'node:path';
import ts from 'typescript';

/** Compiles `lines` as a file in `folder`, and returns those that the compiler refuses. */
export function typeErrorsIn(folder: string, lines: string[]): string[] {
  const path = resolve(folder, 'misuse.ts').replaceAll('\\', '/');
  const options = {
    strict: true,
    noEmit: true,
    allowImportingTsExtensions: true,
    skipLibCheck: true,
    types: [],
  };
  const host = ts.createCompilerHost(options);
  host.readFile = (name) => (name === path ? lines.join('\n') : ts.sys.readFile(name));
  const program = ts.createProgram([path], options, host);
  const file = program.getSourceFile(path);
  const refused = program
    .getSemanticDiagnostics(file)
    .map(({ start }) => file.getLineAndCharacterOfPosition(start).line);
  return lines.filter((_line, index) => refused.includes(index));
}
