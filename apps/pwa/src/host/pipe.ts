import type { HostMessage } from '@sayso/protocol';
import { CLOSE_LOCKED, CLOSE_REFUSED } from '@sayso/protocol/close-codes';
import { SaysoError } from '@sayso/protocol/errors';
import { decodeFrame, encodeFrame } from '@sayso/protocol/frames';
import { transfer } from 'comlink';
import { homeWorker } from './home.ts';
import { isHosted } from './kind.ts';

export interface Pipe {
  send(message: object): void;
  close(): void;
}

export interface PipeListener {
  onMessage(message: HostMessage): void;
  onEnd(why: 'locked' | 'lost'): void;
}

function toHost(token: string, listener: PipeListener): Promise<Pipe> {
  return new Promise((resolve, reject) => {
    const socket = new WebSocket(`ws://${location.host}/socket`);
    socket.binaryType = 'arraybuffer';
    socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) =>
      listener.onMessage(decodeFrame(typeof data === 'string' ? data : new Uint8Array(data)) as HostMessage);
    socket.onclose = ({ code }) => {
      reject(new SaysoError('unreachable'));
      listener.onEnd(code === CLOSE_LOCKED || code === CLOSE_REFUSED ? 'locked' : 'lost');
    };
    socket.onopen = () => {
      socket.send(JSON.stringify({ token }));
      resolve({ send: (message) => socket.send(encodeFrame(message)), close: () => socket.close() });
    };
  });
}

async function toWorker(token: string, listener: PipeListener): Promise<Pipe> {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }: MessageEvent<HostMessage | null>) => {
    if (data) {
      listener.onMessage(data);
      return;
    }
    port1.close();
    listener.onEnd('locked');
  };
  await homeWorker().call((home) => home.attach(token, transfer(port2, [port2])));
  return { send: (message) => port1.postMessage(message), close: () => port1.postMessage(null) };
}

/** One ordered channel to whatever holds the vault. */
export const openPipe = isHosted ? toHost : toWorker;
