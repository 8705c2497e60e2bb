import type { JsonObject } from '@sayso/protocol';
import { parseFeed } from 'feedsmith';

const MAX_ITEMS = 50;
const MAX_FIELD_CHARACTERS = 500;

type Fields = Partial<Record<'id' | 'title' | 'link' | 'date' | 'summary', string>>;

function contentsOf(text: string): { title?: string; items?: Fields[] } {
  const { format, feed } = parseFeed(text);
  switch (format) {
    case 'atom':
      return {
        title: feed.title?.value,
        items: feed.entries?.map(({ id, title, links, updated, summary }) => ({
          id,
          title: title?.value,
          link: links?.find(({ rel = 'alternate' }) => rel === 'alternate')?.href,
          date: updated,
          summary: summary?.value,
        })),
      };
    case 'json':
      return {
        title: feed.title,
        items: feed.items?.map(({ id, title, url, date_published, summary }) => ({
          id,
          title,
          link: url,
          date: date_published,
          summary,
        })),
      };
    case 'rss':
      return {
        title: feed.title,
        items: feed.items?.map(({ guid, title, link, pubDate, description }) => ({
          id: guid?.value,
          title,
          link,
          date: pubDate,
          summary: description,
        })),
      };
    case 'rdf':
      return {
        title: feed.title,
        items: feed.items?.map(({ title, link, description }) => ({ title, link, summary: description })),
      };
  }
}

/** RSS, Atom or JSON Feed, cut down to what a guest has the fuel to read. Throws on anything else. */
export function readFeed(text: string): JsonObject {
  const { title, items = [] } = contentsOf(text);
  const short = (field = ''): string => field.slice(0, MAX_FIELD_CHARACTERS).replace(/\p{Surrogate}/gu, '');
  return {
    title: short(title),
    items: items.slice(0, MAX_ITEMS).map((item) => ({
      id: short(item.id ?? item.link ?? item.title),
      title: short(item.title),
      link: short(item.link),
      date: short(item.date),
      summary: short(item.summary?.slice(0, 20 * MAX_FIELD_CHARACTERS).replace(/<[^<>]*>/g, '')),
    })),
  };
}
