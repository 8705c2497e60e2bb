import type { Action, ActivityItem, ActivityPage, CallInput, Receipt } from '@sayso/protocol';
import type { Link, Payload } from './chain.ts';
import type { AuditTrail } from './trail.ts';

type Story = [first: Link, ...later: Link[]];

/** The entries of each request, newest request first. */
function storiesIn(links: readonly Link[]): Story[] {
  const stories = new Map<string, Story>();
  for (const link of links) {
    const story = stories.get(link.entry.request);
    if (story) story.push(link);
    else stories.set(link.entry.request, [link]);
  }
  return [...stories.values()].reverse();
}

async function detailsOf(trail: AuditTrail, story: readonly Link[]): Promise<Payload> {
  const payloads = await Promise.all(
    story.filter(({ payload }) => payload).map((link) => trail.payloadOf(link)),
  );
  return payloads.reduce<Payload>((all, each) => ({ ...all, ...each }), {});
}

async function itemOf(
  trail: AuditTrail,
  story: Story,
  isInProgress: (id: string) => boolean,
): Promise<ActivityItem> {
  const [{ entry: first }] = story;
  const { event, reason, outcome } = story.at(-1)?.entry ?? first;
  const { receipt, action, attempt, counts, passkey, changes, exported } = await detailsOf(trail, story);
  const shown = {
    action: action ?? (receipt?.statement.action as Action | undefined),
    attempt,
    counts,
    passkey,
    changes,
    exported,
  };
  const hadDetails = story.some(({ entry }) => entry.payloadHash);
  return {
    ...shown,
    ...outcome,
    kind: first.kind,
    event,
    reason,
    id: first.request,
    at: first.at,
    isInProgress:
      (event === 'asked' || event === 'approved' || event === 'allowed') && isInProgress(first.request),
    hasReceipt: receipt !== undefined,
    isErased: hadDetails && Object.values(shown).every((detail) => detail === undefined),
  };
}

export async function readActivity(
  trail: AuditTrail,
  { limit, past }: CallInput<'activity.list'>,
  isInProgress: (id: string) => boolean,
): Promise<ActivityPage> {
  await trail.writeCounts();
  const { links, isIntact } = await trail.read();
  const stories = storiesIn(links);
  // A request that has expired has nothing older behind it.
  const start =
    past === undefined ? 0 : stories.findIndex(([{ entry }]) => entry.request === past) + 1 || stories.length;
  const items = await Promise.all(
    stories.slice(start, start + limit).map((story) => itemOf(trail, story, isInProgress)),
  );
  return { items, hasMore: stories.length > start + limit, isIntact };
}

export async function readReceipt(trail: AuditTrail, id: string): Promise<Receipt | undefined> {
  const { links } = await trail.read();
  return (
    await detailsOf(
      trail,
      links.filter(({ entry }) => entry.request === id),
    )
  ).receipt;
}
