import type { Language } from '@sayso/protocol/outward';
import { en } from './en.ts';

type Spoken = Exclude<Language, 'auto'>;

export const LANGUAGE_NAMES: Record<Spoken, string> = {
  en: 'English',
  es: 'Español',
  zh: '简体中文',
  ar: 'العربية',
};

const LOADERS: Record<Spoken, () => Promise<typeof en>> = {
  en: () => Promise.resolve(en),
  es: async () => (await import('./es.ts')).es,
  zh: async () => (await import('./zh.ts')).zh,
  ar: async () => (await import('./ar.ts')).ar,
};

const baseOf = (tag: string): string => tag.split('-')[0] ?? '';

/** The person's own variety of a language has their way of writing dates. */
const localeOf = (language: Spoken): string =>
  navigator.languages.find((tag) => baseOf(tag) === language && !tag.includes('@')) ?? language;

class Current {
  words = $state.raw(en);
  language = $state<Spoken>('en');
  locale = $derived(localeOf(this.language));
  direction = $derived(this.language === 'ar' ? 'rtl' : 'ltr');
}

export const spoken = new Current();

/** If its words cannot be fetched, the last language stays. */
export async function speak(wanted: Language): Promise<void> {
  const language =
    wanted === 'auto'
      ? (navigator.languages.map(baseOf).find((base): base is Spoken => base in LOADERS) ?? 'en')
      : wanted;
  const words = await LOADERS[language]().catch(() => undefined);
  if (!words) return;
  [spoken.words, spoken.language] = [words, language];
  document.documentElement.lang = language === 'zh' ? 'zh-Hans' : language;
  document.documentElement.dir = spoken.direction;
}
