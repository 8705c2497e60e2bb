import { requestBlock, takeAnswer } from './exchange';
import { hostHttp } from './imports';
import { Json } from './json/value';

/** Each field is decoded when it is read, and is empty where the feed has none. */
export class FeedItem {
  constructor(private readonly fields: Json) {}

  get id(): string {
    return this.fields.get('id').stringOr('');
  }

  get title(): string {
    return this.fields.get('title').stringOr('');
  }

  get link(): string {
    return this.fields.get('link').stringOr('');
  }

  get date(): string {
    return this.fields.get('date').stringOr('');
  }

  get summary(): string {
    return this.fields.get('summary').stringOr('');
  }
}

export class Feed {
  constructor(
    readonly title: string,
    readonly items: FeedItem[],
  ) {}
}

abstract class Response {
  constructor(protected readonly answer: Json) {}

  get status(): i32 {
    return i32(this.answer.get('status').asNumber());
  }

  get ok(): bool {
    return this.status >= 200 && this.status < 300;
  }
}

export class TextResponse extends Response {
  get headers(): Json {
    return this.answer.get('headers');
  }

  get body(): string {
    return this.answer.get('body').stringOr('');
  }
}

export class JsonResponse extends Response {
  get json(): Json {
    return this.answer.get('json');
  }
}

export class FeedResponse extends Response {
  get feed(): Feed {
    const feed = this.answer.get('feed');
    const items = feed.get('items').asArray();
    return new Feed(
      feed.get('title').stringOr(''),
      items.map<FeedItem>((item: Json) => new FeedItem(item)),
    );
  }
}

export class Request {
  private readonly fields: Json = Json.object();

  constructor(url: string, method: string = 'GET') {
    this.fields.set('url', url).set('method', method);
  }

  header(name: string, value: string): Request {
    if (!this.fields.has('headers')) this.fields.set('headers', Json.object());
    this.fields.get('headers').set(name, value);
    return this;
  }

  /** Has the host put its key in this header, in place of `Authorization: Bearer`. */
  keyHeader(name: string): Request {
    this.fields.set('keyHeader', name);
    return this;
  }

  body(text: string): Request {
    this.fields.set('body', text);
    return this;
  }

  json(value: Json): Request {
    this.fields.set('json', value);
    return this;
  }

  fetchText(): TextResponse {
    return new TextResponse(this.send(null));
  }

  fetchJson(): JsonResponse {
    return new JsonResponse(this.send('json'));
  }

  /** The host parses the feed, which would take more fuel than a run has. */
  fetchFeed(): FeedResponse {
    return new FeedResponse(this.send('feed'));
  }

  private send(parse: string | null): Json {
    if (parse === null) this.fields.remove('parse');
    else this.fields.set('parse', parse);
    return takeAnswer(hostHttp(requestBlock(this.fields)));
  }
}
