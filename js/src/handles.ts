/**
 * Handles read an action straight from the core's memory, with no call and no allocation. Keep the
 * common getters to one load: in a long function, V8 inlines only getters of up to 27 bytes of bytecode.
 */

import * as core from './generated/core.js';
import { AxisWord, ButtonWord, type Timing, viewTiming } from './generated/layout.js';
import type { Input } from './input.js';
import { floats, words } from './wasm.js';

/** What the handles of one input share. Through it, each keeps that input from being collected. */
export interface Owner {
  readonly input: Input;
}

// A field that is only declared is first set in the constructor, so the engine knows its type for good.
class Handle {
  /** The action's name. */
  declare readonly name: string;
  /** @internal */
  declare readonly id: number;
  /** @internal */
  declare readonly input: Input;
  /** @internal */
  declare protected readonly owner: Owner;
  /** @internal The word at which the action's state starts. */
  at = 0;

  /** @internal */
  constructor(name: string, id: number, owner: Owner) {
    this.name = name;
    this.id = id;
    this.input = owner.input;
    this.owner = owner;
  }
}

/** A button action. */
export class ButtonHandle extends Handle {
  /** @internal The button that was last looked up after this one. */
  next: ButtonHandle = this;

  /** Whether it is down at the tick's end. */
  get down(): boolean {
    return !!words[this.at + ButtonWord.down];
  }

  /** Whether it was pressed in this tick. */
  get pressed(): boolean {
    return !!words[this.at + ButtonWord.presses];
  }

  /** Whether it was released in this tick, by the player or by a cancel. */
  get released(): boolean {
    return !!words[this.at + ButtonWord.releases];
  }

  /** Whether the player let go in this tick: the edge for a click, or for loosing a bow. */
  get completed(): boolean {
    return this.releases > this.cancels;
  }

  /** Whether a hold was taken from the player in this tick, as by a blur or a menu. */
  get cancelled(): boolean {
    return this.cancels !== 0;
  }

  /** How many times it was pressed in this tick, repeats included. */
  get presses(): number {
    return words[this.at + ButtonWord.presses]!;
  }

  /** How many times it was released in this tick, cancels included. */
  get releases(): number {
    return words[this.at + ButtonWord.releases]!;
  }

  /** How many of the releases were cancels. */
  get cancels(): number {
    return words[this.at + ButtonWord.cancels]!;
  }

  /** Seconds for which it has been down, or 0 if it is up. */
  get heldFor(): number {
    return this.#timing().heldFor;
  }

  /** How far its `hold` has come, from 0 to 1. */
  get progress(): number {
    return this.#timing().progress;
  }

  /** The time of its first press in this tick, on the clock of `performance.now()`. */
  get pressedAt(): number | undefined {
    return this.#timing().pressedAt;
  }

  /** The share of this tick for which it was down, from 0 to 1. */
  get share(): number {
    return this.#timing().share;
  }

  /** Whether a press waits to be consumed: one from this tick, or from within its `buffer` time. */
  get buffered(): boolean {
    return this.#timing().buffered;
  }

  /** Takes the buffered press, and tells whether there was one. */
  consume(): boolean {
    return core.consume(this.input.id, this.id);
  }

  /** What `JSON.stringify` writes. */
  toJSON(): { down: boolean; pressed: boolean; released: boolean } {
    return { down: this.down, pressed: this.pressed, released: this.released };
  }

  #timing(): Timing {
    return viewTiming(core.timing(this.input.id, this.id));
  }
}

/** An axis action. */
export class AxisHandle extends Handle {
  /** The value at the tick's end, plus the tick's motion, wheel and `per_second` travel. */
  get value(): number {
    return floats[this.at + AxisWord.x]!;
  }

  /** The same with keys and sticks weighted by time, so that a tap inside a tick counts. */
  get mean(): number {
    return floats[this.at + AxisWord.meanX]!;
  }

  override valueOf(): number {
    return this.value;
  }

  toJSON(): number {
    return this.value;
  }
}

/**
 * An axis2 action: x grows right and y grows up. It unpacks as `[x, y]`, and `{ ...handle }` is a copy
 * of `x` and `y`. Those are therefore its only own properties, which is why it is no `Handle`.
 */
export class Axis2Handle {
  declare readonly x: number;
  declare readonly y: number;
  readonly #place: Handle;

  static readonly #OWN = {
    x: { enumerable: true, get(this: Axis2Handle): number { return floats[this.#place.at + AxisWord.x]!; } },
    y: { enumerable: true, get(this: Axis2Handle): number { return floats[this.#place.at + AxisWord.y]!; } },
  };

  /** @internal */
  constructor(name: string, id: number, owner: Owner) {
    this.#place = new Handle(name, id, owner);
    Object.defineProperties(this, Axis2Handle.#OWN);
  }

  /** The action's name. */
  get name(): string {
    return this.#place.name;
  }

  /** @internal */
  get id(): number {
    return this.#place.id;
  }

  /** @internal */
  get at(): number {
    return this.#place.at;
  }

  set at(at: number) {
    this.#place.at = at;
  }

  /** x, weighted by time over the tick. */
  get meanX(): number {
    return floats[this.#place.at + AxisWord.meanX]!;
  }

  /** y, weighted by time over the tick. */
  get meanY(): number {
    return floats[this.#place.at + AxisWord.meanY]!;
  }

  /** x and y, in a new array. */
  get value(): [x: number, y: number] {
    return [this.x, this.y];
  }

  [Symbol.iterator](): Iterator<number> {
    return this.value.values();
  }
}
