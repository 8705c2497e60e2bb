import { readJson, jsonChange, type Store } from '@sayso/crypto';
import { redeem, type Clock, type GateService, type Grant, type Page, type Site } from '@sayso/policy';
import {
  loopbackUrl,
  MAX_SERVER_SPEECH_SECONDS,
  MIN_SPEECH_SECONDS,
  SaysoError,
  SPEECH_BYTES_PER_SECOND,
  type Asker,
  type CallInput,
  type Handlers,
  type QwenAnswer,
  type SpeechServerCall,
  type SpeechServerSettings,
  type SpeechServerTurn,
} from '@sayso/protocol';
import * as z from 'zod';
import { base64Bytes } from './audio/pcm.ts';
import { wavHeader } from './audio/wav-writer.ts';
import { plainText } from './qwen/events.ts';

import type { Listener } from './qwen/turn.ts';

const KEY = 'speech-server';
const PATH = '/v1/audio/transcriptions';

/** Room for a permission prompt, and for a large model on a slow processor. */
const SPARE_SECONDS = 30;
const ANSWER_SECONDS = 300;
const MAX_TRANSCRIPT_CHARACTERS = 20_000;

const transcription = z.object({ text: z.string().max(MAX_TRANSCRIPT_CHARACTERS) });

/** Sends the form to the granted address, and resolves with the answer's status and text. */
export type PostSpeech = (
  grant: Grant<SpeechServerTurn>,
  form: FormData,
  signal: AbortSignal,
) => Promise<{ status: number; text: string }>;

interface Ports {
  readonly post: PostSpeech;
  readonly clock: Clock;
  readonly site: Site;
  readonly onChange: () => void;
}

function settingsFrom(
  { url: typed, model, language }: CallInput<'speechServer.add'>,
  { origin }: Site,
): SpeechServerSettings {
  const url = loopbackUrl(typed.includes('://') ? typed : `http://${typed}`, ['http:', 'https:']);
  if (!url || url.port === new URL(origin).port)
    throw new SaysoError('bad_endpoint', 'A speech server must be another program on this computer.');
  if (/^\/(v1\/?)?$/.test(url.pathname)) url.pathname = PATH;
  if (!/^[\w./:-]*$/.test(model) || !/^([a-z]{2,3})?$/i.test(language))
    throw new SaysoError('bad_model', 'Check the model and the language code.');
  return { url: url.href, model: model || 'whisper-1', language: language.toLowerCase() };
}

function transcriptIn({ status, text }: { status: number; text: string }): string {
  try {
    if (status === 200) return plainText(transcription.parse(JSON.parse(text)).text).trim();
  } catch {
    // As below.
  }
  throw new SaysoError('server_failed', `The speech server gave no transcript (status ${status}).`);
}

/** Speech in other languages, through a server on loopback. The audio is held in memory, and sent once, at Stop. */
export class SpeechServer implements Listener<SpeechServerTurn> {
  readonly asker: Asker = { kind: 'app', name: 'speech server' };

  constructor(
    private readonly guard: GateService,
    private readonly store: Store,
    private readonly ports: Ports,
  ) {}

  handlersFor(page: Page): Handlers<SpeechServerCall> {
    return {
      'speechServer.settings': async () => ({ server: await this.#stored() }),
      'speechServer.add': async (typed) =>
        this.#change(page, 'add_speech_server', settingsFrom(typed, this.ports.site)),
      'speechServer.remove': async () => this.#change(page, 'remove_speech_server', await this.#server()),
    };
  }

  async describe(place: string): Promise<SpeechServerTurn> {
    return {
      kind: 'speech_turn',
      server: await this.#server(),
      place,
      maxSpeechSeconds: MAX_SERVER_SPEECH_SECONDS,
    };
  }

  async run(
    grant: Grant<SpeechServerTurn>,
    { binding, onListening }: Parameters<Listener['run']>[1],
  ): Promise<QwenAnswer> {
    const { action, signal } = redeem(grant, 'speech_turn');
    const ended = new AbortController();
    signal.addEventListener('abort', () => ended.abort(signal.reason), ended);
    const deadline = (seconds: number): (() => void) =>
      this.ports.clock.after(seconds * 1000, () => ended.abort(new SaysoError('provider_slow')));
    const pcm = new Uint8Array(action.maxSpeechSeconds * SPEECH_BYTES_PER_SECOND);
    let [length, sent] = [0, 0];
    let cancelDeadline = deadline(action.maxSpeechSeconds + SPARE_SECONDS);
    try {
      await new Promise<void>((commit, fail) => {
        ended.signal.addEventListener('abort', () => fail(ended.signal.reason as SaysoError));
        onListening({
          append: (chunk) => {
            const bytes = base64Bytes(chunk);
            if (bytes % 2 !== 0 || length + bytes > pcm.length)
              ended.abort(new SaysoError('bad_request', 'That is not the audio that was approved.'));
            else for (const letter of atob(chunk)) pcm[length++] = letter.charCodeAt(0);
            return Promise.resolve();
          },
          commit() {
            commit();
            return Promise.resolve();
          },
          sentSeconds: () => sent / SPEECH_BYTES_PER_SECOND,
        });
      });
      if (length < MIN_SPEECH_SECONDS * SPEECH_BYTES_PER_SECOND) throw new SaysoError('too_short');
      if (!binding.holds()) throw new SaysoError('revoked');
      cancelDeadline();
      cancelDeadline = deadline(ANSWER_SECONDS);
      const form = new FormData();
      form.set(
        'file',
        new Blob([wavHeader(length), pcm.subarray(0, (sent = length))], { type: 'audio/wav' }),
        'speech.wav',
      );
      const { model, language } = action.server;
      for (const [name, value] of Object.entries({ model, language, response_format: 'json' }))
        if (value) form.set(name, value);
      const answer = await this.ports.post(grant, form, ended.signal).catch(() => {
        ended.signal.throwIfAborted();
        throw new SaysoError('server_failed', 'The speech server could not be reached.');
      });
      return { transcript: transcriptIn(answer), answer: '', isCut: false };
    } finally {
      cancelDeadline();
      ended.abort();
      pcm.fill(0);
    }
  }

  async #stored(): Promise<SpeechServerSettings | undefined> {
    return readJson<SpeechServerSettings>(this.store, KEY);
  }

  async #server(): Promise<SpeechServerSettings> {
    const server = await this.#stored();
    if (!server) throw new SaysoError('not_found', 'No speech server is set up.');
    return server;
  }

  async #change(
    page: Page,
    kind: 'add_speech_server' | 'remove_speech_server',
    server: SpeechServerSettings,
  ): Promise<void> {
    await this.guard.gate.ask(
      { ...this.guard.callerFor(page), describe: () => ({ kind, server }) },
      async (grant) => {
        const { action } = redeem(grant, kind);
        await this.store.commit([
          action.kind === 'add_speech_server' ? jsonChange(KEY, action.server) : { key: KEY },
        ]);
        return {};
      },
    );
    this.guard.gate.startAfresh(this.asker);
    this.ports.onChange();
  }
}
