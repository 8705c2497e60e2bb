import type { Details, Draft, Note, TimeZone } from '@sayso/protocol';
import { tidyTag } from '@sayso/protocol/tag';

const MINUTE = 60_000;
export const DAY = 86_400_000;

export function isBlank({ text, details = {}, files = [], unattached }: Draft): boolean {
  return text === '' && !unattached && files.length === 0 && tidyDetails(details) === undefined;
}

/** Without empty fields or repeated tags. Undefined if nothing is left. */
export function tidyDetails({ tags = [], ...fields }: Details): Details | undefined {
  const tidy = (text = ''): string => text.trim().normalize('NFC');
  const keptTags = [...new Set(tags.map(tidyTag))].filter(Boolean);
  const kept: (readonly [string, string | string[]])[] = [
    ...Object.entries(fields).map(([name, value]) => [name, tidy(value)] as const),
    ['tags', keptTags] as const,
  ].filter(([, value]) => value.length > 0);
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

export function dayNumberOf(date: string): number {
  return Date.parse(date) / DAY;
}

/** Where a note stands on the timeline: the day that it happened, or else the local day that it was recorded. */
export function dayOf({ details, createdAt, timeZone }: Note): number {
  return details?.happenedOn
    ? dayNumberOf(details.happenedOn)
    : Math.floor((createdAt + (timeZone?.minutesAhead ?? 0) * MINUTE) / DAY);
}

export function timeZoneAt(time: number): TimeZone {
  return {
    name: new Intl.DateTimeFormat().resolvedOptions().timeZone,
    minutesAhead: -new Date(time).getTimezoneOffset() || 0,
  };
}
