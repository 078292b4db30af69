/** Reports an error as a DOM listener's is. The page's `error` listeners run at once. */
export function report(error: unknown): void {
  if (typeof reportError === 'function') reportError(error);
  else console.error(error);
}

/** Runs a user's function. What it throws is reported, and harms nothing. */
export function guarded(run: () => void): void {
  try {
    run();
  } catch (error) {
    report(error);
  }
}

/** Subscribers, each once. One that joins during a dispatch hears the next; one that leaves hears no more. */
export class Handlers<T> {
  #handlers: { handle: ((value: T) => void) | undefined }[] = [];
  #closed = false;

  get size(): number {
    return this.#handlers.length;
  }

  /** The subscription keeps `owner` from being collected. */
  add(handle: (value: T) => void, owner?: object): () => void {
    if (typeof handle !== 'function') throw new TypeError('subscribe: expected a function');
    const known = this.#handlers.find((other) => other.handle === handle);
    const entry = known ?? ({ handle, owner } as { handle: typeof handle | undefined });
    if (!known && !this.#closed) this.#handlers = [...this.#handlers, entry];
    return () => {
      entry.handle = undefined;
      this.#handlers = this.#handlers.filter((other) => other !== entry);
    };
  }

  emit(value: T): void {
    for (const { handle } of this.#handlers) {
      if (handle) guarded(() => handle(value));
    }
  }

  /** Ends every subscription. A dispatch that is under way still reaches them all. */
  close(): void {
    this.#closed = true;
    this.#handlers = [];
  }
}
