import type { ErrorCode } from '@sayso/protocol';
import type { TurnProblem } from '@sayso/voice/browser/index';
import { enGate, gateErrors } from './en-gate.ts';
import { enQwen, qwenErrors } from './en-qwen.ts';
import { enSafety, safetyErrors } from './en-safety.ts';
import { enRecord, recordErrors } from './en-record.ts';
import { connectorErrors, enConnectors } from './en-connectors.ts';
import { assistantErrors, enAssistant } from './en-assistant.ts';
import { agentErrors, enAgents } from './en-agents.ts';

const UNEXPECTED = 'Something went wrong. What you saved is safe. Please try again.';

const errors: Partial<Record<ErrorCode, string>> = {
  ...gateErrors,
  ...qwenErrors,
  ...safetyErrors,
  ...recordErrors,
  ...connectorErrors,
  ...assistantErrors,
  ...agentErrors,
  already_exists: 'Notes is already set up here. Nothing was changed. Reload this page to unlock it.',
  bad_link: 'This set-up link is no longer valid. Nothing was changed. Start Notes again for a fresh one.',
  busy: 'Too many windows are open. Nothing was lost. Close one, then try again.',
  conflict: 'This note was changed or deleted in another window. Your text is still here.',
  damaged:
    'The files that hold your notes are damaged or missing. Nothing was written over them. Restore a copy, or ask someone you trust to run the vault check.',
  disk_failed: 'The disk could not be used. Nothing you saved was lost. Check the disk, then try again.',
  disk_full: 'The disk is full. Nothing was lost. Free some space, then try again.',
  in_use: 'Another program has these notes open. Nothing was changed. Close it, then try again.',
  locked: 'Notes was locked just then. Nothing was lost. Please try again.',
  needs_room: 'There is no room left for notes. Nothing was lost. Choose “Make room” to carry on.',
  newer_format: 'These notes come from a newer version. Nothing was changed. Update the app to open them.',
  no_vault: 'There are no notes here. Reload this page to set up.',
  not_found: 'That note has been deleted.',
  passphrase_taken: 'Choose a different passphrase. Nothing was changed.',
  short_passphrase: 'Use at least 8 characters. A few ordinary words work well.',
  too_large:
    'This is longer than a note can be, so its end is not being kept. Move part of it to another note.',
  unreachable: 'Notes is not running on this computer. What you saved is safe. Start it, then try again.',
  wrong_passphrase: 'That passphrase did not work. Nothing was changed. Check it and try again.',
};

const voiceProblems: Record<TurnProblem, string> = {
  microphone_denied:
    'The browser did not allow the microphone. Allow it beside the address bar, or type instead.',
  no_microphone: 'No microphone was found. You can type, or try a sample.',
  microphone_busy: 'The microphone could not be started. Close any other app that uses it, or type instead.',
  microphone_lost: 'The microphone stopped. The words so far are kept. Record again to carry on.',
  recogniser_failed:
    'Speech could not be turned into text. What you see is kept. Try again, or type the rest.',
  phrase_lost: 'One phrase could not be turned into text. The rest is kept. Check for a gap.',
  too_slow:
    'This device fell behind, so recording stopped. The words so far are kept. Record again to carry on.',
  nothing_heard: 'No speech was heard. Try again, a little closer to the microphone.',
};

export const en = {
  ...enGate,
  ...enQwen,
  ...enSafety,
  ...enRecord,
  ...enConnectors,
  ...enAssistant,
  ...enAgents,
  appName: 'Notes',
  errors,
  pair: (first: string, second: string) => `${first}, ${second}`,
  unexpected: UNEXPECTED,
  slowDown: (seconds: number) =>
    `Please wait ${seconds} ${seconds === 1 ? 'second' : 'seconds'}, then try again.`,
  back: 'Back',
  cancel: 'Cancel',
  dismiss: 'Dismiss',
  tryAgain: 'Try again',
  loading: 'Opening…',

  passphrase: {
    label: 'Passphrase',
    repeat: 'Repeat passphrase',
    show: 'Show what I type',
    missing: 'Type your passphrase.',
    mismatch: 'The two passphrases are not the same yet.',
    suggest: 'Suggest one',
    suggested: 'Six random words. Type them again below, so that you know you have them.',
    hint: 'Try four or more unrelated words. Avoid names and dates.',
    strengths: [
      'Very easy to guess',
      'Easy to guess',
      'Could be guessed. Add a word or two',
      'Good',
      'Strong',
    ],
  },

  firstRun: {
    title: 'Welcome',
    lead: 'Your notes stay on this device.',
    saferTitle: 'Is this device safe to use?',
    safer:
      'If someone else can watch or control it, they may see what you write, or notice this app. A device that they have never used is safer.',
    noResetTitle: 'There is no reset.',
    noReset:
      'If you forget the passphrase, nobody can open your notes. If the browser offers to remember it, say no.',
    create: 'Create',
    creating: 'Setting up…',
  },

  unlock: { action: 'Unlock', working: 'Opening your notes…' },

  needsLink: {
    title: 'Open the set-up link',
    body: 'To set up, use the link that appeared when Notes was started. If you no longer have it, start Notes again for a fresh one.',
  },

  stopped: {
    title: 'Notes is not running',
    body: 'Your notes are safe. Start Notes on this computer, and this page will carry on by itself.',
    how: 'How do I start it?',
    steps:
      'Start it the way you did before. If you run it from a downloaded folder, open a terminal there and type:',
    command: 'npm start',
  },

  failed: { title: 'Notes cannot open' },

  speech: {
    loading: 'Getting speech ready',
    failed: 'Speech could not be loaded. Typing still works, and Record will try again.',
    problems: voiceProblems,
  },

  header: { hide: 'Hide', lock: 'Lock', settings: 'Settings', newNote: 'New' },

  editor: {
    label: 'Note',
    placeholder: 'Type here, or press Record',
    newTitle: 'New note',
    editTitle: 'Editing',
    draftTitle: 'Draft',
    record: 'Record',
    stop: 'Stop',
    save: 'Save',
    saveAsNew: 'Keep both',
    saved: 'Saved',
    discard: 'Discard',
    discardTitle: 'Discard this text?',
    discardBody: 'What you have not saved will be erased. This cannot be undone.',
    sample: 'Try a sample',
    sampleRunning: 'Sample',
    states: { starting: 'Starting…', recording: 'Recording', finishing: 'Finishing…' },
    level: 'Sound level',
    hint: 'Tap or hold to talk. English only.',
    englishOnly: 'Record understands only English.',
    heard: 'Machine-heard. Check the words.',
    kept: 'Draft kept',
    keptInBrowser: 'Kept sealed in this browser',
    notKept:
      'This text cannot be stored just now, so it is only in this window. Do not close it. Locking is safe.',
    heldInWindow:
      'Do not close this window yet: it holds text that could not be stored. Unlock to get it back.',
    deletedElsewhere:
      'This note was deleted in another window. Your text is now a draft, to save or discard.',
    stoppedWhenHidden: 'Recording stopped when you left this window. The words until then are kept.',
    stillWaiting: 'Your draft has not been stored yet, so another cannot be opened. Nothing was lost.',
    nearlyFull:
      'This note is nearly as long as a note can be, so recording stopped. Save it and start another.',
  },

  list: {
    title: 'Recent',
    results: 'Results',
    search: 'Search',
    draft: 'Draft',
    more: 'Show older',
    emptyTitle: 'Nothing here yet',
    emptyBody: 'What you save will appear here.',
    stillLooking: 'Still looking through older notes…',
    noMatchTitle: 'No match',
    noMatchBody: 'Try fewer words or filters, or part of a word.',
    found: (count: number) => `${count.toLocaleString('en')} found`,
    today: 'Today',
    yesterday: 'Yesterday',
  },

  note: {
    edit: 'Edit',
    delete: 'Delete',
    deleteTitle: 'Delete this note?',
    deleteBody: (seconds: number) =>
      `It will be erased, with its earlier versions and attachments. You can undo this for ${seconds} seconds, unless you lock or storage is full.`,
    undo: 'Undo',
    deleted: 'Deleted',
    heard: 'Machine-heard',
    edited: (when: string) => `Edited ${when}`,
  },

  offline: {
    title: 'Notes is not running',
    body: 'You can carry on writing. Your text is kept sealed in this browser, and comes back when you next unlock.',
    bodyUnkept: 'What you saved is safe. Start it again as soon as you can.',
    isBack: 'Notes is running again. Unlock to carry on where you were.',
    list: 'Your notes will be back when it is started again.',
  },

  damage: {
    title: 'Some notes could not be read',
    body: 'Part of the file on this device is damaged. You can read everything that is whole. Nothing is saved until you choose to carry on. If you have a copy, restore it first.',
    action: 'Carry on with what is whole',
    mended:
      'A damaged part of the file was mended from its second copy. Nothing was lost, but the disk may be failing.',
  },

  room: {
    title: 'Your notes need more room',
    body: 'Nothing was lost. The file that holds them can grow, but it never shrinks, and anyone who looks at its size can tell that it holds a lot. Deleting notes makes room too.',
    action: 'Make room',
  },

  settings: {
    title: 'Settings',
    lockTitle: 'Locking',
    lockAfter: 'Lock when idle for',
    minutes: (count: number) => `${count} ${count === 1 ? 'minute' : 'minutes'}`,
    lockHint: 'Typing, touching and recording count as activity. Closing the last window also locks.',
    longerNeedsPassphrase: 'A longer time needs your passphrase.',
    apply: 'Apply',
    applied: 'Changed',
    passphraseTitle: 'Change passphrase',
    passphraseHint:
      'Everything is sealed again with new keys. Copies made earlier still open with the old passphrase.',
    current: 'Current passphrase',
    next: 'New passphrase',
    change: 'Change',
    changing: 'Sealing everything again…',
    changed: 'Passphrase changed',
    interrupted:
      'The change was interrupted. Nothing was lost. Try the new passphrase first, then the old one.',
    aboutTitle: 'What is kept',
    about: [
      'Notes and drafts are kept on this device, sealed with your passphrase.',
      'Record turns speech into text on this device. That sound is never sent, and is kept only if you choose.',
      'About one word in ten may be misheard, so check what matters.',
      'Software that watches this device can see whatever you see.',
    ],
  },
};
