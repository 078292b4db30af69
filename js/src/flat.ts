/** What an input with a flat map leaves out until it needs it. */

import * as core from './generated/core.js';
import type { Input } from './input.js';
import type { Owned } from './owned.js';
import type { BuiltInProvider } from './providers/provider.js';

export class Flat {
  /** Until a rebind, a plugin or a full map comes, nothing is timed, and a key that goes by what it types has no place. */
  isPlain = true;
  readonly #input: Input;
  /** The keyboards that emit what keys type. */
  #keyboards: readonly BuiltInProvider[];
  #byMeaning: Owned[] = [];
  #byPlace: Owned[] = [];

  constructor(input: Input, keyboards: readonly BuiltInProvider[]) {
    this.#input = input;
    this.#keyboards = keyboards;
    this.#byMeaning = keyboards.map((keyboard) => keyboard.link(core.input_port(input.id), true));
  }

  /** Gets ready for all that the map language has. */
  widen(): void {
    if (this.isPlain) this.#byPlace = this.#link(false);
    this.isPlain = false;
  }

  /** Listening hears a key by its place. Its meaning comes next, and would press an action. */
  setListening(listening: boolean): void {
    this.widen();
    for (const link of this.#byMeaning) link.free();
    this.#byMeaning = listening ? [] : this.#link(true);
  }

  disconnect(): void {
    this.#keyboards = [];
    for (const link of [...this.#byMeaning, ...this.#byPlace]) link.free();
  }

  #link(byMeaning: boolean): Owned[] {
    // One may have been disposed of since.
    const keyboards = this.#keyboards.filter(({ source }) => source.id);
    return keyboards.map((keyboard) => keyboard.link(core.input_port(this.#input.id), byMeaning));
  }
}
