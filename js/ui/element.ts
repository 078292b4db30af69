/** What the elements share: a styled shadow root, and the game's input. */

// Only types come from the package. The elements work on whichever build made the game's input.
import type { Players, Sampler } from 'keytick';
import { addStyle } from './dom.js';
import { THEME } from './theme.js';

/** What `createSampler`, `createPlayers`, `createInput` or `createEventInput` returns, from any entry of the package. */
export type GameInput = { readonly device: string } | { readonly seats: readonly { readonly device: string }[] };

/** A server has no `HTMLElement`, and makes no elements. */
const Base = (globalThis.HTMLElement ?? Object) as typeof HTMLElement;

let pageInput: GameInput | undefined;
const connected = new Set<KeytickElement>();

function checked(place: string, input: GameInput | null | undefined): GameInput | undefined {
  if (input === undefined || input === null) return undefined;
  if (typeof input === 'object' && ('device' in input || 'seats' in input)) return input;
  throw new TypeError(`${place}: expected what createSampler or createPlayers returns`);
}

/** Gives the game's input to every element, present or future, that has no `input` of its own. Returns what takes it away. */
export function connect(input: GameInput): () => void {
  const use = (next: GameInput | undefined): void => {
    pageInput = next;
    for (const element of [...connected]) {
      // As when the page adds an element: its mistake is reported, and stops nothing else.
      try {
        element.restart();
      } catch (error) {
        (globalThis.reportError ?? console.error)(error);
      }
    }
  };
  use(checked('connect', input));
  return () => void (pageInput === input && use(undefined));
}

export abstract class KeytickElement extends Base {
  static readonly observedAttributes: string[] = ['player'];
  protected readonly root: ShadowRoot = this.attachShadow({ mode: 'open' });
  #input: GameInput | undefined;
  #running: { input: GameInput | undefined; stop: AbortController } | undefined;

  constructor(css: string) {
    super();
    addStyle(this.root, THEME + css);
    // A page may set `input` before this module has loaded. That property would hide the setter.
    if (Object.hasOwn(this, 'input')) {
      this.#input = checked('input', this.input);
      Reflect.deleteProperty(this, 'input');
    }
  }

  /** The game's input: the one given to `connect`, unless this is set. */
  get input(): GameInput | undefined {
    return this.#input ?? pageInput;
  }

  set input(input: GameInput | null | undefined) {
    this.#input = checked('input', input);
    this.restart();
  }

  /** The couch players, if `input` is theirs. */
  protected get players(): Players | undefined {
    return this.input && 'seats' in this.input ? (this.input as Players) : undefined;
  }

  /**
   * Begins the element's work, once it is in the page and has an input. With couch players, `input`
   * is the seat in the `player` attribute, or the first. `signal` aborts when the element leaves
   * the page, or before it starts again with another input or attribute.
   */
  protected abstract start(input: Sampler, signal: AbortSignal): void;

  connectedCallback(): void {
    connected.add(this);
    this.restart();
  }

  disconnectedCallback(): void {
    connected.delete(this);
    this.#stop();
  }

  attributeChangedCallback(): void {
    this.#stop();
    this.restart();
  }

  /** @internal Starts with the present input, unless it is running with that one. */
  restart(): void {
    const { input, players } = this;
    if (!connected.has(this) || (this.#running && this.#running.input === input)) return;
    this.#stop();
    this.#running = { input, stop: new AbortController() };
    const seat = players ? players.seats[Number(this.getAttribute('player'))] : (input as Sampler | undefined);
    if (seat) this.start(seat, this.#running.stop.signal);
    else if (players) throw new RangeError(`<${this.localName}>: player must be from 0 to ${players.seats.length - 1}`);
  }

  #stop(): void {
    this.#running?.stop.abort();
    this.#running = undefined;
  }
}

/** Registers an element, except on a server, and except if a hot reload has done so. */
export function define(name: string, type: CustomElementConstructor): void {
  if (globalThis.customElements && !customElements.get(name)) customElements.define(name, type);
}
