import type { Home } from '@sayso/crypto';
import { FileStorage } from './file-storage.ts';
import { nativePrimitives } from './native-primitives.ts';

export function homeIn(folder: string): Home {
  return { storage: new FileStorage(folder), primitives: nativePrimitives };
}
