/** What the fake microphone says: `apps/pwa/public/sample.wav`. */
export const SAMPLE = {
  start: /water the plants/i,
  whole: /water the plants in the kitchen.*bread and milk for the weekend/i,
  someWords: 'plants in the kitchen',
};
