export const MIN_PASSPHRASE_CHARACTERS = 8;
export const MAX_PASSPHRASE_CHARACTERS = 1024;

/** Nearly three hours of speech. Counted in UTF-16 code units, as JavaScript does. */
export const MAX_NOTE_CHARACTERS = 150_000;
export const MAX_QUERY_CHARACTERS = 500;
export const MAX_PAGE_SIZE = 200;

/** What the recogniser heard for one save, as JSON. The longest note fits, in English. */
export const MAX_TRANSCRIPT_BYTES = 200_000;
export const MAX_FIELD_CHARACTERS = 500;
export const MAX_TAGS = 20;

export const MAX_FILES_PER_NOTE = 30;
export const MAX_FILE_BYTES = 500 * 1024 * 1024;
export const FILE_CHUNK_BYTES = 512 * 1024;
export const MAX_FILE_NAME_CHARACTERS = 200;

export const MAX_EXPORT_NOTES = 10_000;
export const UNDO_SECONDS = 15;

/** Holds the longest draft, at three bytes a code unit, with its transcript and details. */
export const ENVELOPE_BYTES = 672 * 1024;
/** Each unlocked window has one envelope of its own in the browser's slot. */
export const MAX_WINDOWS = 4;

/** Holds the largest connector, and the longest note even if JSON escapes every character. */
export const MAX_SOCKET_MESSAGE_BYTES = 5 * 1024 * 1024;
/** JSON values in one message from a page. A batch of notes from a backup has the most, and stays well below it. */
export const MAX_SOCKET_MESSAGE_VALUES = 50_000;
export const MAX_BODY_BYTES = 32 * 1024;

export const DEFAULT_IDLE_MINUTES = 5;
export const MAX_IDLE_MINUTES = 120;

export const MAX_NAME_CHARACTERS = 60;
export const MAX_SETTING_CHARACTERS = 200;
export const MAX_PASSKEYS = 10;
/** Of canonical JSON. A longer action is refused, since nobody would read it whole. */
export const MAX_ACTION_CHARACTERS = 32 * 1024;

/** A turn with a cloud model: 16-bit mono PCM, at 16 kHz going out and 24 kHz coming back. */
export const SPEECH_BYTES_PER_SECOND = 32_000;
export const ANSWER_BYTES_PER_SECOND = 48_000;
export const MIN_SPEECH_SECONDS = 0.5;
export const MAX_SPEECH_SECONDS = 25;
export const MAX_SERVER_SPEECH_SECONDS = 120;
export const MAX_ANSWER_SECONDS = 60;
/** A tenth of a second of speech. */
export const MAX_CHUNK_BYTES = 3200;

/** The notes that a second vault starts with. */
export const MAX_STARTER_NOTES = 20;
export const MAX_STARTER_CHARACTERS = 5000;

export const MAX_LEASE_MINUTES = 12 * 60;
/** One message, with its notes, or one tool's result. It must fit on a card. */
export const MAX_SHARED_CHARACTERS = 16_000;
/** What `daily_token_limit` is when it is not set. */
export const NO_TOKEN_LIMIT = 1e12;
export const MAX_ATTACHED_NOTES = 50;
/** On the local socket. A longer one closes the connection, and so ends its other calls too. */
export const MAX_LOCAL_LINE_BYTES = 64 * 1024;
