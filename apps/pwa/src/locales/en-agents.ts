import type { AgentScope, ErrorCode } from '@sayso/protocol';
import { counted } from './counted.ts';

export const agentErrors: Partial<Record<ErrorCode, string>> = {
  bad_folder:
    'Give the whole path of one project’s folder. Your home folder, and hidden ones, cannot be used.',
  place_changed: 'The agent’s message box changed, or did not answer. Check it. Your words are still here.',
  place_gone: 'That session has ended, or is no longer on screen. Nothing was put in it.',
};

const scopes: Record<AgentScope, string> = {
  gate: 'May ask about its own commands and edits, and offer its sessions to speak to',
  connectors: 'May see your connectors’ actions and ask to use them',
};

export const enAgents = {
  agents: {
    title: 'Agents',
    summary: 'Coding agents that ask before they act',
    lead: 'An agent’s name is only its own claim. A hook or plugin is a guardrail: any program running as you can switch it off. Only your notes, keys and connectors are strictly gated.',
    connectedTitle: 'Connected',
    nobody: 'None. Add one from a terminal:',
    scopes,
    admitMeans:
      'Until it closes, you revoke it, or the gate locks. Each action is still asked for, and it reads no note unless you share it.',
    since: (when: string) => `Since ${when}`,
    placesTitle: 'Speak to a session',
    placeLead: 'Your words go into that session’s message box. Nothing is submitted.',
    inserted: 'Put in the message box',
    editsTitle: 'Edits without asking',
    folder: 'Project folder',
    howLong: 'For how long',
    minutes: (minutes: number) =>
      minutes % 60 === 0 ? counted(minutes / 60, 'hour') : counted(minutes, 'minute'),
    allowEdits: 'Allow edits',
    editsMeans:
      'Any program on this computer shares this. It leaves out .git, other dot-files and agents’ own settings. Commands are still asked for, but may run what was edited.',
    keepTitle: 'A working day',
    keepOpen: 'Keep the gate open',
    keepMeans:
      'Your notes lock as usual, and programs’ requests show over the lock screen or cover, for anyone there to see. The keys stay in memory. Hide, or closing this window, ends it at once.',
    keptUntil: (when: string) => `Open until ${when}.`,
    endKeeping: 'End it now',
    notify: 'Notify me when a request waits. It shows only the app’s name.',
    notifyRefused: 'The browser does not allow notifications here. A badge still shows.',
    askedTitle: 'What they asked',
    tool: 'Tool',
    session: 'Session',
    edits: 'Changes the files',
    toolMeans: 'The agent itself does this once you approve, so Notes cannot check that it does only this.',
  },
};
