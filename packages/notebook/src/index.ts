export { Doorkeeper } from './door/doorkeeper.ts';
export { OpenVault, type Annex, type AnnexParts } from './door/open-vault.ts';
export { Safety, type Residence, type WipeCause } from './door/safety.ts';
export { Session } from './door/session.ts';
export { noteChange, noteId } from './note-records.ts';
export { Notebook } from './notebook.ts';
export { areNotesLocked } from './door/session.ts';
