import * as core from '../generated/core.js';
import { Handlers } from '../handlers.js';
import { Owned } from '../owned.js';

/** What a provider tells its subscribers. */
export type InputRawEvent = { kind: 'down'; code: string } | { kind: 'up'; code: string };

/**
 * What a custom provider may send as well: an end that is no release, a level from -1 to 1, and the
 * `time` at which it happened, on the clock that the game ticks by. That is now by default.
 */
export type CustomRawEvent = { time?: number } & (
  | InputRawEvent
  | { kind: 'cancel'; code: string }
  | { kind: 'value'; code: string; value: number }
);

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
  readonly source: Owned;
  /** @internal */
  readonly byMeaning: boolean;
  readonly #handlers = new Handlers<InputRawEvent>();
  #link: Owned | undefined;

  /** @internal */
  constructor(source: number, byMeaning = false) {
    this.source = new Owned(source);
    this.byMeaning = byMeaning;
    this.dispose = this.dispose.bind(this);
  }

  subscribe(handler: (raw: InputRawEvent) => void): () => void {
    warnIfClosed(this.source);
    const remove = this.#handlers.add(handler);
    // The core holds this function, and so keeps a provider alive while someone listens to it.
    const emit = (code: string, down: boolean): void => this.#handlers.emit({ kind: down ? 'down' : 'up', code });
    if (this.#handlers.size > 0) this.#link ??= this.link(core.raw_port(emit), this.byMeaning);
    return () => {
      remove();
      if (this.#handlers.size === 0) this.#unlink();
    };
  }

  /** Removes every listener. Inputs that it feeds see what was held as cancelled. */
  dispose(): void {
    this.#handlers.close();
    this.#unlink();
    closeSource(this.source);
  }

  /** @internal Feeds a port, which this frees, until the link is freed. */
  link(port: number, byMeaning: boolean): Owned {
    warnIfClosed(this.source);
    const link = new Owned(core.connect(this.source.id, port, byMeaning));
    core.free(port);
    return link;
  }

  #unlink(): void {
    const link = this.#link;
    this.#link = undefined;
    link?.free();
  }
}

/** @internal Removes a source's listeners and frees it. The core then takes it as one that does nothing. */
export function closeSource(source: Owned): void {
  core.close_provider(source.id);
  source.free();
}

/** @internal */
export function warnIfClosed(source: Owned | undefined): void {
  if (source?.id === 0) console.warn(new Error("keytick: this provider is used after dispose(), so it hears nothing. An input's dispose() ends its providers, and unsubscribe() does not. In React, create both inside the effect."));
}
