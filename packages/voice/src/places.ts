import type { AgentLink, Clock, Page } from '@sayso/policy';
import {
  SaysoError,
  type AgentMessage,
  type Handlers,
  type Order,
  type Place,
  type PlaceCall,
} from '@sayso/protocol';
import { bind, type Binding, type Directory } from './binding.ts';

const ORDER_MS = 3000;

interface Live {
  readonly link: AgentLink;
  place: Place;
  /** Aborts when its agent no longer lists it. */
  readonly gone: AbortController;
}

const placeGone = (): SaysoError =>
  new SaysoError('place_gone', 'That session has ended, or is no longer on screen.');

/** Agents' live sessions, as places that a turn can be bound to and its transcript put into. */
export class Places {
  readonly #live = new Map<string, Live>();
  readonly #links = new WeakSet<AgentLink>();
  readonly #orders = new Map<number, { link: AgentLink; answer(isDone: boolean): void }>();
  #lastOrder = 0;
  readonly #directory: Directory = {
    session: (id) => this.#live.get(id),
    membership: (id, workspace) =>
      this.#live.get(id)?.place.workspace === workspace ? this.#live.get(id) : undefined,
  };

  constructor(
    private readonly clock: Clock,
    private readonly onChange: () => void,
  ) {}

  bind(id: string): Binding & { readonly signal: AbortSignal } {
    const { place, gone } = this.#get(id);
    return { ...bind(this.#directory, id, place.workspace), signal: gone.signal };
  }

  receive(link: AgentLink, message: Extract<AgentMessage, { call: 'places' | 'answer' }>): void {
    if (message.call === 'answer') {
      const order = this.#orders.get(message.order);
      if (order?.link === link) order.answer(message.isDone);
      return;
    }
    if (!this.#links.has(link)) link.signal.addEventListener('abort', () => this.#replace(link, []));
    this.#links.add(link);
    this.#replace(link, message.places);
  }

  handlersFor(page: Page): Handlers<PlaceCall> {
    let captured: { id: string; order: number; binding: Binding } | undefined;
    return {
      'places.list': () => Promise.resolve([...this.#live].map(([id, { place }]) => ({ ...place, id }))),
      'agents.capture': async ({ place: id }) => {
        captured = undefined;
        const binding = this.bind(id);
        const { link, place } = this.#get(id);
        captured = { id, binding, order: await this.#order(link, { do: 'capture', place: place.id }) };
      },
      'agents.insert': async ({ place: id, text }) => {
        const turn = captured;
        captured = undefined;
        const { link, place } = this.#get(id);
        if (turn?.id !== id || page.signal.aborted) throw new SaysoError('place_changed');
        if (!turn.binding.holds()) throw placeGone();
        await this.#order(link, { do: 'insert', place: place.id, capture: turn.order, text });
      },
    };
  }

  #get(id: string): Live {
    const live = this.#live.get(id);
    if (!live) throw placeGone();
    return live;
  }

  #replace(link: AgentLink, places: readonly Place[]): void {
    const listed = new Map(places.map((place) => [`${link.id}/${place.id}`, place]));
    for (const [id, live] of this.#live) {
      if (live.link !== link || listed.get(id)?.workspace === live.place.workspace) continue;
      this.#live.delete(id);
      live.gone.abort(placeGone());
    }
    for (const [id, place] of listed) {
      const live = this.#live.get(id);
      if (live) live.place = place;
      else this.#live.set(id, { link, place, gone: new AbortController() });
    }
    this.onChange();
  }

  async #order(link: AgentLink, wanted: Order): Promise<number> {
    const order = ++this.#lastOrder;
    let cancel = (): void => undefined;
    const isDone = await new Promise<boolean>((answer) => {
      this.#orders.set(order, { link, answer });
      cancel = this.clock.after(ORDER_MS, () => answer(false));
      void link.send({ order, ...wanted });
    });
    cancel();
    this.#orders.delete(order);
    if (!isDone) throw new SaysoError('place_changed', 'The agent’s composer changed, or did not answer.');
    return order;
  }
}
