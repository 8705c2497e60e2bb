import { t } from './text.ts';

const time = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' });
const day = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });
const full = new Intl.DateTimeFormat(undefined, { dateStyle: 'full', timeStyle: 'short' });

export function shortMoment(moment: number): string {
  const yesterday = new Date();
  yesterday.setDate(yesterday.getDate() - 1);
  const name = day.format(moment);
  const nearby = { [day.format(Date.now())]: t.list.today, [day.format(yesterday)]: t.list.yesterday };
  return `${nearby[name] ?? name}, ${time.format(moment)}`;
}

export function fullMoment(moment: number): string {
  return full.format(moment);
}

export function clockFace(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`;
}
