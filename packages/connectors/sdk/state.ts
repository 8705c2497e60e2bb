import { requestBlock, takeAnswer } from './exchange';
import { hostStateGet, hostStateSet } from './imports';
import { Json } from './json/value';

export function getState(key: string): string | null {
  const value = takeAnswer(hostStateGet(requestBlock(Json.object().set('key', key)))).get('value');
  return value.isNull ? null : value.asString();
}

/** `null` forgets the key. A connector may keep 64 KiB in all. */
export function setState(key: string, value: string | null): void {
  takeAnswer(hostStateSet(requestBlock(Json.object().set('key', key).set('value', value))));
}
