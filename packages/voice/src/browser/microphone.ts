import type { Samples } from '../audio/format.ts';
import type { TurnProblem } from '../turn-types.ts';
import type { AudioSink } from '../turn.ts';
import workletUrl from './capture-worklet.ts?worker&url';
import { CAPTURE_PROCESSOR } from './messages.ts';

/** The browser's processing is tuned for calls and gains nothing here: the recogniser sets its own level. */
const CONSTRAINTS: MediaTrackConstraints = {
  echoCancellation: false,
  noiseSuppression: false,
  autoGainControl: false,
};

/** Bluetooth headsets take a few seconds to start. Longer than this and no audio is coming. */
const STALL_MS = 6_000;

const REFUSALS: Partial<Record<string, TurnProblem>> = {
  NotAllowedError: 'microphone_denied',
  SecurityError: 'microphone_denied',
  NotReadableError: 'microphone_busy',
  AbortError: 'microphone_busy',
};

function whenAborted(signal: AbortSignal, release: () => void): void {
  if (signal.aborted) release();
  else signal.addEventListener('abort', release, { once: true });
}

async function requestStream(sink: AudioSink, signal: AbortSignal): Promise<MediaStream | undefined> {
  try {
    const stream = await navigator.mediaDevices.getUserMedia({ audio: CONSTRAINTS });
    // The turn may have ended while the permission prompt was open.
    whenAborted(signal, () => {
      for (const track of stream.getTracks()) track.stop();
    });
    return stream;
  } catch (error) {
    sink.onEnd((error instanceof Error ? REFUSALS[error.name] : undefined) ?? 'no_microphone');
    return undefined;
  }
}

async function createCaptureNode(signal: AbortSignal): Promise<[AudioContext, AudioWorkletNode]> {
  const context = new AudioContext();
  whenAborted(signal, () => void context.close().catch(() => undefined));
  await context.audioWorklet.addModule(workletUrl);
  const options = { channelCount: 1, channelCountMode: 'explicit' } as const;
  return [context, new AudioWorkletNode(context, CAPTURE_PROCESSOR, options)];
}

async function capture(sink: AudioSink, signal: AbortSignal): Promise<void> {
  // Both start inside the gesture: Safari lets neither begin later.
  const [stream, [context, node]] = await Promise.all([
    requestStream(sink, signal),
    createCaptureNode(signal),
  ]);
  if (!stream || signal.aborted) return;
  const lose = (): void => {
    sink.onEnd('microphone_lost');
  };
  let isFlowing = false;
  const watchdog = setInterval(() => {
    if (!isFlowing) lose();
    isFlowing = false;
  }, STALL_MS);
  whenAborted(signal, () => {
    clearInterval(watchdog);
  });
  const [track] = stream.getAudioTracks();
  track?.addEventListener('ended', lose, { signal });
  node.addEventListener('processorerror', lose, { signal });
  node.port.onmessage = ({ data: samples }: MessageEvent<Samples>): void => {
    // A muted track, as during a phone call, still delivers silence; that must not look like recording.
    if (track?.muted) return;
    isFlowing = true;
    sink.onSamples(samples);
  };
  // The node's output is silent. It is connected because some browsers run only what reaches the speakers.
  context.createMediaStreamSource(stream).connect(node).connect(context.destination);
  sink.onStream?.(stream, signal);
  await context.resume();
}

export function microphone(sink: AudioSink, signal: AbortSignal): void {
  capture(sink, signal).catch(() => {
    sink.onEnd('recogniser_failed');
  });
}
