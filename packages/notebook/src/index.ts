export { Notebook, noteChange, noteId } from './notebook.ts';
export { NotebookService, type NotebookCall } from './service.ts';
export { BackupDesk } from './backup-desk.ts';
