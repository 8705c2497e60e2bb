/** What a bot's step names in order to ask the model. No connector can have this name. */
export const AI_STEP = {
  connector: 'ai',
  action: {
    name: 'ask',
    input_schema: { type: 'object', properties: { prompt: { type: 'string' } }, required: ['prompt'] },
  },
} as const;
