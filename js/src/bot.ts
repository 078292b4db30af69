/** Input that code drives. */

import { Consumer } from './consumer.js';
import * as core from './generated/core.js';
import { Input } from './input.js';
import type { ActionMap, ActionName, AnyMap } from './map.js';
import { type Rule, anyNumber, check, flag, notAnInput, object, text } from './options.js';
import { Owned } from './owned.js';
import { type ActionInput, TickReader, withoutDevices } from './reader.js';
import type { Sampler } from './sampler.js';
import { type Tape, openTape } from './tape.js';

const duration: Rule = (value) => (Number.isFinite(value) && (value as number) >= 0 ? undefined : 'expected seconds, from 0 up');

/** Presses and sets actions directly, and reads as a player's input does. Changes show in the next tick. */
export interface Bot<M = AnyMap> extends ActionInput<M>, Pick<Consumer<M>, 'setContext' | 'contexts' | 'setMap' | 'dispose'> {
  /** Puts a button action down, until it is released. It does nothing if it is down already. */
  press(name: ActionName<M, 'button'>): this;
  /** Lets a button action go. */
  release(name: ActionName<M, 'button'>): this;
  /** Presses and releases within one tick. An action that is down is released first. */
  tap(name: ActionName<M, 'button'>): this;
  /** Presses or releases, for code that decides anew on each tick. */
  setDown(name: ActionName<M, 'button'>, down: boolean): this;
  /** Sets what an axis action reads on each tick from now on. NaN is 0. */
  setAxis(name: ActionName<M, 'axis'>, value: number): this;
  /** The same for an axis2 action: x grows right and y grows up. */
  setAxis2(name: ActionName<M, 'axis2'>, x: number, y: number): this;
  /** Puts every action at rest. Holds end as cancelled, and buffered presses and combos under way are dropped. */
  cancelAll(): this;
  /** Runs a tick that lasts so many seconds of the game's time. */
  tickFor(seconds: number): void;
}

class BotInput<M> extends TickReader<M> implements Bot<M> {
  static {
    withoutDevices(this.prototype, 'a bot');
  }

  press(name: ActionName<M, 'button'>): this {
    return this.setDown(name, true);
  }

  release(name: ActionName<M, 'button'>): this {
    return this.setDown(name, false);
  }

  tap(name: ActionName<M, 'button'>): this {
    return this.release(name).press(name).release(name);
  }

  setDown(name: ActionName<M, 'button'>, down: boolean): this {
    check('setDown', down, flag);
    core.bot_set_down(this.input.id, this.button(name).id, down);
    return this;
  }

  setAxis(name: ActionName<M, 'axis'>, value: number): this {
    check('setAxis', value, anyNumber);
    core.bot_set_axis(this.input.id, this.axis(name).id, value, 0);
    return this;
  }

  setAxis2(name: ActionName<M, 'axis2'>, x: number, y: number): this {
    check('setAxis2: x', x, anyNumber);
    check('setAxis2: y', y, anyNumber);
    core.bot_set_axis(this.input.id, this.axis2(name).id, x, y);
    return this;
  }

  cancelAll(): this {
    core.bot_cancel_all(this.input.id);
    return this;
  }

  tickFor(seconds: number): void {
    check('tickFor', seconds, duration);
    this.shown(core.bot_tick(this.input.id, seconds));
  }
}

/** A bot with every action at rest. Given a sampler or another bot, it shares that one's compiled map, which is much cheaper, but not the player's settings. */
export function createBot<M>(like: Sampler<M> | Bot<M>): Bot<M>;
export function createBot<const M extends ActionMap | string>(map: M): Bot<M>;
export function createBot<M>(source: M | ActionInput<M>): Bot<M> {
  check('createBot', source, (value) => (value instanceof Consumer ? undefined : (text(value) && object(value)) ?? notAnInput(value)));
  return new BotInput<M>(new Input(core.new_bot(source, source instanceof Consumer ? source.input.id : 0)));
}

/** Records the ticks of a bot or an unpacker. Its tape can be played, but not rerun. */
export interface Recorder {
  /** Adds the tick that the input shows. Call it once after each tick. */
  add(): void;
  /** The tape so far. */
  tape(): Tape;
}

/** A recorder that starts after the tick that `input` shows now. A sampler has `record()` instead. */
export function createRecorder<M>(input: ActionInput<M>): Recorder {
  check('createRecorder', input, (value) => (value instanceof TickReader ? undefined : 'expected a bot or an unpacker'));
  const source = (input as TickReader<M>).input;
  const recorder = new Owned(core.new_recorder(source.id));
  return { add: () => core.recorder_add(recorder.id, source.id), tape: () => openTape(core.recorder_tape(recorder.id)) };
}
