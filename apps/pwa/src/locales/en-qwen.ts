import type { ErrorCode, QwenProvider } from '@sayso/protocol';

export const qwenErrors: Partial<Record<ErrorCode, string>> = {
  bad_endpoint:
    'The address must be another program on this computer, with its port, such as localhost:8000. For Qwen it starts with wss://, and can be left empty.',
  bad_key: 'That does not look like an API key. Copy it again from Model Studio.',
  bad_proxy: 'A proxy must be SOCKS5 on this computer, such as socks5://127.0.0.1:9050.',
  bad_workspace: 'Check the workspace id: it is letters, digits and dashes, and the 3.8 models need one.',
  key_closed:
    'That passkey cannot open the Qwen key, so nothing was sent. Use another. If the others are lost, remove them in Settings and enter the key again.',
  no_provider: 'Qwen is not set up. Nothing was sent. Set it up in Settings.',
  prf_changed:
    'This passkey no longer gives the secret that it was added with, so it could not open the key. Nothing was changed. Use another passkey or browser, or remove this one and add it again.',
  provider_account:
    'Alibaba refused because of the account. Check its balance and quota, and that it may use this model.',
  provider_broke:
    'Qwen answered in a way that could not be trusted, so this was stopped. Your notes are untouched. Try again.',
  provider_busy: 'Qwen is busy. Wait a minute, then try again.',
  provider_dropped:
    'Qwen hung up before it was ready, as it does for a model that it does not know. Check the model and region in Settings.',
  provider_failed: 'Qwen failed, or the connection dropped. Your notes are untouched. Try again.',
  provider_filtered:
    'Alibaba’s content filter refused this. You can use Record instead, which stays on this device.',
  provider_key:
    'Alibaba refused the key. In Settings, check the key, and that it belongs to this region and workspace.',
  provider_model: 'Qwen does not know this model. Check its name and the region in Settings.',
  provider_slow: 'This took too long, so it was stopped. Your notes are untouched. Try again.',
  provider_tool: 'Qwen tried to use a tool. Nothing was run. Try asking in another way.',
  provider_unreachable:
    'Qwen could not be reached, so nothing was sent. Check the internet connection, and the workspace in Settings.',
  provider_untrusted:
    'The connection was not secure, so nothing was sent. Check this computer’s clock, or try another network.',
  provider_voice: 'Qwen refused the voice. In Settings, choose one that belongs to this model.',
  proxy_failed: 'The proxy did not connect, so nothing was sent. Check that it is running.',
  too_short: 'That was too short to answer. Ask again, and speak for a second or more.',
};

const regions: Record<QwenProvider['region'], string> = { singapore: 'Singapore', beijing: 'Beijing' };

const whereKept: Record<QwenProvider['region'], string> = {
  singapore: 'Stored in Singapore, and processed anywhere outside mainland China.',
  beijing: 'Stored and processed in mainland China.',
};

export const enQwen = {
  qwen: {
    ask: 'Ask Qwen',
    name: 'Qwen',
    stages: {
      approving: 'Waiting for your approval',
      connecting: 'Connecting…',
      starting: 'Starting…',
      listening: 'Sending your voice',
      answering: 'Answering…',
      over: '',
    },
    you: 'You, as Qwen heard it',
    answer: 'Qwen’s answer. It may be wrong.',
    answered: 'Qwen has answered. Nothing here is saved.',
    noAnswer: 'Qwen’s answer had no words in it.',
    cut: 'The answer was too long, and was cut short.',
    noTranscript: 'Qwen gave no transcript of what you said.',
    aloud: 'Speak aloud',
    use: 'Use transcript',
    used: 'Added to your note. It is not saved yet.',
    changed: 'Your note has changed since you asked, so nothing was added.',
    append: 'Add to the end',
    close: 'Close',
    stopped: 'Stopped. Nothing more is being sent.',
    stoppedWhenHidden: 'This stopped when you left the window. Nothing more is being sent.',
    noMicrophone: 'The microphone is missing or stopped, so this was stopped. Check it, then ask again.',
  },

  disclosure: {
    regions,
    whereKept,
    to: 'Goes to',
    company: 'Alibaba Cloud (Model Studio)',
    local:
      'That address is a program on this computer, which is unverified. It gets the key, and may pass things on to anyone.',
    proxy: 'Through the proxy',
    settings: 'Settings',
    workspace: 'workspace',
    voice: 'voice',
    key: 'key fingerprint',
    sent: 'What is sent',
    sentInTurn: 'Your voice, for one turn, as you speak. Also the API key and the settings above.',
    sentInTest: 'The API key and the settings above. No audio.',
    sentInSetUp: 'Nothing now. Each use is asked for on its own.',
    addressSeen: 'Alibaba also sees this computer’s internet address.',
    sentInRemoval: 'Nothing. The key is erased from this device, and stays valid at Alibaba.',
    notSent: 'No notes, drafts, files, history or instructions.',
    retention: 'Alibaba may keep what you say, for a time that it does not state. It cannot be taken back.',
    limitsAre: (place: string, speech: number, answer: number, total: number) =>
      `Once only, in this window’s ${place}. Up to ${speech}\u00a0s of speech and ${answer}\u00a0s of answer. It ends within ${total}\u00a0s of your approval.`,
  },

  provider: {
    title: 'Qwen',
    lead: 'Optional. “Ask Qwen” sends your voice to Alibaba’s cloud model, one approved turn at a time. Record never does.',
    needsPasskey: 'Add a passkey first.',
    setUp: 'Set up Qwen',
    change: 'Change or enter the key again',
    region: 'Region',
    model: 'Model',
    voice: 'Voice',
    workspace: 'Workspace (optional)',
    usual: 'The usual one',
    key: 'API key',
    advanced: 'Proxy or relay',
    proxy: 'SOCKS5 proxy, such as Tor',
    endpoint: 'Endpoint on this computer',
    added: 'Qwen is set up',
    test: 'Test connection',
    works: 'The connection works. The key, region and model were accepted.',
    remove: 'Remove Qwen',
    removed: 'Qwen removed',
    byPasskey: 'Locked to your passkey',
    byPasskeyMeans: (names: string) =>
      `Even while Notes is unlocked, the key cannot be read without an approval by: ${names}.`,
    byVault: 'Protected by your passphrase',
    byVaultMeans:
      'No passkey here can lock a key, so it can be read whenever Notes is unlocked. Using it still needs your approval.',
    closed: 'Cannot be opened',
    closedMeans: 'The passkeys that could open this key are gone. Enter it again.',
  },
};
