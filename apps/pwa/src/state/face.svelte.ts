import { DEFAULT_OUTWARD, type Outward } from '@sayso/protocol/outward';
import { dress } from '../browser/dress.ts';
import { t } from '../locales/text.ts';
import { LOOKS } from '../looks.ts';
import { speak } from '../locales/spoken.svelte.ts';

/** What the app shows of itself while locked. */
class Face {
  outward = $state.raw(DEFAULT_OUTWARD);
  /** Nothing is drawn until then. */
  isKnown = $state(false);
  isEphemeral = $state(false);

  get name(): string {
    return t.looks[this.outward.profile];
  }

  get hasCover(): boolean {
    return LOOKS[this.outward.profile].hasCover;
  }

  async wear(outward: Outward, isEphemeral: boolean): Promise<void> {
    await speak(outward.language);
    if (JSON.stringify(outward) !== JSON.stringify(this.outward)) this.outward = outward;
    this.isEphemeral = isEphemeral;
    this.isKnown = true;
    dress(outward.profile, outward.title || this.name, !isEphemeral);
  }
}

export const face = new Face();
