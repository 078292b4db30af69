/**
 * `keytick/rollback`: the whole package, and a tick's actions as a few bytes for rollback netcode.
 * It is built on a larger core of its own, so that other games do not download that.
 */

import * as core from './generated/core.js';
import { Input } from './input.js';
import type { ActionMap, ActionName, AnyMap, ContextName } from './map.js';
import { type Rule, anyNumber, check, listOf, number, object, positive, shape, text, whole } from './options.js';
import { Owned } from './owned.js';
import { type ActionInput, TickReader, withoutDevices } from './reader.js';
import { bytes as memory } from './wasm.js';

export * from './index.js';

/** How many frames back an unpacker can be restored. */
const HISTORY = 128;

const ownInput: Rule = (value) => (value instanceof TickReader ? undefined : "expected a sampler made by createSampler of 'keytick/rollback', or a bot");
const u32 = whole(0, 2 ** 32 - 1);
const byAction = (rule: Rule): Rule => (value) =>
  object(value) ?? shape(Object.fromEntries(Object.keys(value as object).map((name) => [name, rule])), ...Object.keys(value as object))(value);

type AxisName<M> = ActionName<M, 'axis' | 'axis2'>;

export interface LayoutOptions<M = AnyMap> {
  /** The simulation's ticks a second: 60 by default. */
  hz?: number;
  /** The actions to pack: by default all. */
  actions?: readonly ActionName<M>[];
  /** Packs these axes as multiples of `step` from `min` to `max`, whatever their bindings are. This is for values of the game's own. */
  ranges?: { readonly [Name in AxisName<M>]?: { min: number; max: number; step: number } };
  /** How many times what the map gives a player's sensitivity may make an axis: by default 4 for sticks alone, and 1 if keys drive it too. */
  maxSensitivity?: { readonly [Name in AxisName<M>]?: number };
}

/** How a map's actions are packed. All peers must make it from the same map and options. */
export interface Layout<M = AnyMap> {
  /** The length of a packed value. */
  readonly bytes: number;
  /** A number for peers to compare before they play. If theirs differ, they would read the same bytes differently. */
  readonly hash: number;
  /** A packer for one local player. */
  packer(): Packer<M>;
  /** One player's input as the simulation sees it. */
  unpacker(): Unpacker<M>;
}

/** Packs one local player's ticks. It is never rolled back. */
export interface Packer<M = AnyMap> {
  /** Packs the last tick of a sampler or a bot into a new array. Call it once for each tick. */
  pack<Own>(input: ActionInput<Own>): Uint8Array;
  /** Packs `value` for an axis action from now on, in place of what the input reads. */
  setAxis(name: ActionName<M, 'axis'>, value: number): void;
  /** The same for an axis2 action, such as an aim in the game's world. */
  setAxis2(name: ActionName<M, 'axis2'>, x: number, y: number): void;
}

/** Reads packed values as actions, and runs their buffers and combos. It is game state. */
export interface Unpacker<M = AnyMap> extends ActionInput<M> {
  /** Runs one tick. No value, or one of zeros, is a player who is not there. It throws for what is not `layout.bytes` bytes. */
  tick(packed?: ArrayBuffer | ArrayBufferView | ArrayLike<number> | null): void;
  /** What was wrong with the last tick's bytes, if no honest peer could have sent them. They were clamped to what the map allows. */
  readonly impossible: string | undefined;
  /** Saves the state under a frame's number. The last 128 frames are kept. */
  save(frame: number): void;
  /** Goes back to a state that was saved. */
  restore(frame: number): void;
  /** Drops buffered presses and the steps of combos under way. */
  forget(): void;
  /** Switches a context for the combos in it. At first the contexts that have combos are on. */
  setContext(name: ContextName<M>, active?: boolean): void;
  /** Frees it and its saved states at once, as a server does when a player leaves. */
  dispose(): void;
}

const isByte = (value: unknown): boolean => ((value as number) & 255) === value;

function bytesIn(packed: unknown, length: number): ArrayLike<number> | undefined {
  if (packed instanceof Uint8Array) return packed;
  if (ArrayBuffer.isView(packed)) return new Uint8Array(packed.buffer, packed.byteOffset, packed.byteLength);
  // `instanceof` would miss a buffer from another frame.
  if (Object.prototype.toString.call(packed) === '[object ArrayBuffer]') return new Uint8Array(packed as ArrayBuffer);
  const list = packed as ArrayLike<number>;
  return list.length === length && Array.from(list).every(isByte) ? list : undefined;
}

class PackedReader<M> extends TickReader<M> implements Unpacker<M> {
  readonly #length: number;
  readonly #saves = new Owned(core.new_saves());
  /** The frame that each slot of the saves holds. */
  readonly #frames: number[] = [];

  static {
    withoutDevices(this.prototype, 'an unpacker', 'setMap', 'addPlugin');
  }

  constructor(layout: Owned) {
    super(new Input(core.new_unpacker(layout.id)));
    this.#length = core.layout_bytes(layout.id);
  }

  tick(packed?: unknown): void {
    const bytes = packed == null ? [] : bytesIn(packed, this.#length);
    if (!bytes || (packed != null && bytes.length !== this.#length)) throw new Error(`tick: expected an array of ${this.#length} bytes`);
    memory.set(bytes, core.packed_at());
    core.unpack(this.input.id, bytes.length);
  }

  get impossible(): string | undefined {
    return core.impossible(this.input.id);
  }

  save(frame: number): void {
    check('save', frame, u32);
    this.#copy(frame, false);
    this.#frames[frame % HISTORY] = frame;
  }

  restore(frame: number): void {
    check('restore', frame, number);
    if (this.#frames[frame % HISTORY] !== frame) throw new Error(`restore: frame ${frame} is not among the last ${HISTORY} saved`);
    this.#copy(frame, true);
    this.follow();
  }

  forget(): void {
    core.forget_combos(this.input.id);
  }

  override dispose(): void {
    this.#saves.free();
    super.dispose();
  }

  #copy(frame: number, restore: boolean): void {
    if (!this.#saves.id) throw new Error('this unpacker is used after dispose()');
    core.copy_unpacker(this.#saves.id, this.input.id, frame % HISTORY, restore);
  }
}

function createPacker<M>(layout: Owned, length: number): Packer<M> {
  const packer = new Owned(core.new_packer(layout.id));
  return {
    pack(input): Uint8Array {
      check('pack', input, ownInput);
      core.pack(packer.id, (input as unknown as TickReader<unknown>).input.id);
      const at = core.packed_at();
      return memory.slice(at, at + length);
    },
    setAxis(name, value): void {
      check('setAxis', value, anyNumber);
      core.packer_set_axis(packer.id, String(name), value);
    },
    setAxis2(name, x, y): void {
      check('setAxis2: x', x, anyNumber);
      check('setAxis2: y', y, anyNumber);
      core.packer_set_axis(packer.id, String(name), x, y);
    },
  };
}

/** Lays out the actions of `map`, which is the one that the game ships with. */
export function createLayout<const M extends ActionMap | string>(map: M, options: LayoutOptions<M> = {}): Layout<M> {
  const range = shape({ min: number, max: number, step: positive }, 'min', 'max', 'step');
  check('createLayout', options, shape({ hz: u32, actions: listOf(text), ranges: byAction(range), maxSensitivity: byAction(number) }));
  const { hz = 60, actions, ranges = {}, maxSensitivity = {} } = options as LayoutOptions;
  const limits = [...Object.values(ranges).flatMap((it) => [it!.min, it!.max, it!.step]), ...Object.values(maxSensitivity).flatMap((most) => [most!, 0, 0])];
  const limited = [...Object.keys(ranges), ...Object.keys(maxSensitivity)];
  const layout = new Owned(core.new_layout(map, hz, actions as string[] | undefined, limited, Float64Array.from(limits)));
  const bytes = core.layout_bytes(layout.id);
  return { bytes, hash: core.layout_hash(layout.id), packer: () => createPacker(layout, bytes), unpacker: () => new PackedReader(layout) };
}
