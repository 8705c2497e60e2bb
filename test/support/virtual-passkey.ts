import type { Page } from '@playwright/test';
import { PASSPHRASE } from './sayso.ts';

export interface VirtualPasskey {
  /** Makes it answer without the verified or present flag, which only the host can then notice. */
  lie(about: 'isBadUV' | 'isBadUP'): Promise<void>;
  /** Whether a finger is on it. */
  setTouched(enabled: boolean): Promise<void>;
  signatures(): Promise<number>;
  unplug(): Promise<void>;
}

/** Plugs Chromium's virtual authenticator into a page. It verifies without asking anyone. */
export async function plugInPasskey(
  page: Page,
  {
    transport = 'internal',
    isSynced = false,
    hasPrf = true,
  }: { transport?: 'internal' | 'usb'; isSynced?: boolean; hasPrf?: boolean } = {},
): Promise<VirtualPasskey> {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('WebAuthn.enable');
  const which = await devtools.send('WebAuthn.addVirtualAuthenticator', {
    options: {
      protocol: 'ctap2',
      ctap2Version: 'ctap2_1',
      transport,
      hasResidentKey: true,
      hasUserVerification: true,
      isUserVerified: true,
      hasPrf,
      defaultBackupEligibility: isSynced,
      defaultBackupState: isSynced,
    },
  });
  return {
    async lie(about) {
      await devtools.send('WebAuthn.setResponseOverrideBits', { ...which, [about]: true });
    },
    async setTouched(enabled) {
      await devtools.send('WebAuthn.setAutomaticPresenceSimulation', { ...which, enabled });
    },
    async signatures() {
      const { credentials } = await devtools.send('WebAuthn.getCredentials', which);
      return credentials.reduce((sum, { signCount }) => sum + signCount, 0);
    },
    async unplug() {
      await devtools.send('WebAuthn.removeVirtualAuthenticator', which);
    },
  };
}

export function press(page: Page, name: string): Promise<void> {
  return page.getByRole('button', { name, exact: true }).click();
}

/** From the unlock screen to the composer, with a first passkey enrolled through Settings. */
export async function unlockAndEnrol(page: Page): Promise<void> {
  await page.getByLabel('Passphrase').fill(PASSPHRASE);
  for (const name of ['Unlock', 'Settings', 'Add passkey']) await press(page, name);
  await page.getByLabel('Passphrase', { exact: true }).fill(PASSPHRASE);
  await press(page, 'Continue');
  await page.getByRole('button', { name: 'Remove passkey' }).waitFor();
  await press(page, 'Back');
}
