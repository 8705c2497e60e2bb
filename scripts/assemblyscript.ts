// Not imported by a literal name, because its types redeclare globals such as Array for the whole project.
const ASC = 'assemblyscript/asc';

interface Compiled {
  readonly error: Error | null;
  readonly stderr: { toString(): string };
  readonly binary?: Uint8Array;
}

export const asc = (await import(ASC)) as {
  main(args: string[]): Promise<Compiled>;
  compileString(source: string, options: object): Promise<Compiled>;
};
