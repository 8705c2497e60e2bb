import type { Profile } from '@sayso/protocol/outward';

export interface Look {
  /** What a launcher shows. */
  readonly name: string;
  readonly manifest: string;
  /** The page's colour, in light and dark. */
  readonly colours: readonly [light: string, dark: string];
  /** Without one, the unlock screen is the cover. */
  readonly hasCover: boolean;
}

export const LOOKS: Record<Profile, Look> = {
  notes: {
    name: 'Notes',
    manifest: 'manifest.webmanifest',
    colours: ['#f7f5f0', '#161917'],
    hasCover: false,
  },
  calculator: {
    name: 'Calculator',
    manifest: 'calculator.webmanifest',
    colours: ['#f4f5f7', '#15171a'],
    hasCover: true,
  },
  files: { name: 'Files', manifest: 'files.webmanifest', colours: ['#f5f7fb', '#14171d'], hasCover: true },
  sayso: { name: 'Sayso', manifest: 'sayso.webmanifest', colours: ['#f7f5fb', '#17151e'], hasCover: false },
};

/** Each has an id of its own. With a shared one, a browser would offer to rename the installed app, for all to see. */
export function manifestOf(profile: Profile): object {
  const { name, colours } = LOOKS[profile];
  return {
    id: profile === 'notes' ? '/' : `/${profile}`,
    name,
    short_name: name,
    start_url: './',
    scope: './',
    display: 'standalone',
    background_color: colours[0],
    theme_color: colours[0],
    icons: [
      { src: `icons/${profile}-192.png`, sizes: '192x192', type: 'image/png' },
      { src: `icons/${profile}-512.png`, sizes: '512x512', type: 'image/png' },
      { src: `icons/${profile}-full.png`, sizes: '512x512', type: 'image/png', purpose: 'maskable' },
    ],
  };
}
