import type { Approval, Failure, Route, RouteBody, RouteResults } from '@sayso/protocol';
import { SaysoError } from '@sayso/protocol/errors';

export function errorFrom({ code, message, retryAfterSeconds }: Failure): SaysoError {
  return new SaysoError(code, message, retryAfterSeconds);
}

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
      // The page's own policy, no-referrer, would make some browsers send a null Origin.
      referrerPolicy: 'same-origin',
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
  signal?: AbortSignal,
): Promise<RouteResults[R]> {
  return send(route, body, { signal }) as Promise<RouteResults[R]>;
}

export async function postApproval(id: string, token: string, approval: Approval): Promise<void> {
  await send(`/approvals/${id}`, approval, { token });
}
