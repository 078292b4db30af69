/** Connects the core's rules for saving to `localStorage`, or to anything like it. */

import * as core from './generated/core.js';
import type { Input } from './input.js';
import { check, text } from './options.js';
import { Owned } from './owned.js';

/** What `persist` needs of `localStorage`. Both methods must do their work before they return. */
export interface RebindsStorage {
  getItem(key: string): string | null | undefined;
  setItem(key: string, value: string): void;
}

export interface SaveProblem {
  /**
   * A save that is `damaged` or of a `later-version` is kept, and changes are saved beside it. While
   * saving is `unavailable`, changes last until the page closes.
   */
  readonly kind: 'damaged' | 'later-version' | 'unavailable';
  /** The cause, for the game's log. */
  readonly message: string;
}

/**
 * An entry that is `null` counts as left out, as it does in Rust. Release 0.1.0 gave a flat map's `Space`
 * a second slot. With `shared_with`, what a player put there is added to the action, and so still works.
 */
const revive = (_: string, value: { from?: string } | null): unknown =>
  typeof value?.from === 'string' && value.from.startsWith('Custom.__') ? { shared_with: [], ...value } : (value ?? undefined);

export function parseSaved(saved: string): unknown {
  if (typeof saved !== 'string') throw new TypeError('expected the text that save() gives, not an object or a Promise');
  return JSON.parse(saved.trim(), revive) ?? [];
}

export class Persistence {
  problem: SaveProblem | undefined;
  readonly key: string;
  readonly #given: RebindsStorage | undefined;
  /** What was last saved, by which the core tells the player's changes from another tab's. */
  #state: Owned | undefined;
  readonly #sync: () => void;
  readonly #onStorage: (event: StorageEvent) => void;

  /** Where `previous` saved to the same place, this goes on from there, and keeps the changes that could not be saved yet. */
  constructor(input: Input, key: string, given: RebindsStorage | undefined, changed: () => void, previous: Persistence | undefined) {
    check('persist: key', key, text);
    check('persist: storage', given, () => (given === undefined || (typeof given?.getItem === 'function' && typeof given.setItem === 'function') ? undefined : 'expected getItem() and setItem()'));
    // Merely to name `localStorage` throws where the browser forbids it, so that happens inside the core's call.
    const storage = (): RebindsStorage => given ?? localStorage;
    const keyOf = (isFallback: boolean): string => (isFallback ? `${key}.fallback` : key);
    const read = (isFallback: boolean): unknown => {
      const saved = storage().getItem(keyOf(isFallback));
      return String(saved ?? '').trim() ? parseSaved(saved!) : undefined;
    };
    const write = (isFallback: boolean, rebinds: unknown): void => storage().setItem(keyOf(isFallback), JSON.stringify(rebinds));

    this.key = key;
    this.#given = given;
    if (previous?.key === key && previous.#given === given) [this.#state, previous.#state] = [previous.#state, undefined];
    const state = (this.#state ??= new Owned(core.new_persist()));
    this.#sync = () => {
      this.problem = core.sync_rebinds(input.id, state.id, read, write) as SaveProblem | undefined;
      changed();
    };
    this.#onStorage = (event) => void (event.newValue !== null && [key, keyOf(true)].includes(event.key!) && this.sync());
    globalThis.addEventListener?.('storage', this.#onStorage);
  }

  sync(): void {
    if (this.#state) this.#sync();
  }

  stop(): void {
    globalThis.removeEventListener?.('storage', this.#onStorage);
    this.#state?.free();
    this.#state = undefined;
    this.problem = undefined;
  }
}
