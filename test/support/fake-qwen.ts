// Stands in for Qwen's realtime service, as its documentation and published captures describe it.
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer, type Server } from 'node:https';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { TlsOptions } from 'node:tls';
import { WebSocketServer, type WebSocket } from 'ws';
import { selfSignedCertificate } from './certificate.ts';

export const API_KEY = 'sk-0123456789abcdef-stand-in';
export const HEARD = 'What should I water?';
export const SAID = 'Water the plants in the kitchen.';

const MODELS = ['qwen-audio-3.0-realtime-flash', 'qwen3.8-omni-flash-realtime'];
const TRANSCRIPTION = 'conversation.item.input_audio_transcription';
const DELTA_BYTES = 19_200;

interface ClientEvent {
  type: string;
  audio?: string;
  session?: { voice?: string; modalities?: string[]; turn_detection?: unknown };
}

/** One connection. */
export class Visit {
  readonly events: ClientEvent[] = [];
  readonly closed: Promise<number>;

  constructor(
    readonly socket: WebSocket,
    readonly model: string,
    readonly headers: Record<string, unknown>,
  ) {
    this.closed = new Promise((resolve) => socket.once('close', resolve));
    socket.on('error', () => undefined);
  }

  get audio(): Buffer {
    return Buffer.concat(this.events.map(({ audio = '' }) => Buffer.from(audio, 'base64')));
  }

  /** The types that came, with runs of one type counted once. */
  get types(): string[] {
    return this.events.map(({ type }) => type).filter((type, index, all) => type !== all[index - 1]);
  }

  say(type: string, fields: object = {}): void {
    this.socket.send(JSON.stringify({ event_id: `event_${crypto.randomUUID()}`, type, ...fields }));
  }

  transcribe(): void {
    this.say(`${TRANSCRIPTION}.completed`, { item_id: 'item_user', transcript: HEARD });
  }

  /** A soft tone, in deltas of the size that was measured. */
  speak(seconds: number): void {
    const tone = Int16Array.from({ length: seconds * 24_000 }, (_, index) => 2000 * Math.sin(index / 12));
    for (let at = 0; at < tone.byteLength; at += DELTA_BYTES) {
      this.say('response.audio.delta', {
        delta: Buffer.from(tone.buffer)
          .subarray(at, at + DELTA_BYTES)
          .toString('base64'),
      });
    }
  }

  answer(seconds: number): void {
    this.say('response.created', { response: { id: 'resp', status: 'in_progress', output: [] } });
    this.say('response.output_item.added', { item: { type: 'message', role: 'assistant', content: [] } });
    for (const delta of SAID.split(/(?= )/)) this.say('response.audio_transcript.delta', { delta });
    this.speak(seconds);
    this.say('response.audio_transcript.done', { transcript: SAID });
    this.say('response.audio.done');
    this.say('response.done', {
      response: {
        status: 'completed',
        output: [{ type: 'message', content: [{ type: 'audio', transcript: SAID }] }],
      },
    });
  }
}

type Behaviour = (visit: Visit, event: ClientEvent) => void;

export class FakeQwen {
  readonly visits: Visit[] = [];
  /** TCP connections, whether or not they got as far as TLS. */
  connections = 0;
  answerSeconds = 0.8;
  /** Refuses the upgrade with this. */
  refusal: { status: number; body: string; location?: string } | undefined;
  /** Replaces what it does on a type of client event, or on `connect`. */
  faults: Partial<Record<string, Behaviour>> = {};
  /** Give it to the host, so that it trusts this server. */
  readonly env: { NODE_EXTRA_CA_CERTS: string };
  readonly #server: Server;
  readonly #sockets = new WebSocketServer({ noServer: true, maxPayload: 262_144 });

  readonly usual: Record<string, Behaviour> = {
    connect(visit) {
      if (MODELS.includes(visit.model))
        visit.say('session.created', { session: { id: 'sess', model: visit.model } });
      else visit.socket.send(JSON.stringify({ code: 'InvalidParameter', message: 'Model not exist.' }));
    },
    'session.update'(visit, { session = {} }) {
      // Omni takes any voice here, and refuses it only when it comes to speak.
      if (!visit.model.includes('omni') && session.voice !== 'longanqian')
        visit.say('error', { error: { message: 'Unsupported voice' } });
      // In manual mode the key is left out of the echo.
      else
        visit.say('session.updated', {
          session: {
            modalities: session.modalities?.toReversed(),
            turn_detection: session.turn_detection === null ? undefined : { type: 'server_vad' },
          },
        });
    },
    'input_audio_buffer.append'(visit) {
      const words = Math.floor(visit.events.length / 4);
      if (visit.events.length % 4 === 0)
        visit.say(`${TRANSCRIPTION}.delta`, {
          text: '',
          stash: 'Watt should I'.split(' ').slice(0, words).join(' '),
        });
    },
    'input_audio_buffer.commit'(visit) {
      if (visit.audio.length < 3200) {
        visit.say('error', {
          error: { type: 'invalid_request_error', message: 'buffer too small, or have no audio' },
        });
        return;
      }
      if (!visit.model.includes('omni')) visit.transcribe();
      visit.say('input_audio_buffer.committed', { item_id: 'item_user' });
    },
    'response.create': (visit) => {
      if (visit.model.includes('omni') && visit.events[0]?.session?.voice !== 'Tina') {
        visit.say('error', { error: { code: 'COMMON_ERROR', message: "Voice 'x' is not supported" } });
        visit.socket.close();
        return;
      }
      visit.answer(this.answerSeconds);
      if (visit.model.includes('omni')) setTimeout(() => visit.transcribe(), 50);
    },
  };

  constructor(folder: string, tls: TlsOptions & { name?: string } = {}) {
    const identity = selfSignedCertificate(tls.name ?? 'localhost');
    this.env = { NODE_EXTRA_CA_CERTS: join(folder, `${crypto.randomUUID()}.pem`) };
    writeFileSync(this.env.NODE_EXTRA_CA_CERTS, identity.cert);
    this.#server = createServer({ ...identity, ...tls }).on('connection', () => this.connections++);
    this.#server.on('upgrade', (request, socket, head) => {
      const isKnown = request.headers.authorization === `Bearer ${API_KEY}`;
      const refusal =
        this.refusal ??
        (isKnown
          ? undefined
          : {
              status: 401,
              body: `{"code":"InvalidApiKey","message":"${request.headers.authorization ?? ''}"}`,
            });
      if (refusal) {
        socket.end(
          `HTTP/1.1 ${refusal.status} No\r\nLocation: ${refusal.location ?? '/'}\r\nContent-Length: ${refusal.body.length}\r\n\r\n${refusal.body}`,
        );
        return;
      }
      const model = new URL(request.url ?? '', this.endpoint).searchParams.get('model') ?? '';
      this.#sockets.handleUpgrade(request, socket, head, (webSocket) =>
        this.#receive(new Visit(webSocket, model, request.headers)),
      );
    });
  }

  get endpoint(): string {
    return `wss://localhost:${(this.#server.address() as AddressInfo).port}`;
  }

  async listen(): Promise<this> {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    return this;
  }

  close(): void {
    for (const socket of this.#sockets.clients) socket.terminate();
    this.#server.close();
  }

  #receive(visit: Visit): void {
    const behave = (event: ClientEvent): void =>
      (this.faults[event.type] ?? this.usual[event.type])?.(visit, event);
    this.visits.push(visit);
    visit.socket.on('message', (data: Buffer) => {
      const event = JSON.parse(data.toString()) as ClientEvent;
      visit.events.push(event);
      behave(event);
    });
    behave({ type: 'connect' });
  }
}
