/**
 * What the fake microphone says: "Please water the plants in the kitchen. We also need bread and milk for the
 * weekend." A busy machine drops a little audio, so no one word is required.
 */
export const SAMPLE = {
  start: /please|water|plant/i,
  any: /please|water|plant|kitchen|bread|milk|weekend/i,
  whole: /(water|plant|kitchen).*(bread|milk|weekend)/i,
};
