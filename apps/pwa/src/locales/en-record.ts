import type { Wording } from '@sayso/notebook/export/entries';
import type { ErrorCode } from '@sayso/protocol';
import { counted } from './counted.ts';

export const recordErrors: Partial<Record<ErrorCode, string>> = {
  server_failed:
    'The speech server gave no text. Check that it is running, and its address and model in Settings.',
};

const errorsWithNoHost: Partial<Record<ErrorCode, string>> = {
  damaged:
    'The notes kept in this browser are damaged. Nothing was written over them. Restore a backup in another browser.',
  disk_failed:
    'The browser would not use its storage. Nothing you saved was lost. Reload the page. A private window may not allow it.',
  disk_full:
    'The browser has no more room. Nothing was lost. Free some space on this device, then try again.',
  in_use: 'Another tab has these notes open. Nothing was changed. Close it, then try again.',
};

const document: Wording & { person: (number: number | '?') => string } = {
  title: 'Record of events',
  caveat: 'A personal record. Times of recording come from the device’s own clock.',
  entry: (number) => `Entry ${number}`,
  person: (number) => `[Person ${number}]`,
  machineHeard: 'Some of this was turned from speech into text by a machine.',
  kinds: { heard: 'As the machine heard it', saved: 'Earlier version' },
  fields: {
    text: 'Text',
    happened: 'Happened',
    recorded: 'Recorded',
    edited: 'Last edited',
    place: 'Place',
    people: 'People',
    officer: 'Officer',
    report: 'Report number',
    tags: 'Tags',
    notebook: 'Notebook',
    attachments: 'Attachments',
    recordings: 'Recordings',
    revisions: 'Earlier versions',
  },
};

export const enRecord = {
  errorsWithNoHost,
  document,
  language: {
    title: 'Language',
    auto: 'As this device',
    machineTranslated:
      'This language was translated by a machine, and may have mistakes. Record understands only English.',
  },
  browserOnly: {
    atFirst:
      'Your notes will be kept only in this browser. Install the app from its menu first, and make backups: clearing the browser’s data erases them.',
    reminder: (count: number) => `${counted(count, 'note')} only in this browser.`,
    mayEvict: 'It may clear them when short of space.',
    backUp: 'Back up',
    trust:
      'Whoever runs this website cannot see your notes, but could change the app so that they can. They also see your internet address when the app is opened online.',
  },
  details: {
    title: 'Details',
    lead: 'All of these are optional. The time of saving is kept by itself.',
    happenedOn: 'Day it happened',
    happened: 'Time, or roughly when',
    roughly: 'Late evening, around Easter…',
    place: 'Place',
    people: 'People',
    officer: 'Officer',
    report: 'Report number',
    tags: 'Tags',
    tagsHint: (most: number) => `Up to ${most}, with commas between`,
    notebook: 'Notebook',
    notebookHint: 'Choose one, or name a new one',
    saveAll: 'Save with details',
    happenedOnDay: (day: string) => `Happened ${day}`,
    recordedAt: (moment: string, zone?: string) => `Recorded ${moment}${zone ? ` (${zone})` : ''}`,
  },
  files: {
    title: 'Attachments',
    attach: 'Attach',
    sealing: 'Sealing the file…',
    remove: (name: string) => `Remove ${name}`,
    show: 'Show',
    listen: 'Listen',
    exportToOpen: 'Export to open',
    cannotShow: 'This cannot be shown here. Export it to open it elsewhere.',
    wrongKind: (name: string) => `${name} was not attached: it is empty, or not a picture or a PDF.`,
    tooLarge: (name: string) => `${name} was not attached: the limit is 500 MB.`,
    tooMany: 'A note holds 30 attachments. Put the rest in another note.',
    recording: 'Recording',
    keepRecording: 'Keep the recording',
    keepRecordingMeans:
      'For this note, the sound from Record is sealed beside the text. Recording other people can be against the law.',
    notAttached: 'Not attached, so keep the originals and try again:',
    notDrawn: 'this browser cannot show this picture. A bundle can carry it.',
    recordingLost: 'Some of the sound could not be kept. The words are kept.',
  },
  revisions: {
    title: 'Earlier versions',
    lead: 'These stay until you delete the note, and are exported only if you choose.',
    restore: 'Restore',
    restored: 'Restored. The text that it replaced is under Earlier versions.',
  },
  filters: {
    title: 'Filter',
    order: 'Order',
    byRecorded: 'By when it was recorded',
    byHappened: 'Timeline: by when it happened',
    timeline: 'Timeline',
    from: 'From',
    to: 'To',
    tag: 'Tag',
    any: 'Any',
    all: 'All',
    unfiled: 'No notebook',
    withFiles: 'With attachments',
    clear: 'Clear',
  },
  exporting: {
    title: 'Print or export',
    one: 'Export',
    titleOf: (count: number) => `Export ${counted(count, 'entry', 'entries')}`,
    chosen: (count: number) =>
      count === 0 ? 'Tap the entries to include' : `${count.toLocaleString('en')} chosen`,
    chooseAll: 'Choose all',
    chooseOne: 'Choose at least one entry.',
    tooMany: 'One export holds 10,000 entries and 4,000 files. Choose fewer.',
    format: 'As',
    formats: {
      print: 'Printed pages or PDF',
      csv: 'Spreadsheet (CSV)',
      markdown: 'Text (Markdown)',
      bundle: 'Signed bundle',
    },
    formatsAre: {
      print: 'For reading. Pictures are shown, without their locations. Other files are only named.',
      csv: 'One row for each entry. Files are only named.',
      markdown: 'One text file. Files are only named.',
      bundle: 'The entries with their original files, signed so that any later change shows.',
    },
    seal: 'Seal it with a passphrase',
    strip: 'Remove locations from photos',
    keepMeans: 'An original photo may say where it was taken, which could be where you live.',
    stripMeans:
      'Photos are redrawn, so they are no longer the originals. PDFs are not changed, and a picture can still show a place.',
    cannotStrip: (name: string) =>
      `The location could not be removed from ${name}, so nothing was exported. Leave out that entry, or attachments.`,
    include: 'Include',
    redact: 'Hide names',
    names: 'Names, one to a line',
    redactMeans:
      'Only these spellings are replaced, and never inside pictures, PDFs or recordings. Read the preview for nicknames and misheard names.',
    preview: 'Preview',
    more: (count: number) => `Show more (${count.toLocaleString('en')} left)`,
    plainTitle: 'This will not be encrypted',
    plain:
      'Anyone who finds the file or the paper can read it. Printers and downloads can keep copies that a wipe does not reach. If it goes to a court, the other side may see it.',
    print: 'Print',
    working: 'Preparing…',
    doneTitle: 'It is ready',
    printed:
      'In the print window, choose a printer or “Save as PDF”. Nobody can promise that a court will accept it.',
    printAgain: 'Print again',
    downloaded: 'The file is in your downloads. Delete it there once you have handed it over.',
    tellKey:
      'This key signs all of your bundles. Give it to the receiver by another route, so that they can tell that a bundle is yours. Do the same with any passphrase.',
    recorded: (count: number, format: string, isEncrypted: boolean) =>
      `${counted(count, 'entry', 'entries')}. ${format}, ${isEncrypted ? 'encrypted' : 'not encrypted'}.`,
  },
  check: {
    title: 'Check a bundle',
    summary: 'See whether an export has been changed',
    lead: 'The file is checked on this device, and is sent nowhere.',
    choose: 'Choose the bundle',
    passphrase: 'Passphrase of the bundle',
    action: 'Check',
    valid: 'Nothing has been changed',
    invalid: 'Do not rely on this bundle',
    signedBy: (count: number) =>
      `Its ${count} files are as this key signed them. Compare it with the one that the sender gave you:`,
    proves:
      'A signature shows that the files have not changed since the holder of the key signed them. It does not show who that is, when anything was written, or that it is true.',
    faults: {
      unreadable: 'It is not a whole bundle.',
      signature: 'Its list of files is not the one that was signed.',
      changed: 'This file was changed:',
      missing: 'This file is missing:',
      added: 'This file was added:',
    },
  },
  importing: {
    title: 'Import',
    summary: 'Text, audio, or the notes in a backup',
    filesTitle: 'Text and audio files',
    files:
      'Each file becomes a note. Audio is turned into text on this device, in English only, and is not kept. The files themselves stay where they are, unsealed.',
    choose: 'Choose files',
    problems: {
      not_utf8: 'Not imported: it is not UTF-8 text. Save it again as plain text, with the encoding UTF-8.',
      empty: 'Not imported: it is empty.',
      too_long: 'Not imported: it is longer than a note can be. Split it up.',
      bad_audio: 'Not imported: this browser cannot read that audio. Try WAV or MP3.',
      long_audio: 'Not imported: the limit for compressed audio is 30 MB. Split it up, or save it as WAV.',
      no_speech: 'Not imported: no English speech was heard.',
    },
    mergeTitle: 'Notes from a backup',
    merge:
      'Adds what is missing here, without duplicates. A note that was changed in both places is kept twice. One that you deleted here comes back.',
    itsPassphrase: 'Passphrase that unlocks those notes',
    mergeAction: 'Add the notes',
    merging: 'Adding…',
    merged: (changed: number, same: number) =>
      `Added or updated: ${changed.toLocaleString('en')}. Already here: ${same.toLocaleString('en')}.`,
    notWhole: 'Part of that backup is damaged, so some notes may be missing.',
  },
  speechServer: {
    title: 'Speech server',
    lead: 'Optional, for languages other than English. It is a separate program on this computer, such as Speaches or whisper.cpp. You approve each use.',
    needsPasskey: 'It needs a passkey.',
    setUp: 'Set up a speech server',
    remove: 'Remove speech server',
    address: 'Address',
    language: 'Language code (optional)',
    use: 'Other language',
    unverified:
      'Any program on this computer could be at that address. It may keep your voice, or pass it on.',
    sent: 'Your voice, when you press Stop. Also the settings above.',
    limitsAre: (place: string, seconds: number) =>
      `Once only, in this window’s ${place}. Up to ${seconds} s of speech. If you hide or leave before the text is back, that speech is lost.`,
    stages: {
      approving: 'Waiting for your approval',
      connecting: 'Starting…',
      starting: 'Starting…',
      listening: 'Recording',
      answering: 'Turning it into text…',
      over: '',
    },
  },
};
