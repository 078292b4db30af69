/** The `input-state` of `wit/types.wit`, in the shapes that jco gives a component's records. */

import type { Sampler } from './sampler.js';

/** 256 bits: key `c` is bit `c & 31` of word `c >> 5`. Mouse buttons stand at 248 and up. */
export type KeyWords = [number, number, number, number, number, number, number, number];

type Pair = [x: number, y: number];

/** `pointer-state`. */
export interface GuestPointer {
  css: Pair;
  size: Pair;
  bitmap: Pair;
  origin: Pair;
  motion: Pair;
  wheel: Pair;
  over: boolean;
  locked: boolean;
  lockLost: boolean;
}

/** `pad-state`. */
export interface GuestPad {
  index: number;
  buttons: Float32Array;
  axes: Float32Array;
  pressed: bigint;
  pushed: number;
  cancelled: boolean;
}

/** `input-state`. */
export interface GuestInput {
  start: bigint;
  end: bigint;
  keys: KeyWords;
  pressed: KeyWords;
  released: KeyWords;
  cancelled: KeyWords;
  pointer: GuestPointer;
  pads: GuestPad[];
  focused: boolean;
}

/** The sampler's last tick, to hand to a wasm guest. */
export function inputState<M>(sampler: Sampler<M>): GuestInput {
  const numbers = sampler.input.inputState() as number[];
  let at = 0;
  const next = (): number => numbers[at++]!;
  const take = (count: number): number[] => numbers.slice(at, (at += count));
  const flag = (): boolean => next() !== 0;
  const big = (): bigint => BigInt(next());
  const set = (): KeyWords => take(8) as KeyWords;
  const pair = (): Pair => take(2) as Pair;
  const levels = (): Float32Array => new Float32Array(take(next()));

  const state: GuestInput = {
    start: big(), end: big(), keys: set(), pressed: set(), released: set(), cancelled: set(),
    pointer: {
      css: pair(), size: pair(), bitmap: pair(), origin: pair(), motion: pair(), wheel: pair(),
      over: flag(), locked: flag(), lockLost: flag(),
    },
    pads: [],
    focused: flag(),
  };
  while (at < numbers.length) {
    state.pads.push({ index: next(), buttons: levels(), axes: levels(), pressed: big() | (big() << 32n), pushed: next(), cancelled: flag() });
  }
  return state;
}
