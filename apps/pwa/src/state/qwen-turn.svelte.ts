import { randomHex } from '@sayso/crypto/random';
import { TranscriptOffer } from '@sayso/notebook/offer';
import type { QwenAnswer, TurnNews } from '@sayso/protocol';
import { MAX_SERVER_SPEECH_SECONDS, MAX_SPEECH_SECONDS, MIN_SPEECH_SECONDS } from '@sayso/protocol/limits';
import { levelOf, liveMicrophone, Playback, SpeechSender } from '@sayso/voice/browser/cloud';
import type { Connection } from '../host/connection.ts';
import { explain, t } from '../locales/text.ts';
import type { Editor } from './editor.svelte.ts';
import type { PlaceTurn } from './place-turn.svelte.ts';

type Stage = 'approving' | 'connecting' | 'starting' | 'listening' | 'answering' | 'over';

/** The page's side of one turn. Nothing in it is stored, and the microphone opens only when the host says so. */
export class QwenTurn {
  readonly id = randomHex(12);
  stage = $state<Stage>('approving');
  level = $state(0);
  seconds = $state(0);
  heard = $state('');
  said = $state('');
  result = $state.raw<QwenAnswer>();
  problem = $state('');
  offered = $state<'open' | 'changed' | 'used' | 'refused'>('open');
  isPlaying = $state(false);
  #offer: TranscriptOffer | undefined;
  readonly #microphone = new AbortController();
  readonly #stopped = new AbortController();
  readonly #playback = new Playback((isPlaying) => (this.isPlaying = isPlaying));
  readonly #sender: SpeechSender;

  constructor(
    private readonly connection: Connection,
    private readonly composer: Editor,
    readonly via: 'qwen' | 'server',
    private readonly isAloud: () => boolean,
    private readonly place?: PlaceTurn,
  ) {
    this.#sender = new SpeechSender(
      async (index, pcm) => {
        this.#stopped.signal.throwIfAborted();
        await connection.call('qwen.audio', { turn: this.id, index, pcm });
      },
      via === 'server' ? MAX_SERVER_SPEECH_SECONDS : MAX_SPEECH_SECONDS,
    );

    // A passkey's prompt can hide the page, so this counts only once it has been answered.
    const stopIfHidden = (): void => {
      if (document.visibilityState === 'hidden' && this.stage !== 'approving')
        this.stop(t.qwen.stoppedWhenHidden);
    };
    document.addEventListener('visibilitychange', stopIfHidden, { signal: this.#stopped.signal });
    connection.call('qwen.ask', { turn: this.id, via, place: place?.id }).then(
      (result) => this.#finish(result),
      (error: unknown) => this.stop(explain(error)),
    );
  }

  get secondsLeft(): number {
    return Math.ceil(this.#sender.maxSeconds - this.seconds);
  }

  onNews(news: TurnNews): void {
    if (this.stage === 'over') return;
    switch (news.news) {
      case 'approved':
        this.stage = 'connecting';
        this.#offer = new TranscriptOffer(this.composer);
        this.place?.capture();
        if (this.isAloud()) this.#playback.play();
        break;
      case 'listening':
        this.#listen();
        break;
      case 'heard':
        this.heard = news.text;
        break;
      case 'said':
        this.said += news.text;
        break;
      case 'audio':
        this.#playback.add(news.pcm);
    }
  }

  /** Ends the speaking, and asks for the answer. */
  send(): void {
    if (this.stage !== 'listening') return;
    this.#microphone.abort();
    if (this.#sender.seconds < MIN_SPEECH_SECONDS) {
      this.stop(t.errors.too_short);
      return;
    }
    this.stage = 'answering';
    // If either fails, the turn's own answer says why.
    this.#sender
      .finish()
      .then(() => this.connection.call('qwen.commit', { turn: this.id }))
      .catch(() => undefined);
  }

  followAloud(): void {
    if (this.stage === 'approving') return;
    if (this.isAloud()) this.#playback.play();
    else this.#playback.mute();
  }

  /** Ends the sound, and leaves the words. */
  silence(): void {
    this.#playback.stop();
  }

  useTranscript(how: 'use' | 'append'): void {
    const transcript = this.result?.transcript;
    if (!this.#offer || !transcript) return;
    this.offered = this.#offer[how](this.composer, transcript);
    if (this.offered === 'used') void this.place?.use();
  }

  /** Releases the microphone, the speaker and the connection. An answer that was already whole stays on show. */
  stop(problem = t.qwen.stopped): void {
    this.#stopped.abort();
    this.#microphone.abort();
    this.#playback.stop();
    if (this.stage === 'over') return;
    this.stage = 'over';
    this.problem = problem;
    this.heard = this.said = '';
    this.connection.call('qwen.cancel', { turn: this.id }).catch(() => undefined);
  }

  #listen(): void {
    this.stage = 'starting';
    const { signal } = this.#microphone;
    liveMicrophone(
      {
        onSamples: (samples) => {
          if (signal.aborted) return;
          this.stage = 'listening';
          this.level = levelOf(samples);
          this.#sender.push(samples);
          this.seconds = this.#sender.seconds;
          if (this.#sender.isFull) this.send();
        },
        onEnd: (problem) => {
          const isSetUp = problem === 'microphone_denied' || problem === 'microphone_busy';
          if (!signal.aborted)
            this.stop(
              isSetUp ? t.speech.problems[problem] : problem ? t.qwen.noMicrophone : t.qwen.stoppedWhenHidden,
            );
        },
      },
      signal,
    );
  }

  #finish(result: QwenAnswer): void {
    if (this.stage === 'over') return;
    this.stage = 'over';
    this.result = result;
    this.heard = result.transcript ?? '';
    this.said = result.answer;
    this.#playback.complete();
    // This is dictation, so its words are kept without being asked for.
    if (this.via === 'server') this.useTranscript('append');
  }
}
