import {
  fail,
  FeedItem,
  getState,
  input,
  Json,
  output,
  Request,
  setState,
} from '../../../packages/connectors/sdk';

/** Twice what the host gives of a feed, so an item that drops off and comes back is not new again. */
const REMEMBERED_ITEMS = 100;

/** FNV-1a. It keeps the state small, however long a feed's addresses are. It hides nothing. */
function markOf(text: string): string {
  let hash: u64 = 0xcbf29ce484222325;
  for (let index = 0; index < text.length; index++) hash = (hash ^ text.charCodeAt(index)) * 0x100000001b3;
  return hash.toString(36);
}

function identityOf(item: FeedItem): string {
  const id = item.id;
  if (id != '') return id;
  const link = item.link;
  return link != '' ? link : `${item.date} ${item.title}`;
}

export function check(): i32 {
  const url = input().get('url').asString();
  const response = new Request(url).fetchFeed();
  if (!response.ok) return fail(`The feed answered with status ${response.status}.`);
  const feed = response.feed;

  const key = markOf(url);
  const saved = getState(key);
  const seen = saved === null ? new Array<string>() : saved.split(' ');
  const marks: string[] = [];
  const fresh = Json.array();
  for (let index = 0; index < feed.items.length; index++) {
    const item = feed.items[index];
    const mark = markOf(identityOf(item));
    if (marks.includes(mark)) continue;
    marks.push(mark);
    if (!seen.includes(mark))
      fresh.push(Json.object().set('title', item.title).set('link', item.link).set('date', item.date));
  }

  const count = fresh.asArray().length;
  if (count > 0) {
    for (let index = 0; index < seen.length && marks.length < REMEMBERED_ITEMS; index++)
      if (!marks.includes(seen[index])) marks.push(seen[index]);
    setState(key, marks.join(' '));
  }
  return output(Json.object().set('feed', feed.title).set('count', count).set('items', fresh));
}
