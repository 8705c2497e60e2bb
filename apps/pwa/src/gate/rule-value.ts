import type { PolicyChange } from '@sayso/protocol';
import { NO_TOKEN_LIMIT } from '@sayso/protocol/limits';
import { t } from '../locales/text.ts';

export function ruleValue(value: PolicyChange['to']): string {
  if (typeof value === 'boolean') return value ? t.action.on : t.action.off;
  if (typeof value === 'number') return value === NO_TOKEN_LIMIT ? t.action.noLimit : String(value);
  return value.join(', ') || t.action.none;
}
