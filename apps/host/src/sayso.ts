#!/usr/bin/env node
// A hook runs before every tool call of an agent, so it starts without the parser or the schemas.
import { isHookCall, UNAVAILABLE } from './hook/arguments.ts';

const args = process.argv.slice(2);

if (isHookCall(args)) {
  try {
    await (await import('./hook/answer.ts')).answerHook(args);
  } catch {
    // Exit 2 with text is the one failure that every agent takes as a denial.
    console.error(UNAVAILABLE);
    process.exit(2);
  }
} else await import('./program.ts');
