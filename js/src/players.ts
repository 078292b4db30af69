/** Couch play: a sampler for each seat, behind a router that gives each device to its player. */

import type { Persisted } from './bindings.js';
import * as core from './generated/core.js';
import { listNotice } from './generated/layout.js';
import type { Input } from './input.js';
import type { ActionMap, AnyMap, ContextName } from './map.js';
import { check, eventTarget, flag, listOf, provider, shape, text, whole } from './options.js';
import type { RebindsStorage } from './persist.js';
import { Disposable } from './owned.js';
import { defaultProviders, lockOf } from './providers/defaults.js';
import { GamepadProvider } from './providers/gamepad.js';
import { Sampler } from './sampler.js';
import { type PlayOptions, type RecordOptions, type Tape, type TapeSource, openTape, playOn } from './tape.js';
import { type UiDevices, kindOf } from './sharing.js';
import { FixedStep, type Turn } from './steps.js';
import { type AnyProvider, type Inlet, connect, disposeOf, inletOf } from './wiring.js';

/** The core's numbers for these are their places. */
const STATUSES = ['free', 'playing', 'dropped'] as const;
const NOTICES = ['joined', 'dropped', 'returned'] as const;
const devices = (): DeviceName[] => Array.from({ length: 32 }, (_, at) =>
  (['keyboard', 'mouse', 'touch'] as const)[at] ?? (at < 16 ? (`custom${at - 3}` as const) : (`pad${at - 16}` as const)));

/** A pad goes by the browser's index. The provider at place n of `providers` is `custom${n + 1}`. */
export type DeviceName = 'keyboard' | 'mouse' | 'touch' | `pad${number}` | `custom${number}`;
/** A player whose pad has `dropped` out keeps the seat. */
export type SeatStatus = (typeof STATUSES)[number];

/** A change of a seat, in one tick. */
export interface Notice {
  player: number;
  kind: (typeof NOTICES)[number];
  device: DeviceName;
}

export interface PlayersOptions {
  /** How many seats there are, from 1 to 16: 4 by default. */
  seats?: number;
  /** Gives pad n to player n, whenever it is connected, in place of pressing to join. */
  padPerSeat?: boolean;
  /** The game's surface, most often a canvas. Left out, it is the whole window. */
  target?: EventTarget;
  /** What to listen to: by default the keyboard, the pointer and the pads. */
  providers?: readonly AnyProvider[];
}

/** A fixed-step clock for every seat, like a sampler's. */
export type PlayersClock = FixedStep;

const NONE: readonly Notice[] = [];

/** Several players on one map. */
export class Players<M = AnyMap> {
  /** Each seat's input, free or not, with contexts, bindings, prompts and rumble of its own. */
  readonly seats: readonly Sampler<M>[];
  /** Who joined, dropped out or returned in this tick. */
  notices = NONE;
  readonly #couch: Disposable;
  readonly #providers: readonly AnyProvider[];
  readonly #gamepads: GamepadProvider[];
  readonly #disconnect: () => void;
  readonly #turn: Turn = {};
  #joining: boolean;

  /** @internal */
  constructor(map: M, options: PlayersOptions) {
    check('createPlayers', options, shape({ seats: whole(1, 16), padPerSeat: flag, target: eventTarget, providers: listOf(provider) }));
    const { seats = 4, padPerSeat = false } = options;
    this.seats = Array.from({ length: seats }, () => new Sampler(map, { providers: [] }));
    const providers = options.providers ?? defaultProviders(options);
    const lock = lockOf(options, providers);
    this.#providers = lock ? [...providers, lock] : [...providers];
    this.#gamepads = this.#providers.filter((each) => each instanceof GamepadProvider);
    for (const [at, seat] of this.seats.entries()) {
      seat.hasPad = (index) => this.devices(at).includes(`pad${index}`);
      seat.target = options.target;
      seat.lock = lock;
      seat.motors = this.#gamepads;
    }
    this.#couch = new Disposable(core.new_couch(Uint32Array.from(this.seats, (seat) => seat.input.id), padPerSeat));
    this.#joining = !padPerSeat;
    this.dispose = this.dispose.bind(this);
    this.#disconnect = connect(this, couchInlet(this.#couch, this.seats[0]!.input), this.#providers, false);
  }

  /** Runs a tick for every seat. */
  tick(now: number = performance.now()): void {
    this.#poll(now);
    for (let at = 0; at < this.seats.length; at++) this.seats[at]!.tick(now);
    this.#takeNotice(true);
  }

  /**
   * A clock of `hz` fixed steps a second, in place of `tick`. Notices come with the frame. The seats
   * share it, so if one is paused or slowed, all are.
   */
  fixedStep(hz = 60): PlayersClock {
    const poll = (now: number): void => {
      this.#poll(now);
      for (const seat of this.seats) seat.poll(now);
    };
    const step = (clock: number, now: number): boolean => {
      const stepped = core.couch_step(clock, this.#couch.id, now);
      this.#follow();
      this.#takeNotice(false);
      return stepped;
    };
    return new FixedStep({ poll, step, turn: this.#turn }, hz);
  }

  /** Who is in a seat, as of the last tick. */
  status(player: number): SeatStatus {
    return STATUSES[core.couch_status(this.#couch.id, this.#seat(player))]!;
  }

  /** Whether a press on a device that nobody has takes a free seat. A dropped player can return either way. */
  get joining(): boolean {
    return this.#joining;
  }

  set joining(open: boolean) {
    check('joining', open, flag);
    core.couch_set_joining(this.#couch.id, (this.#joining = open));
  }

  /** The devices that a player has. */
  devices(player: number): DeviceName[] {
    const owned = core.couch_devices(this.#couch.id, this.#seat(player));
    return devices().filter((_, at) => (owned >>> at) & 1);
  }

  /** Gives a player a device. Players share a keyboard; any other is taken from whoever had it. */
  assign(player: number, device: DeviceName): void {
    core.couch_assign(this.#couch.id, this.#seat(player), indexOf(device), true);
  }

  /** Takes a device from a player, which cancels what it held for them. */
  unassign(player: number, device: DeviceName): void {
    core.couch_assign(this.#couch.id, this.#seat(player), indexOf(device), false);
  }

  /** Frees a seat and its devices. Its rebinds and contexts stay. */
  leave(player: number): void {
    core.couch_leave(this.#couch.id, this.#seat(player));
  }

  /** Switches a context for every seat. */
  setContext(name: ContextName<M>, active = true): void {
    for (const seat of this.seats) seat.setContext(name, active);
  }

  /** Pauses every seat's fixed steps, like a sampler's `paused`. */
  get paused(): boolean {
    return this.seats[0]!.paused;
  }

  set paused(paused: boolean) {
    for (const seat of this.seats) seat.paused = paused;
  }

  /** Scales the time of every seat's fixed steps, like a sampler's `timeScale`. */
  get timeScale(): number {
    return this.seats[0]!.timeScale;
  }

  set timeScale(scale: number) {
    for (const seat of this.seats) seat.timeScale = scale;
  }

  /** A sampler's `setUiHas`, for every seat. */
  setUiHas(devices: UiDevices, has = true): void {
    for (const seat of this.seats) seat.setUiHas(devices, has);
  }

  /** A sampler's `takeBack`, for all seats as one. */
  takeBack(devices: UiDevices): void {
    core.couch_take_back(this.#couch.id, kindOf('takeBack', devices));
    this.#follow();
  }

  /** Swaps in new defaults for every seat. Each keeps its rebinds. */
  setMap(map: M | ActionMap | string): void {
    for (const seat of this.seats) seat.setMap(map);
  }

  /** Adds a plugin's map for every seat, like a sampler's `addPlugin`. */
  addPlugin(name: string, map: ActionMap | string): void {
    for (const seat of this.seats) seat.addPlugin(name, map);
  }

  /** Loads and saves each seat's rebinds, like `bindings.persist`. The first seat's key is `${key}.player1`. */
  persist(key: string, storage?: RebindsStorage): Persisted[] {
    check('persist: key', key, text);
    return this.seats.map((seat, at) => seat.bindings.persist(`${key}.player${at + 1}`, storage));
  }

  /** Records every seat, like a sampler's `record`. */
  record(options?: RecordOptions): void {
    for (const seat of this.seats) seat.record(options);
  }

  /** Whether a recording is under way. */
  get recording(): boolean {
    return this.seats.every((seat) => seat.recording);
  }

  /** Notes on the tape what else a replay needs, such as the game's build or its random seed. */
  labelRecording(name: string, value: string): void {
    for (const seat of this.seats) seat.labelRecording(name, value);
  }

  /** What every seat has recorded so far, as one tape. */
  tape(): Tape {
    return openTape(core.join_tapes(this.seats.map((seat) => seat.tape().bytes)));
  }

  /** Ends the recording, and returns its tape. */
  stopRecording(): Tape {
    return openTape(core.join_tapes(this.seats.map((seat) => seat.stopRecording().bytes)));
  }

  /** Plays a tape that has as many seats. Each seat tells its `position` and `divergence`. */
  play(tape: TapeSource, options: PlayOptions = {}): void {
    const { bytes, players } = openTape(tape);
    if (players !== this.seats.length) throw new Error(`play: the game has ${this.seats.length} seats, and the tape ${players}`);
    this.#onTapes((seat, at) => {
      playOn(seat.input.id, bytes, at, options);
      seat.follow();
    });
  }

  /** Whether the tape has ticks left to play. */
  get playing(): boolean {
    return this.seats.some((seat) => seat.playing);
  }

  /** Goes to where `position` ticks of the last tape have been played. */
  seek(position: number): void {
    this.#onTapes((seat) => seat.seek(position));
  }

  /** Goes back to live input. */
  stopPlaying(): void {
    this.#onTapes((seat) => seat.stopPlaying());
  }

  #onTapes(work: (seat: Sampler<M>, at: number) => void): void {
    this.seats.forEach(work);
    core.couch_follow_tapes(this.#couch.id);
  }

  /** Leaves the providers, and disposes of them. What was held is cancelled. */
  dispose(): void {
    this.#disconnect();
    this.#gamepads.length = 0;
    disposeOf([...this.#providers, ...this.seats, this.#couch]);
  }

  #seat(player: number): number {
    check('player', player, whole(0, this.seats.length - 1));
    return player;
  }

  #poll(now: number): void {
    for (let at = 0; at < this.#gamepads.length; at++) this.#gamepads[at]!.pollUnlessIdle(now);
  }

  #follow(): void {
    for (let at = 0; at < this.seats.length; at++) this.seats[at]!.follow();
  }

  #takeNotice(seatBySeat: boolean): void {
    const notices = listNotice(core.couch_notices(this.#couch.id, seatBySeat));
    this.notices = notices.length === 0 ? NONE : notices.map(({ player, kind, device }) => ({ player, kind: NOTICES[kind]!, device: devices()[device]! }));
  }
}

const couchInlet = (couch: Disposable, anySeat: Input): Inlet => ({
  port: () => core.couch_port(couch.id),
  control: inletOf(anySeat).control,
  send: (provider, control, change, level, time) => core.couch_send(couch.id, provider, control, change, level, time),
  cancel: (provider) => core.couch_cancel_provider(couch.id, provider),
});

function indexOf(device: DeviceName): number {
  const at = devices().indexOf(device);
  if (at < 0) throw new Error(core.unknown('device', String(device), devices()));
  return at;
}

/** Starts to listen, and returns seats that players take by pressing a button. */
export function createPlayers<const M extends ActionMap | string>(map: M, options: PlayersOptions = {}): Players<M> {
  return new Players(map, options);
}
