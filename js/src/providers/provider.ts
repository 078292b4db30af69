import type { Link, Provider } from '../generated/core.js';
import { Handlers } from '../handlers.js';
import { core } from '../wasm.js';

/** What a provider tells its subscribers. */
export type InputRawEvent = { kind: 'down'; code: string } | { kind: 'up'; code: string };

/** What a custom provider may send as well: an end that is no release, and a level from -1 to 1. */
export type CustomRawEvent =
  | InputRawEvent
  | { kind: 'cancel'; code: string }
  | { kind: 'value'; code: string; value: number };

/** A source of downs and ups. Anything of this shape can feed an input, with any codes. */
export interface InputProvider<Raw extends CustomRawEvent = InputRawEvent> {
  /** Calls `handler` for each event, until the returned function is called. */
  subscribe(handler: (raw: Raw) => void): () => void;
  /** Stops for good. */
  dispose(): void;
}

/** A provider whose source is in the core. Inputs hear it there, with no JavaScript between. */
export class BuiltInProvider implements InputProvider {
  /** @internal */
  readonly source: Provider;
  /** @internal */
  readonly byMeaning: boolean;
  readonly #handlers = new Handlers<InputRawEvent>();
  #link: Link | undefined;

  /** @internal */
  constructor(source: Provider, byMeaning = false) {
    this.source = source;
    this.byMeaning = byMeaning;
  }

  subscribe(handler: (raw: InputRawEvent) => void): () => void {
    const remove = this.#handlers.add(handler);
    // The core holds this function, and so keeps a provider alive while someone listens to it.
    const emit = (code: string, down: boolean): void => this.#handlers.emit({ kind: down ? 'down' : 'up', code });
    if (this.#handlers.size > 0) this.#link ??= this.source.connect(core().rawPort(emit), this.byMeaning);
    return () => {
      remove();
      if (this.#handlers.size === 0) this.#unlink();
    };
  }

  /** Removes every listener. Inputs that it feeds see what was held as cancelled. */
  dispose(): void {
    this.#handlers.close();
    this.#unlink();
    this.source.close();
  }

  #unlink(): void {
    const link = this.#link;
    this.#link = undefined;
    link?.close();
  }
}
