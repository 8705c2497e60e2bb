import type { ChatNews, ErrorCode, Model, Shared } from '@sayso/protocol';
import { counted } from './counted.ts';

export const assistantErrors: Partial<Record<ErrorCode, string>> = {
  bad_address:
    'The address must start with https://, or be another program on this computer, such as localhost:11434.',
  bad_model:
    'Check the name of the model, and of the voice if there is one. A key goes only in the field for the key.',
  chat_ended: 'This conversation has ended. Nothing more was sent. Start a new one.',
  has_credential:
    'That holds what looks like a password or a key, so nothing was sent. Take it out, then try again.',
  has_injection: 'The text held what look like instructions to the model, so it was not sent.',
  model_busy: 'The model is busy, or its limit has been reached. Try again later.',
  model_dropped: 'The model stopped before it had finished. Please try again.',
  model_failed: 'The model gave no answer that could be used. Check its settings, or try again.',
  model_key: 'The provider refused the key. Set the model up again with a new one.',
  model_slow: 'The model took too long, so it was stopped. Please try again.',
  model_unknown: 'The provider knows no such model or address. Set the model up again.',
  model_unreachable:
    'The model could not be reached, so nothing was sent. Check that it is running, and the connection.',
  no_model: 'No model is set up, so nothing was sent.',
  over_budget: 'This conversation has used all that you approved. Start a new one.',
  over_daily_limit:
    'That would pass today’s token limit, so nothing was sent. It starts again at midnight UTC.',
};

const apis: Record<Model['api'], string> = { openai: 'OpenAI-compatible', anthropic: 'Anthropic' };

const sources: Record<Shared['source'], string> = {
  notes: 'Your message and notes, exactly as sent',
  tool: 'What the tool found, exactly as sent',
  bot: 'The bot’s text, exactly as sent',
};

const toolStates: Record<Extract<ChatNews, { news: 'tool' }>['state'], string> = {
  done: 'Done.',
  shared: 'You passed its result on.',
  not_shared: 'Its result was not passed on.',
  withheld: 'Its result was withheld: it held a key, or what look like instructions to the model.',
  hidden: 'Refused: the model may not use that.',
  failed: 'Not done.',
};

export const enAssistant = {
  assistant: {
    title: 'Assistant',
    summary: 'Optional help from an AI model',
    choicesTitle: 'No model is set up',
    choicesLead: 'Everything else works without one. If you want help with your notes, you have a choice:',
    choices: [
      'A model on this computer, with Ollama or llama.cpp. Notes sends your words only to that program.',
      'A company’s model, such as Anthropic’s or Alibaba’s. It may keep what you send, and can be made to hand it over.',
      'Either way it sees only what you send it, and can only propose. Your passkey decides.',
    ],
    setUp: 'Set up a model',
    api: 'Kind',
    apis,
    address: 'Address',
    key: 'API key, if it needs one',
    settings: 'Model and names',
    remove: 'Remove the model',
    names: 'Names to keep from the model, one to a line',
    namesHint:
      'Such as a former name, a child or a shelter. Each is replaced before sending, and put back in the answer.',
    saveNames: 'Keep these names',
    tooManyNames: 'Give up to 100 names, each of up to 200 characters.',
    namesSaved: 'Names kept',
    empty:
      'Ask for help, such as “put these entries in date order”. The conversation is not saved, and a model can be wrong.',
    message: 'Message',
    placeholder: 'Type or dictate a message',
    send: 'Send',
    stop: 'Stop the answer',
    thinking: 'Waiting for the model…',
    fresh: 'New conversation',
    ended: 'This conversation has ended.',
    tokensLeft: (tokens: number) => `${counted(tokens, 'token')} left`,
    you: 'You',
    attach: 'Attach notes',
    attached: (count: number) => `${counted(count, 'note')} attached`,
    findNotes: 'Find a note to attach',
    reviewTitle: 'These will be replaced',
    reviewLead:
      'The model sees only the label. Untick any that it needs as written. Other private details may have been missed.',
    sendReviewed: 'Send like this',
    cut: 'The answer was cut short, at a limit.',
    outOfRounds: 'The model kept asking for tools, so it was stopped.',
    retryAfter: (seconds: number) => `It asks for a wait of ${counted(seconds, 'second')}.`,
    toolStates,
    keep: 'Save as a new note',
    usageTitle: 'Models',
    usage: (calls: number, blocks: number) =>
      `${counted(calls, 'call')} so far. ${counted(blocks, 'text')} blocked. Counted on this device only.`,
    spentToday: (tokens: number) => `${counted(tokens, 'token')} today`,
    spent: (tokens: number) => `About ${counted(tokens, 'token')}.`,
  },

  modelCard: {
    retention: 'Whoever runs this model may keep what you send. It cannot be taken back.',
    local:
      'That address is a program on this computer, which is unverified. It may pass things on to anyone.',
    addressSeen: 'The provider also sees this computer’s internet address.',
    sentInChat:
      'What you send in this conversation, the key if there is one, and the text below. Notes and tools’ results each need their own approval.',
    sentInCall: 'The conversation so far.',
    sentInRemoval: 'Nothing. The key is erased from this device, and stays valid with the provider.',
    instructions: 'Instructions to the model',
    tools: 'Tools that it may propose',
    limitsAre: (minutes: number, tokens: number) =>
      `One conversation, for ${counted(minutes, 'minute')} or ${counted(tokens, 'token')}. Locking ends it, and you can revoke it in Activity.`,
    sources,
    mayHoldInstructions: 'This holds what look like instructions to the model. Read it before you approve.',
  },
};
