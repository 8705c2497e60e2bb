import type { Approval, Failure, Route, RouteBody, RouteResults } from '@sayso/protocol';
import { SaysoError } from '@sayso/protocol/errors';
import { proxy } from 'comlink';
import { homeWorker } from './home.ts';
import { isHosted } from './kind.ts';
import { errorFrom } from '@sayso/protocol/failure';

async function send(
  path: string,
  body: object,
  { signal, token }: { signal?: AbortSignal; token?: string },
): Promise<unknown> {
  let response: Response;
  let answer: unknown;
  try {
    response = await fetch(path, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) },
      body: JSON.stringify(body),
      signal,
    });
    answer = await response.json();
  } catch {
    throw new SaysoError('unreachable');
  }
  if (!response.ok) throw errorFrom(answer as Failure);
  return answer;
}

export function post<R extends Route>(
  route: R,
  body: RouteBody<R>,
  options: { signal?: AbortSignal; token?: string } = {},
): Promise<RouteResults[R]> {
  const answer = isHosted
    ? send(route, body, options)
    : homeWorker().call((home) => home.post(route, body, options.token));
  return answer as Promise<RouteResults[R]>;
}

export async function postApproval(id: string, token: string, approval: Approval): Promise<void> {
  await send(`/approvals/${id}`, approval, { token });
}

/** `fetch` reports no progress for an upload. */
export function postBackup(
  file: File,
  passphrase: string,
  link: string,
  onProgress: (fraction: number) => void,
): Promise<void> {
  if (!isHosted) return homeWorker().call((home) => home.restore(file, passphrase, proxy(onProgress)));
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open('POST', '/vault/restore');
    request.responseType = 'json';
    request.setRequestHeader('content-type', 'application/octet-stream');
    request.setRequestHeader('authorization', `Bearer ${link}`);
    request.setRequestHeader('x-backup', new URLSearchParams({ passphrase }).toString());
    request.upload.onprogress = ({ loaded }) => onProgress(loaded / file.size);
    request.onerror = () => reject(new SaysoError('unreachable'));
    request.onload = () =>
      request.status === 200 ? resolve() : reject(errorFrom(request.response as Failure));
    request.send(file);
  });
}
