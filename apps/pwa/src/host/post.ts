import type { Failure, Route, RouteBody, RouteResults } from '@sayso/protocol';
import { SaysoError } from '@sayso/protocol/errors';

export function errorFrom({ code, message, retryAfterSeconds }: Failure): SaysoError {
  return new SaysoError(code, message, retryAfterSeconds);
}

export async function post<R extends Route>(
  route: R,
  body: RouteBody<R>,
  signal?: AbortSignal,
): Promise<RouteResults[R]> {
  let response: Response;
  let answer: unknown;
  try {
    response = await fetch(route, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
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
  return answer as RouteResults[R];
}
