/** The keyboard, the mouse, the fingers and the pads as of the last tick, whatever the map. */

import * as core from './generated/core.js';
import { KeysWord, type Mouse, listFinger, viewMouse, viewPoint } from './generated/layout.js';
import type { Owner } from './handles.js';
import type { Point } from './providers/pointer.js';
import { words } from './wasm.js';

const POINTER_BLOCK = 248;
const indexes = new Map<string, number[]>();

/** Physical keys, by any name that a map may give one. Mouse buttons read the same way: `'LMB'`. */
export class KeyboardSnapshot {
  #isRead = false;

  /** @internal */
  constructor(
    /** @internal */
    readonly owner: Owner,
  ) {}

  /** Whether it is held at the tick's end. */
  down(key: string): boolean {
    return this.#has(KeysWord.held, key);
  }

  /** Whether it went down in this tick. */
  pressed(key: string): boolean {
    return this.#has(KeysWord.pressed, key);
  }

  /** Whether it came up, or was cancelled, in this tick. */
  released(key: string): boolean {
    return this.#has(KeysWord.released, key);
  }

  /** The codes of the held keys, in a new array. */
  held(): string[] {
    const codes: string[] = [];
    for (let index = 0; index < POINTER_BLOCK; index++) {
      if (this.#bit(KeysWord.held, index)) codes.push(core.key_name(index) as string);
    }
    return codes;
  }

  #has(set: number, key: string): boolean {
    let sides = indexes.get(key);
    if (!sides) indexes.set(key, (sides = core.key_indexes(String(key)) as number[]));
    return this.#bit(set, sides[0]!) || this.#bit(set, sides[sides.length - 1]!);
  }

  #bit(set: number, index: number): boolean {
    const { input } = this.owner;
    // Tapes hold unbound keys only for a game that reads them.
    if (!this.#isRead && index < POINTER_BLOCK && !input.disposed) {
      this.#isRead = true;
      core.note_keys_read(input.id);
    }
    return (words[input.keys + set + (index >> 5)]! & (1 << (index & 31))) !== 0;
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
  get x(): number { return this.#mouse().x; }
  get y(): number { return this.#mouse().y; }
  /** In CSS pixels from the target's top left corner. */
  get cssX(): number { return this.#mouse().cssX; }
  get cssY(): number { return this.#mouse().cssY; }
  /** In the viewport. */
  get clientX(): number { return this.#mouse().clientX; }
  get clientY(): number { return this.#mouse().clientY; }
  /** How far it moved in this tick. */
  get dx(): number { return this.#mouse().dx; }
  get dy(): number { return this.#mouse().dy; }
  /** How many notches the wheel turned in this tick. */
  get wheelX(): number { return this.#mouse().wheelX; }
  get wheelY(): number { return this.#mouse().wheelY; }
  /** Whether it is over the target. */
  get over(): boolean { return this.#mouse().over; }
  /** Whether it is locked. */
  get locked(): boolean { return this.#mouse().locked; }
  /** Whether a lock ended in this tick. */
  get lockLost(): boolean { return this.#mouse().lockLost; }
  /** Whether that button is held. */
  get left(): boolean { return this.keys.down('LMB'); }
  get middle(): boolean { return this.keys.down('MMB'); }
  get right(): boolean { return this.keys.down('RMB'); }

  /** Where it is in the world that `camera` shows. Give `out` to spare an allocation. */
  world({ x, y, angle = 0, zoom = 1 }: Camera, out: Point = { x: 0, y: 0 }): Point {
    const point = viewPoint(core.mouse_in_world(this.keys.owner.input.id, x, y, angle, zoom));
    out.x = point.x;
    out.y = point.y;
    return out;
  }

  #mouse(): Mouse {
    return viewMouse(core.mouse(this.keys.owner.input.id));
  }
}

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

export const fingers = ({ input }: Owner): Finger[] => listFinger(core.fingers(input.id));

/** A pad's levels before any dead zone, y down. One of unknown layout has only the raw ones. */
export interface PadSnapshot {
  index: number;
  /** By the W3C standard gamepad's indexes. */
  buttons: number[];
  axes: number[];
  rawButtons: number[];
  rawAxes: number[];
}

export const pads = ({ input }: Owner): PadSnapshot[] => core.pads(input.id) as PadSnapshot[];
