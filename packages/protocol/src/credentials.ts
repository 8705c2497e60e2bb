import * as z from 'zod';
import { MAX_PASSPHRASE_CHARACTERS } from './limits.ts';

export const passphrase = z.string().min(1).max(MAX_PASSPHRASE_CHARACTERS);
export const token = z.string().regex(/^[0-9a-f]{64}$/);
