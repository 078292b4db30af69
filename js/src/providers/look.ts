import * as core from '../generated/core.js';
import { Handlers, guarded } from '../handlers.js';
import { callback, check, flag, number, object, shape, text } from '../options.js';
import { Owned } from '../owned.js';
import type { Point } from './pointer.js';
import { closeSource, warnIfClosed } from './provider.js';

/** What knows who holds the pointer lock: a document, or a stand-in for tests. */
export interface LockSource {
  readonly pointerLockElement: unknown;
  exitPointerLock?(): void;
}

export interface MouseLookProviderOptions {
  /** The element that takes the lock. */
  target: EventTarget;
  /** Radians for each pixel of motion: 0.0022 by default. */
  sensitivity?: number;
  /** Makes y grow upward. */
  invertY?: boolean;
  /** The target's CSS cursor with and without the lock. Left out, its style is never touched. */
  cursor?: { locked: string; unlocked: string };
  /** The target's document by default. With `null` the provider never locks. */
  lockSource?: LockSource | null;
  /** Whether to drop a lone huge move, as some fast mice make in Chromium on Windows. */
  filterSpikes?: boolean;
  /** Hears that the lock began or ended. */
  onLockChange?: (locked: boolean) => void;
  /** Hears that a request was refused. The next gesture may ask again. */
  onLockError?: (error: unknown) => void;
}

/** Relative mouse motion under pointer lock, told as it happens. */
export class MouseLookProvider {
  readonly #handlers = new Handlers<Point>();
  readonly #options: MouseLookProviderOptions;
  readonly #source: Owned | undefined;
  /** The same as `locked`, for code that reads every provider's `state`. */
  readonly state: { readonly locked: boolean };
  #raw = false;

  constructor(options: MouseLookProviderOptions) {
    check('MouseLookProvider', options, shape({
      target: object,
      sensitivity: number,
      invertY: flag,
      cursor: shape({ locked: text, unlocked: text }, 'locked', 'unlocked'),
      lockSource: (value) => (value === null ? undefined : object(value)),
      filterSpikes: flag,
      onLockChange: callback,
      onLockError: callback,
    }, 'target'));
    this.#options = options;
    this.dispose = this.dispose.bind(this);
    this.state = Object.defineProperty({ locked: false }, 'locked', { get: () => this.locked });
    this.#showCursor(false);
    if (options.lockSource !== null) {
      const report = (what: string, a: unknown, b: unknown): void => this.#hear(what, a, b);
      this.#source = new Owned(core.new_lock(options.target, options.lockSource, !!options.filterSpikes, true, false, report));
    }
  }

  /** Whether the target holds the lock. */
  get locked(): boolean {
    return !!this.#source && core.is_locked(this.#source.id);
  }

  /** Whether the pointer is locked with motion that is free of the system's acceleration. */
  get raw(): boolean {
    return this.#raw && this.locked;
  }

  /** Calls `handler` with each move, times the sensitivity: x grows right and y down. */
  subscribe(handler: (delta: Point) => void): () => void {
    warnIfClosed(this.#source);
    return this.#handlers.add(handler);
  }

  /** Asks for the lock. Call it during a click or a key press. While Escape is down, it waits for its up. */
  requestLock(): void {
    if (this.#source) core.set_locked(this.#source.id, true);
  }

  /** Gives the lock up. */
  unlock(): void {
    if (this.#source) core.set_locked(this.#source.id, false);
  }

  /** Removes every listener and gives the lock up. */
  dispose(): void {
    if (this.locked) this.#showCursor(false);
    this.#handlers.close();
    if (this.#source) closeSource(this.#source);
  }

  #hear(what: string, a: unknown, b: unknown): void {
    const { sensitivity = 0.0022, invertY, onLockChange, onLockError } = this.#options;
    if (what === 'move') {
      // Adding 0 turns -0 into 0.
      const x = (a as number) * sensitivity + 0;
      const y = (b as number) * (invertY ? -sensitivity : sensitivity) + 0;
      if (x || y) this.#handlers.emit({ x, y });
    } else if (what === 'change') {
      this.#raw = b as boolean;
      this.#showCursor(a as boolean);
      guarded(() => onLockChange?.(a as boolean));
    } else {
      guarded(() => onLockError?.(a));
    }
  }

  #showCursor(locked: boolean): void {
    const { cursor, target } = this.#options;
    const { style } = target as Partial<HTMLElement>;
    if (cursor && style) style.cursor = locked ? cursor.locked : cursor.unlocked;
  }
}
