import type { Asker, AuditEvent, Deed, ErrorCode, Policy, Throttle } from '@sayso/protocol';
import { counted } from './counted.ts';

export const gateErrors: Partial<Record<ErrorCode, string>> = {
  bad_assertion:
    'The passkey’s answer was not accepted, so nothing was done. It must check your PIN, finger or face.',
  breaker_open:
    'This failed several times in a row, so it is paused. Nothing was done. Try again in a few minutes.',
  changed: 'Something changed while this waited, so nothing was done. Please try again.',
  denied: 'That was denied, so nothing was done.',
  no_passkey: 'This needs a passkey. Nothing was changed. Add one first.',
  queue_full: 'Too many requests are waiting. Nothing was changed. Answer some, then try again.',
  rate_limited: 'That was too many requests at once. Nothing was changed. Wait a minute, then try again.',
  revoked: 'The passkeys or settings changed, so this was stopped. Please try again.',
  too_long_to_show:
    'That is too long to show whole, so it cannot be approved. Nothing was done. Try it in parts.',
  timed_out: 'That was not approved in time, so nothing was done.',
};

const refusals: Partial<Record<ErrorCode, string>> = {
  not_found: 'That request had already ended, so your approval did nothing.',
  wrong_passphrase: 'That passphrase did not work, so the request was denied. Nothing was done.',
  slow_down: 'There were too many tries at the passphrase, so the request was denied. Nothing was done.',
  needs_room:
    'There is no room to record the approval, so nothing was done. Delete a note, or erase details in Activity.',
};

const questions: Record<Deed['kind'], string> = {
  shell: 'Run this command?',
  connector: 'Let this connector act?',
  add_passkey: 'Add this passkey?',
  remove_passkey: 'Remove this passkey?',
  policy: 'Change these rules?',
  add_provider: 'Set up Qwen like this?',
  remove_provider: 'Remove Qwen?',
  qwen_test: 'Connect to Alibaba?',
  qwen_turn: 'Send your voice to Alibaba?',
  add_speech_server: 'Add this speech server?',
  remove_speech_server: 'Remove this speech server?',
  speech_turn: 'Send your voice to this program?',
  install_connector: 'Install this connector?',
  enable_connector: 'Turn this connector on?',
  remove_connector: 'Remove this connector?',
  revoke_author: 'Revoke this author?',
  approve_bot: 'Let this bot run?',
  add_model: 'Set up this model?',
  remove_model: 'Remove this model?',
  chat_open: 'Talk to this model?',
  chat_share: 'Send this to the model?',
  chat_call: 'Ask the model?',
  agent_tool: 'Let the agent do this?',
  admit_agent: 'Let this agent connect?',
  lease_edits: 'Allow edits in this folder?',
  keep_open: 'Keep the gate open?',
};

const deeds: Record<Deed['kind'], string> = {
  shell: 'Command',
  connector: 'Connector',
  add_passkey: 'Adding a passkey',
  remove_passkey: 'Removing a passkey',
  policy: 'Change of rules',
  add_provider: 'Setting up Qwen',
  remove_provider: 'Removing Qwen',
  qwen_test: 'Connection test',
  qwen_turn: 'Asking Qwen',
  add_speech_server: 'Adding a speech server',
  remove_speech_server: 'Removing a speech server',
  speech_turn: 'Using the speech server',
  install_connector: 'Installing a connector',
  enable_connector: 'Turning a connector on',
  remove_connector: 'Removing a connector',
  revoke_author: 'Revoking an author',
  approve_bot: 'Approving a bot',
  add_model: 'Setting up a model',
  remove_model: 'Removing the model',
  chat_open: 'Starting a conversation',
  chat_share: 'Sharing with the model',
  chat_call: 'Asking the model',
  agent_tool: 'Agent’s action',
  admit_agent: 'Connecting an agent',
  lease_edits: 'Allowing edits',
  keep_open: 'Keeping the gate open',
};

const askers: Record<Asker['kind'], string> = {
  app: 'Asked in this app',
  local: 'Asked by a program that calls itself',
  connector: 'Asked by the connector',
  bot: 'Asked by the bot',
};

const rules: Record<keyof Policy, string> = {
  breakerFailures: 'Failures before a pause',
  breakerMinutes: 'Minutes that a pause lasts',
  asksPerMinute: 'Requests in a minute',
  deadManActions: 'Requests with nobody here',
  approvalSeconds: 'Seconds to answer',
  askPassphrase: 'Ask for the passphrase too',
  commandSeconds: 'Seconds that a command may run',
  commandOutputMiB: 'MiB that a command may print',
  activityDays: 'Days to keep activity',
  dailyTokens: 'Tokens a day, for each bot',
  toolWrites: 'Models and agents may propose changes',
  allowTools: 'Tools that are always offered',
  denyTools: 'Tools that are never offered',
  sanitizer: 'Check text to and from models',
};

const events: Partial<Record<AuditEvent, string>> = {
  throttled: 'Requests turned away unseen',
  first_passkey: 'First passkey added, with the passphrase',
  passkeys_reset: 'Every passkey removed, with the passphrase',
  policy_tightened: 'Rules made stricter by config.toml',
  lease_revoked: 'Standing permission withdrawn',
  exported: 'Entries exported',
  receipt_saved: 'Receipt saved to a file',
  details_erased: 'Some details were erased from this history',
};

const throttles: Record<Throttle, string> = {
  breaker_open: 'during a pause after failures',
  rate_limited: 'for coming too fast',
  unattended: 'because nobody was here',
  queue_full: 'because too many were waiting',
};

const reasons: Partial<Record<ErrorCode, string>> = {
  bad_assertion: 'the approval was not valid',
  cancelled: 'whoever asked withdrew it',
  cannot_start: 'it could not be started',
  changed: 'something changed after it was shown',
  denied: 'you denied it',
  forbidden: 'it was not allowed',
  key_closed: 'that passkey could not open the key',
  locked: 'Notes was locked',
  provider_key: 'the key was refused',
  provider_unreachable: 'it could not be reached',
  provider_untrusted: 'the connection was not secure',
  proxy_failed: 'the proxy did not connect',
  no_app: 'no window was open',
  model_busy: 'the model was busy',
  model_key: 'the key was refused',
  model_slow: 'the model took too long',
  model_unreachable: 'it could not be reached',
  over_budget: 'the conversation had used its tokens',
  over_daily_limit: 'the day’s tokens were used',
  no_passkey: 'there was no passkey',
  bad_manifest: 'its manifest has a mistake',
  bad_module: 'its code was refused',
  bad_signature: 'its signature was refused',
  not_permitted: 'it went beyond what it declared',
  over_fuel: 'it did too much work',
  over_memory: 'it used too much memory',
  toxic: 'it asked for an unsafe pair of abilities',
  over_output: 'it printed too much',
  over_time: 'it ran too long',
  revoked: 'permission was withdrawn',
  timed_out: 'nobody answered in time',
  too_long_to_show: 'it was too large to show',
  wrong_passphrase: 'the passphrase was wrong',
};

export const enGate = {
  card: {
    questions,
    askers,
    refusals,
    unverified: 'Unverified',
    secondsLeft: (seconds: number) => `${seconds} s left`,
    onlyIfYours: 'Only go on if you expected this. A command can do anything that you can.',
    approve: 'Approve',
    pressAgain:
      'That press did not count, in case it was an accident. Press Approve again. On a keyboard, use Space.',
    approved: 'Approved',
    deny: 'Deny',
    denyAll: (count: number) => `Refuse all ${count}`,
    later: 'Later',
    waiting: (count: number) => `${counted(count, 'request')} waiting`,
    review: 'Review',
  },

  action: {
    empty: 'empty',
    folder: 'In the folder',
    program: 'Program',
    files: 'Files that it names',
    leadsTo: 'leads to',
    variables: 'Added variables',
    limits: 'Limits',
    limitsAre: (seconds: number, mebibytes: number) =>
      `${counted(seconds, 'second')}, ${mebibytes} MiB of output, no input. Locking stops it, as when idle.`,
    connector: 'Connector',
    action: 'Action',
    input: 'Input',
    lastPasskey:
      'This is the last one. Your notes stay, but saved service keys and standing permissions are erased.',
    rules,
    on: 'on',
    off: 'off',
    none: 'none',
    noLimit: 'no limit',
    fromTo: (from: string, to: string) => `from ${from} to ${to}`,
  },

  passkeys: {
    title: 'Passkeys',
    lead: 'A passkey approves what other programs ask to do. Notes never need one, and it never unlocks them.',
    add: 'Add passkey',
    added: 'Passkey added',
    risksTitle: 'Before you add one',
    risks: [
      'Anyone whose finger, face or PIN opens this device can use a passkey that is kept on it.',
      'A synced passkey reaches everyone who shares or can get into that Apple, Google or password-manager account.',
      'It may show as “Notes” in your list of passkeys, and stay there after this app is gone.',
      'The safest kind is a security key with a PIN that only you know.',
    ],
    whatWorksTitle: 'What can I use?',
    whatWorks: {
      linux:
        'On Linux: a USB security key with a PIN, which needs no account. Chrome can also use a phone, over Bluetooth and the internet. KeePassXC works with “Allow localhost with Passkeys” on, but may not check that it is you.',
      windows:
        'On Windows: a USB security key with a PIN, or Windows Hello, which you can set up under Settings, Accounts, Sign-in options.',
      apple:
        'On Apple devices: a security key with a PIN, or Touch ID or Face ID. Passkeys in iCloud Keychain are synced to your Apple account.',
      android:
        'On Android: a security key with a PIN, or the screen lock. Passkeys in Google Password Manager are synced to your Google account.',
    },
    name: 'Name',
    defaultName: (number: number) => `Passkey ${number}`,
    thenApprove: 'Make the new passkey first. You will then approve it with one that you already have.',
    continue: 'Continue',
    working: 'Waiting for your passkey…',
    notUsed: 'No passkey was used, so nothing was done. You can try again.',
    alreadyAdded: 'That device already holds one of your passkeys. Use a different one.',
    synced: 'Synced',
    notSynced: 'Not synced',
    addedOn: (when: string) => `Added ${when}`,
    usedOn: (when: string) => `Last used ${when}`,
    neverUsed: 'Not used yet',
    fingerprint: 'Key fingerprint',
    remove: 'Remove passkey',
    removed: 'Passkey removed',
    lost: 'I have lost them all',
    resetTitle: 'Remove every passkey?',
    resetBody:
      'Your notes stay. Saved service keys and standing permissions are erased, and the next unlock will say that this was done.',
    reset: 'Reset',
    clearedTitle: 'Every passkey was removed',
    cleared: (when: string) =>
      `This happened on ${when}. Your notes were kept. If it was not you, someone has your passphrase or a passkey: change the passphrase, and check the passkeys in Settings. This shows at each unlock for a week.`,
  },

  rules: {
    title: 'Approvals',
    lead: 'Each change here needs your passkey.',
    inConfig: 'Set in config.toml.',
    proposedTitle: 'config.toml asks for a change',
    proposed: 'Any program can edit that file, so this waits for you.',
    reviewProposal: 'Review the change',
    configProblemTitle: 'config.toml could not be used',
    stillInForce: 'The rules here stay in force.',
  },

  activity: {
    title: 'Activity',
    lead: 'Notes sends nothing off this device except what is listed here. A command that you approve can send things by itself.',
    waitingTitle: 'Waiting for you',
    leasesTitle: 'Standing permissions',
    noLeases: 'None. Everything is asked for each time.',
    leaseLeft: (until: string, uses: number) => `Read-only, until ${until}. ${counted(uses, 'use')} left.`,
    chatLeft: (until: string) => `One conversation, until ${until}.`,
    editsLeft: (until: string) => `File edits by any program, until ${until}.`,
    revoke: 'Revoke',
    historyTitle: 'History',
    empty: 'Nothing has been asked for, and nothing has run.',
    brokenTitle: 'This history is not whole',
    broken: 'Entries have been changed, moved or removed, so it may not show everything that happened.',
    deeds,
    events,
    reasons,
    erased: 'Details erased',
    request: 'Request',
    turnedAway: (count: number, throttle: Throttle) => `${counted(count, 'request')} ${throttles[throttle]}`,
    states: {
      waiting: 'Waiting',
      running: 'Running',
      ran: 'Ran',
      done: 'Done',
      notDone: 'Not done',
      stopped: 'Stopped',
      unknown: 'Started, end unknown',
    },
    because: (reason: string) => `Because ${reason}.`,
    exitCode: (code: number) =>
      code === 0 ? 'It reported success.' : `It reported a problem (exit code ${code}).`,
    sent: (seconds: number, host = 'the provider') =>
      seconds === 0
        ? 'None of your voice was sent.'
        : `${seconds.toFixed(1)} s of your voice went to ${host}.`,
    details: 'Details',
    receipt: 'Get receipt',
    receiptTitle: 'Put the receipt in a file?',
    receiptBody:
      'It proves that your passkey approved exactly this. The file is not encrypted, and shows the whole request.',
    download: 'Download',
    erase: 'Erase details',
    eraseAll: 'Erase all details',
    eraseTitle: 'Erase the details?',
    eraseBody: 'What was asked, and its receipt, will be gone for good. The time and the result stay.',
  },
};
