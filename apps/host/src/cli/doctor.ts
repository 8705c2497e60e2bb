import { failureOf } from '@sayso/protocol/failure';
import { CHECKS, type Finding } from '../doctor/checks.ts';

/** Opens no vault and changes nothing in the data folder. Gives the exit code. */
export async function doctor(folder: string): Promise<number> {
  let code = 0;
  for (const [name, check] of Object.entries(CHECKS)) {
    const [verdict, words] = await Promise.resolve(folder)
      .then(check)
      .catch((error: unknown): Finding => ['problem', failureOf(error).message]);
    console.log(`${verdict.padEnd(8)}${name}: ${words}`);
    if (verdict === 'problem') code = 1;
  }
  return code;
}
