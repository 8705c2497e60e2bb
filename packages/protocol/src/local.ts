import * as z from 'zod';
import type { Failure } from './http.ts';

/** The first and only line that a local program sends to the host. */
export const localRequest = z.discriminatedUnion('ask', [z.strictObject({ ask: z.literal('link') })]);
export type LocalRequest = z.infer<typeof localRequest>;

export type LocalReply = { readonly link: string; readonly port: number } | { readonly failure: Failure };
