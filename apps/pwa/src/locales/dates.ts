import { t } from './text.ts';

const time = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' });
const day = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });
const full = new Intl.DateTimeFormat(undefined, { dateStyle: 'full', timeStyle: 'short' });

function dayName(moment: number): string {
  const midnight = (at: number): number => new Date(at).setHours(0, 0, 0, 0);
  // Rounded, since a day on which the clocks change is not 24 hours long.
  const daysAgo = Math.round((midnight(Date.now()) - midnight(moment)) / 86_400_000);
  return [t.list.today, t.list.yesterday][daysAgo] ?? day.format(moment);
}

export function shortMoment(moment: number): string {
  return `${dayName(moment)}, ${time.format(moment)}`;
}

export function fullMoment(moment: number): string {
  return full.format(moment);
}

export function clockFace(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`;
}

export function shortDay(moment: number): string {
  return day.format(moment);
}
