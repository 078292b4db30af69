import type { Bindings } from './bindings.js';
import { Calibration } from './calibration.js';
import { VirtualControl } from './control.js';
import { type Finger, KeyboardSnapshot, MouseSnapshot, type PadSnapshot, fingers, pads } from './devices.js';
import * as core from './generated/core.js';
import { viewDeck, viewTick } from './generated/layout.js';
import { Input } from './input.js';
import type { ActionMap, ActionName, AnyMap } from './map.js';
import { type Rule, anyNumber, callback, check, checkTime, eventTarget, flag, listOf, number, positive, provider, shape, text } from './options.js';
import { Owned } from './owned.js';
import { defaultProviders, lockOf } from './providers/defaults.js';
import { type ConnectedPad, GamepadProvider } from './providers/gamepad.js';
import type { LockProvider } from './providers/lock.js';
import { TickReader } from './reader.js';
import { FixedStep, type Turn } from './steps.js';
import { type Divergence, type PlayOptions, type RecordOptions, type Tape, type TapeSource, bytesOf, openTape, playOn } from './tape.js';
import type { AnyProvider } from './wiring.js';

export interface SamplerOptions {
  /** The game's surface, most often a canvas. Left out, it is the whole window. */
  target?: EventTarget;
  /** What to listen to: by default the keyboard, the pointer and the pads. */
  providers?: readonly AnyProvider[];
  /** Has a left click on the target lock the pointer while it is free. That click fires nothing. */
  lockOnClick?: boolean;
  /** Hears that a request for the lock was refused. The next click may ask again. */
  onLockError?: (error: unknown) => void;
  /** A larger element on which fingers may land too, such as one that holds the canvas between bars. */
  touchTarget?: EventTarget;
  /** Has the first finger move the pointer and hold the left button, under the default providers. */
  touchClicks?: boolean;
}

export interface RumbleOptions {
  /** The heavy motor, from 0 to 1: 1 by default. */
  strong?: number;
  /** The light motor: like the heavy one by default. */
  weak?: number;
  /** At most 5: 0.2 by default. 0 stops a rumble. */
  seconds?: number;
}

/** One reading of a motion sensor. x points to the player's right, y up and z at the player. */
export interface MotionSample {
  /** Radians a second around x, y and z, anticlockwise as seen from the tip of each. */
  gyro: ArrayLike<number>;
  /** Metres a second squared, gravity included. Without it, the device is taken to have y up. */
  acceleration?: ArrayLike<number>;
  /** The time since the previous sample. */
  seconds: number;
}

const vector: Rule = (value) => ((value as ArrayLike<number> | null)?.length === 3 ? undefined : 'expected three numbers');
const NO_ACCELERATION = [NaN, NaN, NaN];
const NO_TARGET = 'createSampler or createPlayers was given no target';

export interface LoopOptions {
  /** Steps a second: 60 by default. */
  hz?: number;
  /** Runs each fixed step, and gets its length in seconds. */
  update: (seconds: number) => void;
  /** Runs once a frame, and gets how far that is past the last step, from 0 to 1. */
  draw?: (overstep: number) => void;
}

/** Sampled input: events wait until `tick`, and no read changes in between. */
export class Sampler<M = AnyMap> extends TickReader<M> {
  readonly keyboard: KeyboardSnapshot = new KeyboardSnapshot(this);
  readonly mouse: MouseSnapshot = new MouseSnapshot(this.keyboard);
  /** The game's surface, if one was given. */
  target: EventTarget | undefined;
  /** @internal Seats share that of their couch. */
  lock: LockProvider | undefined;
  /** The providers that nobody else has. */
  readonly #own: AnyProvider[];
  #hasTicked = true;
  #lastTick = 0;
  /** When the game was last seen to tick, and the time of that tick. */
  #lastSeenTicking: [seen: number, tick: number] = [0, 0];
  #gamepads: GamepadProvider[];
  #rumbled = false;
  #gyro: Owned | undefined;
  #paused = false;
  #timeScale = 1;
  #hasStoppedLoop = false;
  readonly #turn: Turn = {};
  /** @internal The providers of the pads that can rumble. */
  motors: readonly GamepadProvider[];
  /** @internal A seat asks its couch. That also keeps the couch from being collected, for a game that holds only seats. */
  hasPad: ((index: number) => boolean) | undefined;

  /** @internal */
  constructor(map: M, options: SamplerOptions) {
    check('createSampler', options, shape({
      target: eventTarget,
      providers: listOf(provider),
      lockOnClick: (value) => flag(value) ?? (value && !options.target ? 'needs a target' : undefined),
      onLockError: callback,
      touchTarget: eventTarget,
      touchClicks: flag,
    }));
    super(new Input(map, core.Dialect.Full));
    this.target = options.target;
    const providers = [...(options.providers ?? defaultProviders(options))];
    this.#own = options.providers ? [] : [...providers];
    this.motors = this.#gamepads = providers.filter((each) => each instanceof GamepadProvider);
    this.lock = lockOf(options, providers);
    if (this.lock) {
      providers.push(this.lock);
      this.#own.push(this.lock);
    }
    this.listenTo(providers, false);
    if (options.lockOnClick) this.lockOnClick = true;
  }

  /** Takes every event since the last tick. `now` is on the clock of `performance.now()`. */
  tick(now: number = performance.now()): void {
    checkTime('tick', now);
    this.poll(now);
    this.shown(core.tick(this.input.id, now));
  }

  /**
   * Ticks, unless the game has in the last quarter of a second. A menu calls it on each frame, to
   * listen while the game's loop is stopped. A tape stands still meanwhile.
   */
  tickIfStopped(now: number = performance.now()): void {
    checkTime('tickIfStopped', now);
    if (this.#hasTicked) this.#lastSeenTicking = [now, this.#lastTick];
    const [seen, tick] = this.#lastSeenTicking;
    if (now - seen > 250) {
      // Time goes on from where the game left it, or listening would time out at once.
      this.poll(tick + now - seen);
      core.tick_live(this.input.id, this.#lastTick);
      this.follow();
    }
    this.#hasTicked = false;
  }

  /** Whether the game has focus. */
  get focused(): boolean {
    return viewTick(core.shown_tick(this.input.id)).focused;
  }

  /** The fingers on the target and those that left it in this tick, oldest first. */
  fingers(): Finger[] {
    return fingers(this);
  }

  /** The pads that are connected. */
  pads(): PadSnapshot[] {
    return pads(this);
  }

  /** The player's pads, with their names and how their layouts are known. Unlike `pads`, they are never a tape's. */
  connectedPads(): ConnectedPad[] {
    return this.motors.flatMap((provider) => provider.connectedPads()).filter(({ index }) => this.hasPad?.(index) ?? true);
  }

  /** Supplies mappings in SDL's text format, in place of any before. Returns an error for each wrong line; the others apply. */
  setPadMappings(mappings: string): string[] {
    check('setPadMappings', mappings, text);
    return this.motors.map((provider) => provider.setMappings(mappings))[0] ?? [];
  }

  /** Asks the player to press each button of the pad with this `index`. The result is saved in `bindings`: its own by default. */
  calibrate(index: number, bindings: Pick<Bindings, 'setPadMapping'> = this.bindings): Calibration {
    return new Calibration(this.#providerOf('calibrate', index), index, (mapping) => bindings.setPadMapping(mapping));
  }

  /** Forgets the player's calibration of the pad with this `index`. */
  clearCalibration(index: number, bindings: Pick<Bindings, 'clearPadMapping'> = this.bindings): void {
    bindings.clearPadMapping(core.pad_guid(this.#providerOf('clearCalibration', index).source.id, index) as string);
  }

  #providerOf(place: string, index: number): GamepadProvider {
    check(place, index, number);
    const found = this.motors.find((each) => each.connectedPads().some((pad) => pad.index === index));
    if (!found) throw new Error(`${place}: there is no pad ${index}; connectedPads() lists them`);
    return found;
  }

  /** Feeds `Pad.Gyro` and its other spaces from a sensor of the game's own, such as a phone's. */
  addMotion(sample: MotionSample): void {
    check('addMotion', sample, shape({ gyro: vector, acceleration: vector, seconds: number }, 'gyro', 'seconds'));
    const { gyro, acceleration: felt = NO_ACCELERATION, seconds } = sample;
    this.#gyro ??= new Owned(core.new_gyro());
    core.add_motion(this.input.id, this.#gyro.id, gyro[0]!, gyro[1]!, gyro[2]!, felt[0]!, felt[1]!, felt[2]!, seconds);
  }

  /** Shakes the pad that the player has in hand. With none, or one without motors, nothing happens. */
  rumble(options: RumbleOptions = {}): void {
    check('rumble', options, shape({ strong: number, weak: number, seconds: number }));
    const { strong = 1, weak = strong, seconds = 0.2 } = options;
    for (const { source } of this.motors) core.rumble(source.id, this.input.id, strong, weak, seconds);
    this.#rumbled = seconds > 0;
  }

  /** A second sampler, for a menu, that reads the same pads with another map. End it with `unsubscribe`, which leaves the pads to this one. */
  forMenus<const N extends ActionMap>(map: N): Sampler<N> {
    return new Sampler(map, { providers: this.motors });
  }

  /** A control for the game to work itself, by its name in a map. */
  control(name: string): VirtualControl {
    return new VirtualControl(this, name);
  }

  /** Asks to lock the pointer to the target. Call it during a click or a key press. */
  requestLock(): void {
    if (!this.lock || !this.target) throw new Error(`requestLock: ${NO_TARGET}`);
    core.set_locked(this.lock.source.id, true);
  }

  /** Whether a left click on the target locks the pointer. None does while an exclusive context hides the mouse's motion. */
  get lockOnClick(): boolean {
    return this.lock?.onClick ?? false;
  }

  set lockOnClick(lockOnClick: boolean) {
    check('lockOnClick', lockOnClick, (value) => flag(value) ?? (value && !this.target ? NO_TARGET : undefined));
    this.lock?.setOnClick(lockOnClick);
  }

  /** Gives the lock up. This does not press `Mouse.LockLost`. */
  unlock(): void {
    if (this.lock) core.set_locked(this.lock.source.id, false);
  }

  /** A clock of `hz` fixed steps a second, which ticks this sampler in place of `tick`. Only one may run at a time. */
  fixedStep(hz = 60): FixedStep {
    const step = (clock: number, now: number): boolean => {
      const stepped = core.step(clock, this.input.id, now);
      this.follow();
      return stepped;
    };
    return new FixedStep({ poll: (now) => this.poll(now), step, turn: this.#turn }, hz);
  }

  /**
   * While true, fixed steps stand still and frames go on, so a menu that is read in frames works as
   * ever. The step after a pause sees what is held, and nothing else of what happened meanwhile.
   */
  get paused(): boolean {
    return this.#paused;
  }

  set paused(paused: boolean) {
    check('paused', paused, flag);
    core.set_game_time(this.input.id, (this.#paused = paused), this.#timeScale);
  }

  /** How fast the time of fixed steps runs: 0.25 is slow motion. Their rates, holds, repeats and buffers all follow. */
  get timeScale(): number {
    return this.#timeScale;
  }

  set timeScale(scale: number) {
    check('timeScale', scale, (value) => (typeof value === 'number' && value >= 0 && value <= 1000 ? undefined : 'expected a number from 0 to 1000'));
    core.set_game_time(this.input.id, this.#paused, (this.#timeScale = scale));
  }

  /** Runs a fixed-step game on animation frames, until `dispose` or the function that it returns. A stopped loop is a pause. */
  loop(options: LoopOptions): () => void {
    check('loop', options, shape({ hz: positive, update: callback, draw: callback }, 'update'));
    const clock = this.fixedStep(options.hz);
    if (this.#hasStoppedLoop) clock.restart();
    let stopped = false;
    const runs = (): boolean => !stopped && !this.input.disposed;
    const frame = (now: number): void => {
      while (runs() && clock.step(now)) options.update(clock.seconds);
      if (runs()) options.draw?.(clock.overstep);
      if (runs()) requestAnimationFrame(frame);
    };
    if (typeof requestAnimationFrame === 'function') requestAnimationFrame(frame);
    return () => void (stopped = this.#hasStoppedLoop = true);
  }

  /** Takes a button action from the player, and presses or releases it. Its bindings do nothing until `stopDriving`. */
  driveButton(name: ActionName<M, 'button'>, down: boolean): void {
    check('driveButton', down, flag);
    core.drive_button(this.input.id, String(name), down);
  }

  /** Takes an axis action from the player, and sets what it reads on each tick. */
  driveAxis(name: ActionName<M, 'axis'>, value: number): void {
    check('driveAxis', value, anyNumber);
    core.drive_axis(this.input.id, String(name), value);
  }

  /** The same for an axis2 action: x grows right and y grows up. */
  driveAxis2(name: ActionName<M, 'axis2'>, x: number, y: number): void {
    check('driveAxis2: x', x, anyNumber);
    check('driveAxis2: y', y, anyNumber);
    core.drive_axis(this.input.id, String(name), x, y);
  }

  /** Gives an action back to the player, or with no name every action. */
  stopDriving(name?: ActionName<M>): void {
    core.stop_driving(this.input.id, name === undefined ? name : String(name));
  }

  /** Records from now on, in place of any recording under way. It may start in the middle of a hold. */
  record(options: RecordOptions = {}): void {
    check('record', options, shape({ last: positive, events: flag }));
    core.record(this.input.id, options.last ?? Infinity, options.events ?? true);
  }

  /** Whether a recording is under way. */
  get recording(): boolean {
    return viewDeck(core.deck(this.input.id)).recording;
  }

  /** Notes on the tape what else a replay needs, such as the game's build or its random seed. */
  labelRecording(name: string, value: string): void {
    check('labelRecording', [name, value], listOf(text));
    if (!core.label_recording(this.input.id, name, value)) throw new Error('labelRecording: nothing is being recorded, or the tape has 64 labels');
  }

  /** What has been recorded so far. The recording goes on. */
  tape(): Tape {
    return this.#take('tape', false);
  }

  /** Ends the recording, and returns its tape. */
  stopRecording(): Tape {
    return this.#take('stopRecording', true);
  }

  #take(place: string, stop: boolean): Tape {
    const bytes = core.tape(this.input.id, stop);
    if (!bytes) throw new Error(`${place}: nothing is being recorded`);
    return openTape(bytes);
  }

  /**
   * Plays a tape from its start: each tick reads as the tape's next one did, whatever the player
   * does. The game's map, rebinds and contexts stay its own. After the last tick, what the tape held
   * is cancelled and live input is back.
   */
  play(tape: TapeSource, options: PlayOptions = {}): void {
    playOn(this.input.id, bytesOf('play', tape), 0, options);
    this.follow();
  }

  /** Whether a tape has ticks left to play. */
  get playing(): boolean {
    return viewDeck(core.deck(this.input.id)).playing;
  }

  /** How many ticks of the last tape have been played. */
  get position(): number {
    return viewDeck(core.deck(this.input.id)).position;
  }

  /** Where the last rerun first differed from its recording, if it has. */
  get divergence(): Divergence | undefined {
    return core.divergence(this.input.id) as Divergence | undefined;
  }

  /** Goes to where `position` ticks of the last tape have been played, and reads as the last of them. */
  seek(position: number): void {
    check('seek', position, (value) => (typeof value === 'number' && value >= 0 ? undefined : 'expected a number of ticks'));
    core.seek(this.input.id, position);
    this.follow();
  }

  /** Goes back to live input. The next tick cancels what the tape held. */
  stopPlaying(): void {
    core.seek(this.input.id, -1);
    this.follow();
  }

  override unsubscribe(): void {
    if (this.#rumbled) this.rumble({ seconds: 0 });
    super.unsubscribe();
    this.motors = this.#gamepads = [];
    for (const own of this.#own) own.dispose();
  }

  /** @internal */
  poll(now: number): void {
    this.#hasTicked = true;
    this.#lastTick = now;
    const gamepads = this.#gamepads;
    for (let at = 0; at < gamepads.length; at++) gamepads[at]!.pollUnlessIdle(now);
    this.lock?.poll();
  }
}

/** Starts to listen, and returns the input that `map` makes. With no map it has only raw state. */
export function createSampler<const M extends ActionMap | string = Record<never, never>>(map: M = {} as M, options: SamplerOptions = {}): Sampler<M> {
  return new Sampler(map, options);
}
