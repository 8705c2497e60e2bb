// Imported first: zod would otherwise probe for `eval`, which the content security policy reports.
import { config } from 'zod';

config({ jitless: true });
