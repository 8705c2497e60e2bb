import * as z from 'zod';

const bytes = z.base64url().max(8192);

/** Extension results are refused: they are unsigned, and one of them can hold a secret. */
const credential = {
  id: bytes,
  rawId: bytes,
  type: z.literal('public-key'),
  authenticatorAttachment: z.enum(['platform', 'cross-platform']).optional(),
  clientExtensionResults: z.strictObject({}),
};

export const assertion = z.strictObject({
  ...credential,
  response: z.strictObject({
    clientDataJSON: bytes,
    authenticatorData: bytes,
    signature: bytes,
    userHandle: bytes.optional(),
  }),
});
export type Assertion = z.infer<typeof assertion>;

export const registration = z.strictObject({
  ...credential,
  response: z.strictObject({
    clientDataJSON: bytes,
    attestationObject: z.base64url().max(16_384),
    transports: z.array(z.string().max(32)).max(16),
  }),
});
export type Registration = z.infer<typeof registration>;

/** Proves, with no vault and no host, that one key signed one statement. */
export const receipt = z.strictObject({
  // Checked by its signature, and left open so that a receipt for any kind of action verifies.
  statement: z.looseObject({ domain: z.literal('sayso approval 1'), expiresAt: z.int().min(0).max(8e15) }),
  assertion,
  publicKey: bytes,
  rpId: z.string(),
  origin: z.string(),
});
export type Receipt = z.infer<typeof receipt>;
