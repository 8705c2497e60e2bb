import type { Capability, Effect, ErrorCode, Template, Trigger, WriteEffect } from '@sayso/protocol';
import { counted } from './counted.ts';

/** Each is followed by the host's own words, in English. */
const detailedErrors: Partial<Record<ErrorCode, string>> = {
  bad_bot: 'Nothing was saved.',
  bad_config: 'Nothing was done.',
  bad_input: 'Nothing was done.',
  bad_manifest: 'It was not installed.',
  bad_module: 'This connector cannot be used.',
  bad_signature: 'This connector cannot be trusted.',
  cannot_start: 'The command did not run.',
  guest_failed: 'The connector failed.',
  not_permitted: 'The connector was stopped.',
  over_fuel: 'The connector did too much work, and was stopped.',
  over_memory: 'The connector used too much memory, and was stopped.',
  over_output: 'That was too much, so it was stopped.',
  over_time: 'That took too long, so it was stopped.',
  request_failed: 'That did not work.',
  toxic: 'It was not installed, because it asks for two things that are unsafe together.',
};

export const connectorErrors: Partial<Record<ErrorCode, string>> = {
  forbidden: 'That is not allowed, so it was stopped.',
  unattended: 'Too much was asked with nobody here, so it was stopped.',
};

const can: Record<Capability['type'], string> = {
  NetworkOutbound: 'Connect to',
  FilesystemRead: 'Read the files in',
  FilesystemWrite: 'Ask to write files in',
  KeychainRead: 'Use a saved key, without seeing it, at',
  BrowserNavigate: 'Ask to open pages of',
  ShellExec: 'Ask to run any command',
};

const templates: Record<Template, { title: string; target: string; example: string }> = {
  ntfy: {
    title: 'Send a message with ntfy',
    target: 'Address of the topic',
    example: 'https://ntfy.example.org/topic',
  },
  webhook: { title: 'Send a message to a webhook', target: 'Address', example: 'https://example.org/hook' },
  http: { title: 'A website, feed or API', target: 'Address', example: 'example.org' },
  files: { title: 'Files in a folder', target: 'Folder', example: '~/Documents/log' },
  notes: { title: 'Notes that I share', target: 'Share notes with this tag', example: 'shared' },
  browser: { title: 'Open a page in the browser', target: 'Address', example: 'example.org' },
  shell: { title: 'Run commands', target: '', example: '' },
};

const questions: Record<Effect['type'], string> = {
  request: 'Send this?',
  navigate: 'Open this page?',
  read: 'Let it read these files?',
  write: 'Write this file?',
  read_notes: 'Share these notes?',
  add_note: 'Add this note?',
};

const modes: Record<WriteEffect['mode'], string> = {
  create: 'Makes the file',
  replace: 'Replaces all of the file',
  append: 'Adds to the file',
};

const triggers: Record<Trigger['type'], string> = {
  manual: 'Only by hand',
  cron: 'On a schedule',
  note: 'When a note is saved with a tag',
  file: 'When a file changes',
};

export const enConnectors = {
  detailedErrors,
  connectors: {
    groupTitle: 'Letting software act',
    title: 'Connectors',
    summary: 'Send a note, read a folder, fetch a page',
    lead: 'A connector can do only what it declares. You approve whatever it sends, writes or runs.',
    installed: 'Installed',
    none: 'None yet.',
    add: 'Add a built-in one',
    fromSomeone: 'From another author',
    chooseBoth: 'Choose its two files together: manifest.toml, and connector.wasm of up to 4 MB.',
    install: 'Install or update',
    kind: 'What for',
    name: 'Name (plain letters, no spaces)',
    optionalKey: 'API key (optional)',
    mayWrite: 'It may also ask to write there',
    ntfyIsPublic:
      'The server can read the message, and so can anyone who knows or guesses an open topic. It may show on the receiver’s lock screen.',
    templates,
    can,
    canNothing: 'Only calculate. It cannot reach files, notes or the network.',
    canNotes: 'Read the newest 20 notes with that tag, and add new notes.',
    mayDo: 'What it may do',
    builtIn: 'Built in',
    author: 'Author, and their key’s fingerprint',
    compareKey: 'Anyone can claim a name. Compare the fingerprint with the author’s own.',
    authorSays: 'What the author says it does',
    readsOnly: 'Says that it only reads',
    isNew: 'New',
    noLonger: 'No longer',
    codeChanged: 'Changed',
    remove: 'Remove',
    revoke: 'Revoke this author',
    revoked: 'You revoked this author, so it cannot run.',
    consequences: {
      remove_connector: 'Its saved keys, and all that it remembers, are erased.',
      revoke_author: 'Everything signed with this key stops now, and can never be installed again.',
    },
    run: 'Run',
    running: 'Running…',
    result: 'Result',
    optional: 'Optional.',
    kinds: { lines: 'One to a line.', json: 'A number, or JSON.' },
    notJson: (name: string) => `“${name}” must be a number or JSON. Nothing was done.`,
    sendTo: 'Send to…',
    sendMeans: 'Only the text is sent. You will see all of it, and where it goes, first.',
    noSenders: 'Add a connector that sends messages first.',
    sent: 'Sent',
  },
  effects: {
    questions,
    modes,
    opens: 'Opens in your browser, with its cookies and history',
    headers: 'Headers',
    withKey: 'With the saved key',
    reads: 'Any file in this folder, during this run',
    read_notes: 'It gets these notes',
    add_note: 'The new note',
    mayHoldPrivateData:
      'This connector has seen private data, which could be in any part of this, the address too. It cannot be taken back.',
    mayBeRun:
      'This is a program, a hidden setting or a start-up file. What is written there may be run later, without asking.',
  },
  bots: {
    title: 'Bots',
    summary: 'Steps that run by themselves',
    lead: 'A bot runs connector steps in order. It needs no AI.',
    onlyUnlocked:
      'Bots run only while Notes is unlocked. A run that is missed while it is locked is skipped.',
    means:
      'While Notes is unlocked, it may fetch, read and add notes through these connectors without asking, up to 50 times each in a run. Writing, running, posting, and any request after it has seen private data, still ask.',
    needsConnector: 'Add a connector first.',
    add: 'New bot',
    when: 'When it runs',
    triggers,
    schedule: 'Schedule: minute, hour, day, month, weekday',
    jitter: 'Random delay, in minutes (optional)',
    jitterIs: (minutes: number) => `up to ${counted(minutes, 'minute')} later`,
    path: 'File or folder',
    step: (number: number) => `Step ${number}`,
    addStep: 'Add a step',
    removeStep: 'Remove the last',
    values: 'A field can use what came before:',
    toml: 'As TOML',
    needsApproval: 'Off until approved',
    next: (when: string) => `Next: ${when}`,
    runNow: 'Run now',
    runs: 'Runs',
    noRuns: 'None yet.',
    removeTitle: 'Remove this bot?',
    removeBody: 'Its steps and its list of runs are erased. Activity keeps its own record.',
  },
};
