import type { Profile } from '@sayso/protocol/outward';
import { LOOKS } from '../looks.ts';

function setInHead(tag: 'link' | 'meta', known: Record<string, string>, name: string, value: string): void {
  const selector =
    tag +
    Object.entries(known)
      .map(([key, each]) => `[${key}="${each}"]`)
      .join('');
  const element = document.head.querySelector(selector) ?? document.createElement(tag);
  for (const [key, each] of Object.entries({ ...known, [name]: value }))
    if (element.getAttribute(key) !== each) element.setAttribute(key, each);
  if (!element.isConnected) document.head.append(element);
}

export function iconOf(profile: Profile): string {
  return `icons/${profile}.svg`;
}

/** The page starts with no name, icon or manifest, so that only the chosen ones are ever seen. */
export function dress(profile: Profile, title: string, isInstallable: boolean): void {
  const { manifest, colours } = LOOKS[profile];
  document.title = title;
  document.documentElement.dataset.look = profile;
  setInHead('link', { rel: 'icon' }, 'href', iconOf(profile));
  setInHead('link', { rel: 'apple-touch-icon' }, 'href', `icons/${profile}-full.png`);
  if (isInstallable) setInHead('link', { rel: 'manifest' }, 'href', manifest);
  (['light', 'dark'] as const).forEach((scheme, index) => {
    setInHead(
      'meta',
      { name: 'theme-color', media: `(prefers-color-scheme: ${scheme})` },
      'content',
      colours[index] ?? '',
    );
  });
}
