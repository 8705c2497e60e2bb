import { t } from './text.ts';
import { spoken } from './spoken.svelte.ts';

const STYLES = {
  time: { timeStyle: 'short' },
  day: { dateStyle: 'medium' },
  date: { dateStyle: 'medium', timeZone: 'UTC' },
  full: { dateStyle: 'full', timeStyle: 'short' },
} as const;

/** Making one costs far more than using it. */
const formats = new Map<string, Intl.DateTimeFormat>();

function format(style: keyof typeof STYLES, moment: number): string {
  const key = `${spoken.locale} ${style}`;
  const made = formats.get(key) ?? new Intl.DateTimeFormat(spoken.locale, STYLES[style]);
  formats.set(key, made);
  return made.format(moment);
}

function dayName(moment: number): string {
  const midnight = (at: number): number => new Date(at).setHours(0, 0, 0, 0);
  // Rounded, since a day on which the clocks change is not 24 hours long.
  const daysAgo = Math.round((midnight(Date.now()) - midnight(moment)) / 86_400_000);
  return [t.list.today, t.list.yesterday][daysAgo] ?? format('day', moment);
}

export function shortMoment(moment: number): string {
  return t.pair(dayName(moment), format('time', moment));
}

export function fullMoment(moment: number): string {
  return format('full', moment);
}

export function clockFace(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`;
}

export function shortDay(moment: number): string {
  return format('day', moment);
}

/** Of a date with no time, such as 2027-01-02. */
export function calendarDay(date: string): string {
  return format('date', Date.parse(date));
}

export function fileSize(bytes: number): string {
  const [value, unit] = bytes < 1e6 ? [Math.ceil(bytes / 1e3), 'kilobyte'] : [bytes / 1e6, 'megabyte'];
  return value.toLocaleString(spoken.locale, { style: 'unit', unit, maximumFractionDigits: 1 });
}
