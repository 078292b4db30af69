/** The keyboard, the mouse, the fingers and the pads as of the last tick, whatever the map. */

import type { Owner } from './handles.js';
import type { Point } from './providers/pointer.js';
import { core, word } from './wasm.js';

const [HELD, PRESSED, RELEASED] = [0, 8, 16];
const POINTER_BLOCK = 248;
const indexes = new Map<string, number[]>();

/** Physical keys, by any name that a map may give one. Mouse buttons read the same way: `'LMB'`. */
export class KeyboardSnapshot {
  readonly #at: number;

  /** @internal */
  constructor(
    /** @internal */
    readonly owner: Owner,
  ) {
    this.#at = owner.input.keys();
  }

  /** Whether it is held at the tick's end. */
  down(key: string): boolean {
    return this.#has(HELD, key);
  }

  /** Whether it went down in this tick. */
  pressed(key: string): boolean {
    return this.#has(PRESSED, key);
  }

  /** Whether it came up, or was cancelled, in this tick. */
  released(key: string): boolean {
    return this.#has(RELEASED, key);
  }

  /** The codes of the held keys, in a new array. */
  held(): string[] {
    const codes: string[] = [];
    for (let index = 0; index < POINTER_BLOCK; index++) {
      if (this.#bit(HELD, index)) codes.push(core().keyName(index) as string);
    }
    return codes;
  }

  #has(set: number, key: string): boolean {
    let sides = indexes.get(key);
    if (!sides) indexes.set(key, (sides = core().keyIndexes(String(key)) as number[]));
    return this.#bit(set, sides[0]!) || this.#bit(set, sides[sides.length - 1]!);
  }

  #bit(set: number, index: number): boolean {
    return (word(this.#at + set + (index >> 5)) & (1 << (index & 31))) !== 0;
  }
}

/** The point of the world at the middle of the surface, its turn in radians and its CSS pixels a unit. */
export interface Camera {
  x: number;
  y: number;
  angle?: number;
  zoom?: number;
}

/** The mouse or pen, in screen space: y grows down. */
export class MouseSnapshot {
  /** @internal */
  constructor(
    /** @internal */
    private readonly keys: KeyboardSnapshot,
  ) {}

  /** In the pixels of the canvas's bitmap, which are those that a game draws in. */
  get x(): number { return this.#field(0); }
  get y(): number { return this.#field(1); }
  /** In CSS pixels from the target's top left corner. */
  get cssX(): number { return this.#field(2); }
  get cssY(): number { return this.#field(3); }
  /** In the viewport. */
  get clientX(): number { return this.#field(4); }
  get clientY(): number { return this.#field(5); }
  /** How far it moved in this tick. */
  get dx(): number { return this.#field(6); }
  get dy(): number { return this.#field(7); }
  /** How many notches the wheel turned in this tick. */
  get wheelX(): number { return this.#field(8); }
  get wheelY(): number { return this.#field(9); }
  /** Whether it is over the target. */
  get over(): boolean { return this.#field(10) !== 0; }
  /** Whether it is locked. */
  get locked(): boolean { return this.#field(11) !== 0; }
  /** Whether a lock ended in this tick. */
  get lockLost(): boolean { return this.#field(12) !== 0; }
  /** Whether that button is held. */
  get left(): boolean { return this.keys.down('LMB'); }
  get middle(): boolean { return this.keys.down('MMB'); }
  get right(): boolean { return this.keys.down('RMB'); }

  /** Where it is in the world that `camera` shows. Give `out` to spare an allocation. */
  world({ x, y, angle = 0, zoom = 1 }: Camera, out: Point = { x: 0, y: 0 }): Point {
    out.x = this.keys.owner.input.world(x, y, angle, zoom, 0);
    out.y = this.keys.owner.input.world(x, y, angle, zoom, 1);
    return out;
  }

  #field(field: number): number {
    return this.keys.owner.input.field(field);
  }
}

/** The fields that follow the mouse's. */
export const [FOCUSED, SECONDS] = [13, 14];

/** A finger on the target, in CSS pixels from its top left corner. */
export interface Finger {
  id: number;
  x: number;
  y: number;
  startX: number;
  startY: number;
  /** Whether it is on the screen at the tick's end. */
  down: boolean;
  /** Whether it landed in this tick. */
  pressed: boolean;
  /** Whether it lifted, or was cancelled, in this tick. */
  released: boolean;
  /** Whether the platform or a blur took it away, so that it is no tap. */
  cancelled: boolean;
}

export function fingers({ input }: Owner): Finger[] {
  const rows = input.fingers() as [number, number, number, number, number, boolean, boolean, boolean, boolean][];
  return rows.map(([id, x, y, startX, startY, down, pressed, released, cancelled]) => ({ id, x, y, startX, startY, down, pressed, released, cancelled }));
}

/** A pad's levels before any dead zone, y down. One of unknown layout has only the raw ones. */
export interface PadSnapshot {
  index: number;
  /** By the W3C standard gamepad's indexes. */
  buttons: number[];
  axes: number[];
  rawButtons: number[];
  rawAxes: number[];
}

export function pads({ input }: Owner): PadSnapshot[] {
  return (input.pads() as [number, number[]][]).map(([index, levels]) => ({
    index,
    buttons: levels.slice(0, 32),
    rawButtons: levels.slice(32, 64),
    axes: levels.slice(64, 68),
    rawAxes: levels.slice(68),
  }));
}
