import * as core from '../generated/core.js';
import { AxisWord, listPlace } from '../generated/layout.js';
import { guarded } from '../handlers.js';
import { Input } from '../input.js';
import { callback, check, eventTarget, listOf, number, shape, text } from '../options.js';
import type { Owned } from '../owned.js';
import { floats } from '../wasm.js';
import type { Point } from './pointer.js';
import { BuiltInProvider } from './provider.js';

/** The codes that a `GamepadProvider` emits for a pad of the standard layout. */
export const Pad = {
  A: 'Gamepad.A',
  B: 'Gamepad.B',
  X: 'Gamepad.X',
  Y: 'Gamepad.Y',
  LB: 'Gamepad.LB',
  RB: 'Gamepad.RB',
  LT: 'Gamepad.LT',
  RT: 'Gamepad.RT',
  Back: 'Gamepad.Back',
  Start: 'Gamepad.Start',
  LS: 'Gamepad.LS',
  RS: 'Gamepad.RS',
  DpadUp: 'Gamepad.DpadUp',
  DpadDown: 'Gamepad.DpadDown',
  DpadLeft: 'Gamepad.DpadLeft',
  DpadRight: 'Gamepad.DpadRight',
  Home: 'Gamepad.Home',
} as const;
export type PadCode = (typeof Pad)[keyof typeof Pad];

/** The same codes under longer names, with each direction of the sticks. `LeftStick` is that stick pressed in. */
export const Gamepad = {
  A: Pad.A,
  B: Pad.B,
  X: Pad.X,
  Y: Pad.Y,
  LeftBumper: Pad.LB,
  RightBumper: Pad.RB,
  LeftTrigger: Pad.LT,
  RightTrigger: Pad.RT,
  Back: Pad.Back,
  Start: Pad.Start,
  LeftStick: Pad.LS,
  RightStick: Pad.RS,
  DpadUp: Pad.DpadUp,
  DpadDown: Pad.DpadDown,
  DpadLeft: Pad.DpadLeft,
  DpadRight: Pad.DpadRight,
  Guide: Pad.Home,
  LeftStickUp: 'Gamepad.LeftStickUp',
  LeftStickDown: 'Gamepad.LeftStickDown',
  LeftStickLeft: 'Gamepad.LeftStickLeft',
  LeftStickRight: 'Gamepad.LeftStickRight',
  RightStickUp: 'Gamepad.RightStickUp',
  RightStickDown: 'Gamepad.RightStickDown',
  RightStickLeft: 'Gamepad.RightStickLeft',
  RightStickRight: 'Gamepad.RightStickRight',
} as const;
export type GamepadCode = (typeof Gamepad)[keyof typeof Gamepad];

/** As much of a browser's `Gamepad` as a stand-in needs. */
export interface GamepadSnapshot {
  readonly axes: readonly number[];
  readonly buttons: readonly { readonly pressed: boolean; readonly value: number }[];
  readonly connected: boolean;
}
export type GamepadSource = () => readonly (GamepadSnapshot | null)[];

/** How it is known which of a pad's buttons is which. Offer a calibration for one that is `guessed`. */
export type PadLayout = 'calibrated' | 'standard' | 'mapped' | 'known' | 'guessed';

export interface ConnectedPad {
  /** The browser's `index` and `id`. */
  readonly index: number;
  readonly id: string;
  /** The `id` without its USB numbers, to show to the player. */
  readonly name: string;
  readonly layout: PadLayout;
}

/** The analog parts of all pads, merged: the largest deflection wins. It changes in `poll`. */
export interface GamepadState {
  /** Whether there is any pad. */
  readonly connected: boolean;
  /** From -1 to 1 past the dead zone, y down. */
  readonly leftStick: Readonly<Point>;
  readonly rightStick: Readonly<Point>;
  /** From 0 to 1. */
  readonly leftTrigger: number;
  readonly rightTrigger: number;
}

export interface GamepadProviderOptions {
  /** The dead zone of the sticks in `state`: 0.25 by default. */
  deadzone?: number;
  /** Stands in for `navigator.getGamepads`. */
  getGamepads?: () => ArrayLike<unknown>;
  /** Another name for `getGamepads`. */
  source?: GamepadSource;
  /** With this, a button is down while the browser calls it pressed or its value has reached this. */
  buttonThreshold?: number;
  /** Mappings in SDL's text format, for pads that the browser does not know. */
  mappings?: string;
  /** Where blur and disconnection are heard: the window by default. */
  windowTarget?: EventTarget;
  /** The raw axes that are triggers and rest at -1. By default they are found by how they rest and move. */
  rawTriggers?: readonly number[];
  /** Hears, once, that pads cannot be read here; and of each wrong line in `mappings`, which otherwise goes to the console. */
  onError?: (error: unknown) => void;
}

/** Every pad, merged. Browsers have no events for pads: call `poll` once a frame. A sampler does. */
export class GamepadProvider extends BuiltInProvider {
  readonly #options: GamepadProviderOptions;
  /** @internal */
  readonly presence: Presence;
  #analog: Analog | undefined;
  /** @internal By pad: the calibration under way, which follows each poll. */
  readonly calibrations = new Map<number, { update(): void; cancel(): void }>();

  constructor(options: GamepadProviderOptions = {}) {
    check('GamepadProvider', options, shape({
      deadzone: (value) => number(value) ?? ((value as number) >= 0 && (value as number) < 1 ? undefined : 'expected 0 to below 1'),
      getGamepads: callback,
      source: callback,
      buttonThreshold: (value) => number(value) ?? ((value as number) >= 0 && (value as number) <= 1 ? undefined : 'expected 0 to 1'),
      mappings: text,
      windowTarget: eventTarget,
      rawTriggers: listOf(number),
      onError: callback,
    }));
    const { windowTarget, source, getGamepads = source, rawTriggers, buttonThreshold, mappings, onError = console.warn } = options;
    const presence = { found: false, unread: true };
    super(core.new_gamepads(windowTarget, getGamepads && { getGamepads }, rawTriggers && [...rawTriggers], buttonThreshold, reporter(options), waker(presence)));
    this.#options = options;
    this.presence = presence;
    if (mappings) for (const error of this.setMappings(mappings)) guarded(() => onError(new Error(`GamepadProvider: mappings: ${error}`)));
  }

  /** Supplies mappings in SDL's text format, in place of any before. Returns an error for each wrong line; the others apply. */
  setMappings(mappings: string): string[] {
    check('setMappings', mappings, text);
    return core.set_pad_mappings(this.source.id, mappings) as string[];
  }

  /** Reads every pad, and emits what has changed. */
  poll(now?: number): void {
    this.presence.unread = false;
    this.presence.found = core.poll_gamepads(this.source.id, Number.isFinite(now) ? now! : performance.now());
    this.#update();
  }

  get state(): GamepadState {
    return (this.#analog ??= new Analog(this, this.#options.deadzone)).state;
  }

  /** The pads that the last poll found. One that is not `standard` emits `Gamepad.RawButton0` and so on too. */
  get pads(): { index: number; id: string; standard: boolean }[] {
    return this.connectedPads().map(({ index, id, layout }) => ({ index, id, standard: layout === 'standard' }));
  }

  /** The same pads, with their names and layouts. */
  connectedPads(): ConnectedPad[] {
    return core.connected_gamepads(this.source.id) as ConnectedPad[];
  }

  override dispose(): void {
    super.dispose();
    this.presence.found = false;
    this.#update();
  }

  #update(): void {
    this.#analog?.update();
    if (this.calibrations.size > 0) for (const calibration of this.calibrations.values()) calibration.update();
  }

  /** @internal A browser announces its pads, so it need not be asked; a stand-in for it does not. */
  pollUnlessIdle(now: number): void {
    const browser = this.#navigator;
    const standIn = this.#options.getGamepads ?? this.#options.source ?? (browser && browser.getGamepads !== this.#native);
    if (standIn || this.calibrations.size > 0 || this.presence.found || this.presence.unread) this.poll(now);
  }

  readonly #navigator = (globalThis as { navigator?: { getGamepads?: unknown } }).navigator;
  readonly #native = String(this.#navigator?.getGamepads).includes('[native code]') ? this.#navigator?.getGamepads : undefined;
}

/** @internal Whether the last poll found a pad, and whether the browser has announced one since. */
interface Presence {
  found: boolean;
  unread: boolean;
}

// These are made apart from the provider, so that the functions which the core holds do not hold that.
const waker = (presence: Presence) => (): void => void (presence.unread = true);
const reporter = ({ onError }: GamepadProviderOptions) => (error: unknown): void => guarded(() => onError?.(error));

/** `state`, worked out by a map of its own, so that dead zones and merging are those of any action. */
class Analog {
  readonly state = { connected: false, leftStick: { x: 0, y: 0 }, rightStick: { x: 0, y: 0 }, leftTrigger: 0, rightTrigger: 0 };
  readonly #provider: GamepadProvider;
  readonly #addresses: number[];
  /** Kept so that they are not collected. */
  readonly kept: [Input, Owned];

  constructor(provider: GamepadProvider, deadzone: number | undefined) {
    const stick = (bind: string) => ({ bind, deadzone, invert: 'y' });
    const actions = { left: stick('Pad.LeftStick'), right: stick('Pad.RightStick'), lt: { axis: 'Pad.LT' }, rt: { axis: 'Pad.RT' } };
    const input = new Input({ actions }, core.Dialect.Full, Function.prototype);
    this.kept = [input, provider.link(core.input_port(input.id), false)];
    this.#provider = provider;
    core.follow(input.id);
    this.#addresses = listPlace(core.places(input.id)).map(({ at }) => at);
    this.update();
  }

  update(): void {
    const { state } = this;
    state.connected = this.#provider.presence.found;
    state.leftStick.x = this.#read(0, AxisWord.x);
    state.leftStick.y = this.#read(0, AxisWord.y);
    state.rightStick.x = this.#read(1, AxisWord.x);
    state.rightStick.y = this.#read(1, AxisWord.y);
    state.leftTrigger = this.#read(2, AxisWord.x);
    state.rightTrigger = this.#read(3, AxisWord.x);
  }

  /** Adding 0 turns -0 into 0. */
  #read(action: number, offset: number): number {
    return floats[this.#addresses[action]! + offset]! + 0;
  }
}
