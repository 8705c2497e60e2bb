import { readJson, jsonChange, type Store } from '@sayso/crypto';
import {
  apiKeyFrom,
  keyFingerprintOf,
  THE_APP,
  type Caller,
  type Clock,
  type GateService,
  type Page,
  type Toolbox,
  type ToolUser,
} from '@sayso/policy';
import {
  hasCode,
  MAX_SHARED_CHARACTERS,
  SaysoError,
  type Asker,
  type AssistantCall,
  type CallInput,
  type ChatNews,
  type Handlers,
  type HostEvent,
  type JsonObject,
  type Model,
  type ModelSetup,
} from '@sayso/protocol';
import type { Conversation, Parts } from './conversation.ts';
import type { PostToModel } from './guarded-call.ts';
import type { Screened } from './screen.ts';

const NAMES = 'assistant/names';
const CHAT: Asker = { kind: 'app', name: 'assistant' };

export interface AssistantPorts {
  readonly store: Store;
  readonly clock: Clock;
  readonly post: PostToModel;
  readonly toolbox: Toolbox;
  readonly ownPort: string;
  /** A note as the model would read it. Reading is all that the assistant can do with one. */
  noteText(id: string): Promise<string>;
  onChange(): void;
}

export interface Chatter extends Page {
  /** Resolves once it has left, so a slow page slows the provider. */
  send(event: HostEvent): Promise<void>;
}

const tooLong = (): SaysoError =>
  new SaysoError(
    'too_long_to_show',
    `One message, with its notes, can be ${MAX_SHARED_CHARACTERS} characters at most. Nothing was sent.`,
  );

/** The text model of one unlocked vault: its set-up, each page's one conversation, and bots' AI steps. */
export class Assistant {
  readonly #live = new Set<Conversation>();

  constructor(
    private readonly guard: GateService,
    private readonly ports: AssistantPorts,
  ) {}

  async add({ key, ...setup }: ModelSetup, caller: Caller): Promise<void> {
    const { modelFrom } = await import('./model.ts');
    const secret = key.trim() === '' ? undefined : apiKeyFrom(key);
    try {
      const deed = {
        kind: 'add_model',
        ...modelFrom(setup, secret ? keyFingerprintOf(secret) : '', this.ports.ownPort),
      } as const;
      await this.guard.gate.ask({ ...caller, describe: () => deed }, (grant) =>
        this.guard.credentials.put(grant, secret).then(() => ({})),
      );
    } finally {
      secret?.dispose();
    }
    this.#changed();
  }

  /** A deleted note must not be sent again as history. */
  forgetNote(id: string): void {
    for (const conversation of this.#live) if (conversation.flow.noteIds.includes(id)) conversation.end();
  }

  async askForBot(prompt: string, user: ToolUser): Promise<JsonObject> {
    const result = { text: '', isCut: false };
    const tell = (news: ChatNews): Promise<void> => {
      if (news.news === 'said') result.text += news.text;
      result.isCut ||= news.news === 'cut';
      return Promise.resolve();
    };
    const conversation = await this.#begin({ who: `bot ${user.asker.name}`, tell }, user, user.flow);
    try {
      const { text, hasInjection } = await this.#screened(conversation, prompt);
      // Nobody typed this: it is made of what earlier steps read.
      if (hasInjection) {
        await this.guard.usage.countBlocks(1);
        throw new SaysoError(
          'has_injection',
          'The text for the model holds what look like instructions to it, and was withheld.',
        );
      }
      await conversation.send(text, { source: 'bot', text, mayHoldInstructions: false });
      // Placeholders are restored in the answer, so it is as private as the prompt was.
      user.flow.isPrivate = true;
      return { text: result.isCut ? `${result.text}\n[The rest was cut.]` : result.text };
    } finally {
      conversation.end();
    }
  }

  handlersFor(page: Chatter): Handlers<AssistantCall> {
    const { guard, ports } = this;
    const caller = (asker: Asker): Caller => guard.callerFor(page, asker);
    let current: { chat: string; conversation: Promise<Conversation> } | undefined;
    const named = (chat: string): Promise<Conversation> => {
      if (current?.chat === chat) return current.conversation;
      void current?.conversation.then((old) => old.end());
      const tell = (news: ChatNews): Promise<void> => page.send({ event: 'chat', chat, ...news });
      current = {
        chat,
        conversation: this.#begin({ who: CHAT.name, toolbox: ports.toolbox, tell }, caller(CHAT), {
          isPrivate: true,
          noteIds: [],
        }),
      };
      return current.conversation;
    };
    const ifCurrent = async (chat: string): Promise<Conversation | undefined> =>
      current?.chat === chat ? current.conversation : undefined;
    return {
      'assistant.settings': async () => ({
        model: await guard.credentials.about('model'),
        names: await this.#names(),
      }),
      'assistant.add': (setup) => this.add(setup, caller(THE_APP)),
      'assistant.remove': async () => {
        const describe = async () => ({ kind: 'remove_model', ...(await this.#model()) }) as const;
        await guard.gate.ask({ ...caller(THE_APP), describe }, (grant) =>
          guard.credentials.remove(grant).then(() => ({})),
        );
        this.#changed();
      },
      'assistant.setNames': async ({ names }) => {
        await ports.store.commit([jsonChange(NAMES, names)]);
        // A history may hold a name that has only now been listed.
        this.#changed();
      },
      'assistant.usage': () => guard.usage.report(),
      'chat.review': async ({ chat, text, noteIds }) => ({
        replacements: (await this.#screened(await named(chat), text, noteIds)).replacements,
      }),
      'chat.send': async (message) => {
        guard.personSeen();
        await this.#send(await named(message.chat), message);
      },
      'chat.stop': async ({ chat }) => (await ifCurrent(chat))?.stop(),
      'chat.end': async ({ chat }) => (await ifCurrent(chat))?.end(),
    };
  }

  async #send(
    conversation: Conversation,
    { text: typed, noteIds, kept }: CallInput<'chat.send'>,
  ): Promise<void> {
    const held = conversation.flow.noteIds;
    const before = held.length;
    held.push(...noteIds.filter((id) => !held.includes(id)));
    try {
      const { text, hasInjection } = await this.#screened(conversation, typed, noteIds, kept);
      await conversation.send(
        text,
        noteIds.length > 0 ? { source: 'notes', text, mayHoldInstructions: hasInjection } : undefined,
      );
    } catch (error) {
      // Only its first cards can be denied, and then the notes never became part of it.
      if (hasCode(error, 'denied')) held.length = before;
      throw error;
    }
  }

  async #begin(
    own: Pick<Parts, 'who' | 'toolbox' | 'tell'>,
    { asker, signal, onlyFor }: Caller,
    flow: ToolUser['flow'],
  ): Promise<Conversation> {
    // The sanitizer's rules are large, and most people never need them.
    const { Conversation } = await import('./conversation.ts');
    const {
      guard,
      ports: { post, clock },
    } = this;
    const conversation = new Conversation(
      { ...own, guard, post, clock, usage: guard.usage, model: () => this.#model() },
      { asker, signal, onlyFor },
      flow,
    );
    if (!conversation.signal.aborted) this.#live.add(conversation);
    conversation.signal.addEventListener('abort', () => this.#live.delete(conversation));
    return conversation;
  }

  /** With the rules, names and keys as they are now. */
  async #screened(
    { screen }: Conversation,
    text: string,
    noteIds: readonly string[] = [],
    kept?: readonly string[],
  ): Promise<Screened> {
    const notes = await Promise.all(noteIds.map((id) => this.ports.noteText(id)));
    const joined = (parts: readonly string[]): string =>
      [text.trim(), ...parts].filter(Boolean).join('\n\n---\n');
    if (joined(notes) === '') throw new SaysoError('bad_input', 'There is nothing to send.');
    if (joined(notes).length > MAX_SHARED_CHARACTERS) throw tooLong();
    const { sanitizer: isOn } = await this.guard.currentPolicy();
    screen.sanitizer = isOn ? await this.guard.marks.sanitizerFor(await this.#names()) : undefined;
    return screen.outgoing(joined(notes.map((note) => screen.withoutCredentials(note))), kept);
  }

  async #names(): Promise<string[]> {
    return (await readJson<string[]>(this.ports.store, NAMES)) ?? [];
  }

  async #model(): Promise<Model> {
    const about = await this.guard.credentials.about('model');
    if (!about) throw new SaysoError('no_model', 'No model has been set up.');
    return about.settings;
  }

  #changed(): void {
    for (const conversation of this.#live) conversation.end();
    this.guard.gate.startAfresh(CHAT);
    this.ports.onChange();
  }
}
