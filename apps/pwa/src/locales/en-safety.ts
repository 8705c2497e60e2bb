import type { ErrorCode, Profile } from '@sayso/protocol';

export const safetyErrors: Partial<Record<ErrorCode, string>> = {
  bad_backup: 'That file is cut short, damaged or not a backup. Nothing was changed. Choose another copy.',
  bad_config:
    'The settings file, config.toml, has a mistake in it, so this was not saved. Start Notes again to see which line.',
  no_desktop: 'The desktop did not take that shortcut. Nothing was changed. Try other keys.',
  wrong_backup_passphrase:
    'That passphrase does not open this file. Nothing was changed. Use the one that was chosen for it.',
};

const looks: Record<Profile, string> = {
  notes: 'Notes',
  calculator: 'Calculator',
  files: 'Files',
  sayso: 'Sayso',
};

const waysIn: Record<Profile, string> = {
  notes: 'It opens on the unlock screen.',
  calculator: 'It opens as a working calculator. To get in, press minus three times, then equals.',
  files: 'It opens as a list of ordinary files. To get in, search for three dots (...) and press Enter.',
  sayso: 'No disguise: it opens on the unlock screen, under its real name.',
};

const keys: Partial<Record<string, string>> = {
  C: 'Clear',
  '⌫': 'Backspace',
  '%': 'Percent',
  '÷': 'Divide',
  '×': 'Multiply',
  '−': 'Minus',
  '+': 'Plus',
  '±': 'Change sign',
  '.': 'Point',
  '=': 'Equals',
};

const folders: Record<string, readonly string[]> = {
  Documents: ['Bus timetable.pdf', 'Kettle manual.pdf', 'Recycling days.pdf', 'Warranty.pdf'],
  Downloads: ['Menu.pdf', 'Printer driver notes.txt', 'Quick start guide.pdf', 'terms (1).pdf', 'terms.pdf'],
  Music: [],
  Pictures: ['Default wallpaper.jpg', 'Sample 1.jpg', 'Sample 2.jpg'],
  Recipes: ['Banana bread.pdf', 'Lentil soup.pdf'],
  Videos: [],
};

const BEYOND_A_WIPE =
  'The browser’s history, an installed icon, the entry in your list of passkeys, and the program itself all stay. Remove them by hand.';
const WORN_BLOCKS =
  'Flash storage can keep old copies of sealed data where no app can reach. Turn on your device’s own encryption.';

export const enSafety = {
  looks,
  on: 'On',
  off: 'Off',
  safetyTitle: 'Safety',
  limitsTitle: 'Good to know',
  calculator: { keys, error: 'Error' },
  filesCover: {
    folders,
    home: 'On this device',
    search: 'Search files',
    none: 'No files',
    cannotOpen: 'No app here can open this file',
    items: (count: number) => (count === 0 ? 'Empty' : `${count} ${count === 1 ? 'item' : 'items'}`),
  },
  hiding: {
    title: 'Quick exit',
    lead: 'Press Hide, the shortcut, or Shift three times. Every window is covered and locked, recording stops, and your draft is kept.',
    shortcut: 'Shortcut',
    pressKeys: 'Select the box, then press the keys that you want.',
    unusable:
      'Those keys cannot be used. Hold Ctrl or Alt with a letter that the browser does not need, or use an F key.',
    systemWide: 'Also when another window is in front',
    byHand:
      'This desktop needs it set by hand. In its keyboard settings, make the shortcut run the command below. “sayso shortcut” prints the steps.',
    limits: [
      'The window stays open, and the app stays in the browser’s history.',
      'Switching to another app only covers the screen. It does not lock.',
      'A shortcut for every window shows in the desktop’s keyboard settings, as “Clear screen”.',
    ],
  },
  disguise: {
    title: 'Disguise',
    lead: 'Choose the name, icon and first screen that other people see.',
    beforeInstalling: 'Choose how it looks',
    installed: 'Choose before you install: an installed app keeps its name and icon.',
    windowTitle: 'Window title',
    waysIn,
    limits: [
      'To change an installed app’s name and icon, remove it and install it again. If the browser offers to clear its data, say no.',
      'It fools a glance, not someone who knows this app or looks through the device.',
      'Earlier names stay in the browser’s history.',
    ],
  },
  backup: {
    title: 'Backup',
    summary: 'One sealed file',
    lead: 'Puts everything in one file, sealed with a passphrase of its own. Keep it somewhere other than this device.',
    unprotected: (count: number) =>
      count === 0
        ? 'No notes are waiting for a backup'
        : `${count.toLocaleString('en')} ${count === 1 ? 'note is' : 'notes are'} in no backup`,
    never: 'No backup has been checked yet.',
    last: (when: string) => `Last checked: ${when}`,
    passphrase: 'Backup passphrase',
    first: 'Make a backup first',
    make: 'Make backup',
    making: 'Sealing…',
    nowCheck:
      'The file is in your downloads. Choose it now, to prove that it was saved whole and that it opens.',
    check: 'Check the file',
    checking: 'Checking…',
    otherFile: 'That is a different backup. Choose the file that was just saved.',
    again: 'Start again',
    provenTitle: 'The backup opens',
    proven: 'To restore it you need the backup passphrase, and then your usual one.',
    limits: [
      'It holds whatever any passphrase opens here, as it is now. Notes that you delete later stay in it.',
      'The file, and its line in the browser’s downloads, can be found. A wipe does not reach them.',
      'Without both passphrases, nobody can open it.',
    ],
  },
  restore: {
    title: 'Restore a backup',
    choose: 'Choose the file',
    chooseFirst: 'Choose the backup file first.',
    action: 'Restore',
    working: 'Restoring…',
    done: 'Restored. Unlock with your usual passphrase.',
  },
  travel: {
    title: 'Travel',
    summary: 'Back up, then leave nothing here',
    lead: 'Before a journey, make a backup, check it, and erase everything here. Restore it later on any device, from the welcome screen.',
    wipe: 'Erase this device',
    confirmTitle: 'Erase everything here?',
    confirm: 'The backup will be the only copy. Move it off this device, and be sure of both passphrases.',
    wipeNow: 'Erase',
    outOfDate:
      'Something was saved after that backup, so nothing was erased. Go back, and make the backup again.',
    limits: [
      'Do this at home. Erasing or deceiving in front of officials can be a crime.',
      'You will not need your passkey to restore.',
      BEYOND_A_WIPE,
      WORN_BLOCKS,
    ],
  },
  duress: {
    title: 'Second passphrase',
    summary: 'Opens a different set of notes',
    lead: 'If someone makes you unlock, a second passphrase opens a different set of notes, which works just like this one. Using it erases nothing.',
    destroys:
      'Setting this up destroys, for good, whatever any other passphrase opens now. The notes that are open stay.',
    word: 'replace',
    orType: (word: string) => `Or type “${word}” to go on without one`,
    notConfirmed: (word: string) => `Make a backup, or type “${word}”. Nothing was changed.`,
    steps: {
      backup: 'Back up',
      notes: 'Write some ordinary notes',
      passphrases: 'Choose the second passphrase',
      done: 'It is ready',
    },
    ownWords:
      'An empty notebook looks wrong. Use your own words, and nothing that could harm you. They will be dated over the last few weeks. Skip any that you like.',
    prompts: [
      'A shopping list',
      'Something to do this week',
      'A meal, film or song to try',
      'An idea for a gift',
      'Something mildly private, to explain the lock',
    ],
    action: 'Set it up',
    done: 'Try the second passphrase now, and add a note there from time to time. These notes keep no record that you did this.',
    tryIt: 'Lock and try it',
    limits: [
      'It is for someone looking at the screen. A storage file that has grown, copies of the files from different days, or gaps in a passkey’s use count can hint that there is more.',
      'Anyone who knows this app knows that it can do this. And anyone with either passphrase can destroy the other notes, so keep a backup.',
      'Your passkeys as they are now will work in both. Later changes to them reach only one.',
      'Deceiving officials can be a crime.',
    ],
  },
  panic: {
    title: 'Panic wipe',
    lead: 'When this is on, tapping the app’s icon quickly erases every note, under any passphrase, for good. It asks nothing, and works while locked.',
    limitsTitle: 'What it cannot reach',
    limits: [
      BEYOND_A_WIPE,
      'Backups and exports stay, and so do your device’s own backups.',
      WORN_BLOCKS,
      'Anyone who taps the icon sets it off. Erasing in front of officials can be a crime.',
    ],
    taps: 'Number of taps',
    practice: 'Practice',
    practiceHint: 'Tap this icon quickly. It erases nothing.',
    soFar: (taps: number, wanted: number) => `${taps} of ${wanted}`,
    practised: 'That would have done it. Nothing was erased.',
    isOn: (taps: number) => `On: ${taps} quick taps on the icon at the top erase everything.`,
    isOff: 'Off: tapping the icon does nothing.',
    arm: 'Turn on',
    disarm: 'Turn off',
    backUpFirst: 'After a wipe, only a backup can bring your notes back.',
    skipBackup: 'Go on without one',
    failed: 'That did not finish, and nothing may have changed. Start the app and try again.',
    partly: 'That did not finish.',
  },
  ephemeral: {
    title: 'Keep nothing',
    lead: 'In this mode everything works, but nothing is stored on the device, and your saved notes are not touched.',
    strip: 'Nothing is kept: closing the program loses everything. Closing this window only locks.',
    atNextStart: 'Offer this at each start',
    isOn: 'This is on now. To keep what is here, make a backup.',
    confirmTitle: 'Keep nothing this time?',
    confirm:
      'A setting asks for a temporary, empty notebook, which is lost when the app stops. Your saved notes are safe either way. “Keep nothing” works only in the window that opened when the app was started.',
    usual: 'Open my saved notes',
    keepNothing: 'Keep nothing',
    passkey: 'A passkey that you add here outlives this notebook, in your list of passkeys.',
    limits: [
      'Closing the window only locks. Everything is gone once the program in the terminal stops.',
      'A passkey that you add outlives it, and so does the browser’s history. A private window avoids the history.',
      'The panic wipe reaches your saved notes from here only if it was already on for them.',
      'The system can still move memory to the disk, unless the disk is encrypted.',
    ],
  },
};
