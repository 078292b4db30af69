/** Plays a sampler by the names that maps use, on a clock of its own, for a game's tests. */

import { VirtualControl } from './control.js';
import * as core from './generated/core.js';
import { viewTick } from './generated/layout.js';
import type { Axis2Handle, AxisHandle, ButtonHandle } from './handles.js';
import type { ActionMap, ActionName, AnyMap, ContextName } from './map.js';
import { type Rule, check, listOf, notAnInput, number, oneOf } from './options.js';
import { Sampler } from './sampler.js';

/** The length of a tick in milliseconds: a sixtieth of a second, in whole microseconds. */
const TICK = 16.667;
/** In the order of the core's `Happening`. */
const PHASES = ['start', 'move', 'end', 'cancel'] as const;

const seconds: Rule = (value) => (Number.isFinite(value) && (value as number) >= 0 ? undefined : 'expected 0 or more seconds');
const pad: Rule = (value) => (((value as number) & 15) === value ? undefined : 'expected a pad from 0 to 15');
const character: Rule = (value) => (typeof value === 'string' && [...value].length === 1 ? undefined : 'expected one character');

/** Each method that acts returns the driver, so calls chain. An unknown name throws, with the nearest match. */
export class Driver<M = AnyMap> {
  /** The sampler, to hand to the game's code. */
  readonly input: Sampler<M>;
  #now: number;
  #pad = 0;
  readonly #controls = new Map<string, VirtualControl>();

  /** @internal */
  constructor(input: Sampler<M>) {
    this.input = input;
    this.#now = viewTick(core.shown_tick(input.input.id)).end;
  }

  /** The time that the next event gets, in milliseconds. It starts at that of the sampler's last tick, or at 0. */
  get now(): number {
    return this.#now;
  }

  /** Lets time pass, with no tick. */
  wait(length: number): this {
    check('wait', length, seconds);
    this.#now += 1000 * length;
    return this;
  }

  /** Lets a sixtieth of a second pass, and runs a tick. */
  tick(): this {
    this.input.tick((this.#now += TICK));
    return this;
  }

  /** Sends what follows from this pad, and not from pad 0. */
  onPad(index: number): this {
    check('onPad', index, pad);
    this.#pad = index;
    this.#controls.clear();
    return this;
  }

  /** Puts a button down, or each part of a chord such as `'Ctrl+S'` in turn. */
  press(control: string): this {
    return this.#work(control, core.Verb.Press);
  }

  /** Lets a button go, or each part of a chord. */
  release(control: string): this {
    return this.#work(control, core.Verb.Release);
  }

  /** Presses and releases with no time between. */
  tap(control: string): this {
    return this.press(control).release(control);
  }

  /** Ends a hold without completing a tap or a click. */
  cancel(control: string): this {
    return this.#work(control, core.Verb.Cancel);
  }

  /** Puts a key down that types `typed`, as on another keyboard layout. */
  typeChar(key: string, typed: string): this {
    check('typeChar', typed, character);
    return this.#work(key, core.Verb.Type, typed.codePointAt(0));
  }

  /** Sets a trigger, an axis or a custom control to a level. */
  set(control: string, level: number): this {
    return this.#work(control, core.Verb.Set, level);
  }

  /** Moves a stick, or any control with two dimensions. As in actions, y grows up. */
  stick(control: string, to: readonly [x: number, y: number]): this {
    check('stick', to, listOf(number));
    return this.#work(control, core.Verb.Move, to[0] ?? NaN, to[1] ?? NaN);
  }

  /** Moves the mouse, in screen space: y grows down. */
  moveMouse(dx: number, dy: number): this {
    return this.stick('Mouse.Delta', [dx, -dy]);
  }

  /** Turns the wheel by notches toward the player. */
  scroll(notches: number): this {
    return this.set('Mouse.Wheel', -notches);
  }

  /** Puts the pointer here, in CSS pixels from the surface's top left corner. */
  pointAt(x: number, y: number): this {
    return this.#send(core.Happening.Pointer, 0, x, y);
  }

  /** Gives the surface a size in CSS pixels, which on-screen controls need. */
  resize(width: number, height: number): this {
    return this.#send(core.Happening.Resize, 0, width, height);
  }

  /** Lands, moves or lifts the finger with this id, in CSS pixels. */
  touch(id: number, phase: (typeof PHASES)[number], x: number, y: number): this {
    check('touch: phase', phase, oneOf(...PHASES));
    return this.#send(PHASES.indexOf(phase), id, x, y);
  }

  /** Locks the pointer or, given `false`, takes the lock away as Esc does. */
  lock(locked = true): this {
    return this.#send(core.Happening.Lock, Number(locked));
  }

  /** Takes the focus away. */
  blur(): this {
    return this.#send(core.Happening.Focus, 0);
  }

  /** Gives the focus back. */
  focus(): this {
    return this.#send(core.Happening.Focus, 1);
  }

  /** Unplugs the pad. */
  unplug(): this {
    return this.#send(core.Happening.Unplug, this.#pad);
  }

  /** Switches a context on or off. */
  context(name: ContextName<M>, active = true): this {
    this.input.setContext(name, active);
    return this;
  }

  /** Whether a button action is down. This and the reads below are those of `input`. */
  down(name: ActionName<M, 'button'>): boolean {
    return this.input.down(name);
  }

  pressed(name: ActionName<M, 'button'>): boolean {
    return this.input.pressed(name);
  }

  released(name: ActionName<M, 'button'>): boolean {
    return this.input.released(name);
  }

  button(name: ActionName<M, 'button'>): ButtonHandle {
    return this.input.button(name);
  }

  axis(name: ActionName<M, 'axis'>): AxisHandle {
    return this.input.axis(name);
  }

  axis2(name: ActionName<M, 'axis2'>): Axis2Handle {
    return this.input.axis2(name);
  }

  #work(name: string, verb: core.Verb, x = 0, y = 0): this {
    const control = this.#controls.get(name) ?? new VirtualControl(this.input, name, this.#pad);
    this.#controls.set(name, control);
    control.work(verb, x, y, this.#now);
    return this;
  }

  #send(what: core.Happening, which: number, x = 0, y = 0): this {
    check('Driver', [which, x, y], listOf(number));
    core.send_happening(this.input.input.id, what, which, x, y, this.#now);
    return this;
  }
}

/** A driver for the game's own sampler, or for a new one that has this map and hears no device. */
export function createDriver<M>(input: Pick<Sampler<M>, 'setMap' | 'focused'>): Driver<M>;
export function createDriver<const M extends ActionMap | string>(map: M): Driver<M>;
export function createDriver(mapOrInput: unknown): Driver {
  if (mapOrInput instanceof Sampler) return new Driver(mapOrInput);
  check('createDriver', mapOrInput, notAnInput);
  return new Driver(new Sampler(mapOrInput, { providers: [] }));
}
