/** The two ways to read that need no tick: live state, and pushed edges. */

import { Consumer } from './consumer.js';
import * as core from './generated/core.js';
import { Handlers } from './handlers.js';
import { Input } from './input.js';
import { type ActionMap, type ActionName, type AnyMap, type FullMap, type InputMap, isFull } from './map.js';
import { check, listOf, provider } from './options.js';
import { GamepadProvider } from './providers/gamepad.js';
import { KeyboardProvider } from './providers/keyboard.js';
import { Reader } from './reader.js';
import { Sampler } from './sampler.js';
import { type AnyProvider, isBuiltIn } from './wiring.js';

/** Polled input whose edges add up until they are cleared. */
export interface InputState<TAction extends string> {
  isDown(action: TAction): boolean;
  /** Whether it went from no control down to one, since `clearEdges`. */
  justPressed(action: TAction): boolean;
  /** Whether its last control came up, since `clearEdges`. */
  justReleased(action: TAction): boolean;
  /** Forgets presses and releases. Call it at the end of each tick. */
  clearEdges(): void;
  /** Leaves the providers, which go on for others. */
  unsubscribe(): void;
  /** Leaves the providers, and disposes of them. */
  dispose(): void;
}

export type InputEvent<TAction extends string> = {
  action: TAction;
  kind: 'down' | 'up';
  /** Whether this down comes from the action's `repeat`. It is not enumerable. */
  readonly repeat?: boolean;
  /** Whether this up is a cancel, and not the player letting go. It is not enumerable. */
  readonly cancelled?: boolean;
};

/** Input that calls its handlers with each edge, at once. */
export interface EventInput<TAction extends string> {
  /** Calls `handler` for each edge, until the returned function is called. */
  subscribe(handler: (event: InputEvent<TAction>) => void): () => void;
  /** Leaves the providers, which go on for others. */
  unsubscribe(): void;
  /** Leaves the providers, and disposes of them. */
  dispose(): void;
}

/** How maps for these providers are read: as flat ones if the first is flat. */
function dialectOf(place: string, first: unknown, providers: readonly AnyProvider[]): core.Dialect {
  check(`${place}: providers`, providers, listOf(provider));
  if (isFull(first)) return core.Dialect.Full;
  const byPlace = providers.some((each) => each instanceof KeyboardProvider && !each.byMeaning);
  if (providers.some((each) => isBuiltIn(each) && each.byMeaning)) return byPlace ? core.Dialect.FlatByBoth : core.Dialect.FlatByMeaning;
  return providers.every(isBuiltIn) ? core.Dialect.Flat : core.Dialect.FlatOpen;
}

/** Makes a live input whose holds and repeats fire on time, with no tick to drive them. */
function timed(map: unknown, dialect: core.Dialect, onEdge?: (id: number, press: boolean, plain: boolean) => void): Input {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const schedule = (due?: number): void => {
    const wake = (): void => {
      const input = weak.deref();
      if (input?.disposed === false) core.advance(input.id, Math.max(due!, performance.now()));
    };
    clearTimeout(timer);
    if (due === undefined) return;
    timer = setTimeout(wake, Math.ceil(due - performance.now()));
    // In Node, a held key must not keep the process running.
    (timer as { unref?: () => void }).unref?.();
  };
  const weak = new WeakRef(new Input(map, dialect, schedule, onEdge));
  return weak.deref()!;
}

const onPadsOf = <N>(providers: readonly AnyProvider[], map: N): Sampler<N> =>
  new Sampler(map, { providers: providers.filter((each) => each instanceof GamepadProvider) });

/** What `createInput` returns. */
export class LiveInput<M = AnyMap, TAction extends string = AnyMap> extends Reader<M, TAction> implements InputState<TAction> {
  /** @internal */
  constructor(map: M, providers: readonly AnyProvider[]) {
    const dialect = dialectOf('createInput', map, providers);
    super(timed(map, dialect));
    this.listenTo(providers, !isFull(map));
  }

  // These are bound, so that a game may take them off the object.
  readonly isDown = (action: TAction): boolean => this.button(action).down;
  readonly justPressed = (action: TAction): boolean => this.button(action).pressed;
  readonly justReleased = (action: TAction): boolean => this.button(action).released;
  readonly clearEdges = (): void => {
    core.clear_edges(this.input.id);
    // Rates, ramps and hold progress follow the clock, which a flat map has no use for.
    if (!this.flat?.isPlain) core.advance(this.input.id, performance.now());
  };

  /** A sampler, for a menu, that reads the same pads with another map. End it with `unsubscribe`. */
  forMenus<const N extends ActionMap>(map: N): Sampler<N> {
    return onPadsOf(this.providers, map);
  }
}

/** What `createEventInput` returns. */
export class PushedInput<M = AnyMap, TAction extends string = AnyMap> extends Consumer<M> implements EventInput<TAction> {
  readonly #handlers: Handlers<InputEvent<TAction>>;

  /** @internal */
  constructor(map: M, providers: readonly AnyProvider[]) {
    const dialect = dialectOf('createEventInput', map, providers);
    const relay: Relay<TAction> = { handlers: new Handlers() };
    super(timed(map, dialect, relayTo(relay)));
    relay.owner = new WeakRef(this);
    this.#handlers = relay.handlers;
    this.listenTo(providers, !isFull(map));
  }

  readonly subscribe = (handler: (event: InputEvent<TAction>) => void): (() => void) => {
    this.input.noteUse();
    return this.#handlers.add(handler, this);
  };

  /** Leaves the providers, which go on for others. Handlers hear nothing more. */
  override unsubscribe(): void {
    this.#handlers.close();
    super.unsubscribe();
    if (!this.input.disposed) core.drop_handlers(this.input.id);
  }

  /** A sampler, for a menu, that reads the same pads with another map. End it with `unsubscribe`. */
  forMenus<const N extends ActionMap>(map: N): Sampler<N> {
    return onPadsOf(this.providers, map);
  }
}

/** What the core holds of a pushed input. Only a subscription holds the input itself, so one with none can be collected. */
interface Relay<TAction extends string> {
  readonly handlers: Handlers<InputEvent<TAction>>;
  owner?: WeakRef<Pick<Consumer<unknown>, 'handles' | 'follow'>>;
}

const relayTo = <TAction extends string>(relay: Relay<TAction>) => (id: number, press: boolean, plain: boolean): void => {
  const owner = relay.owner?.deref();
  if (!owner) return;
  // A swap of maps may have an edge for an action that is new.
  if (!owner.handles[id]) owner.follow();
  const event: InputEvent<TAction> = { action: owner.handles[id]!.name as TAction, kind: press ? 'down' : 'up' };
  const details = { repeat: { value: press && !plain }, cancelled: { value: !press && !plain } };
  relay.handlers.emit(Object.defineProperties(event, details));
};

/** Polled input over `providers`. Events apply as they arrive, and the game clears the edges. */
export function createInput<TAction extends string>(map: InputMap<TAction>, providers: readonly AnyProvider[]): LiveInput<InputMap<TAction>, TAction>;
export function createInput<const M extends FullMap | string>(map: M, providers: readonly AnyProvider[]): LiveInput<M, ActionName<M, 'button'>>;
export function createInput(map: unknown, providers: readonly AnyProvider[]): unknown {
  return new LiveInput(map, providers);
}

/** Pushed input over `providers`, for a game with no tick. */
export function createEventInput<TAction extends string>(map: InputMap<TAction>, providers: readonly AnyProvider[]): PushedInput<InputMap<TAction>, TAction>;
export function createEventInput<const M extends FullMap | string>(map: M, providers: readonly AnyProvider[]): PushedInput<M, ActionName<M, 'button'>>;
export function createEventInput(map: unknown, providers: readonly AnyProvider[]): unknown {
  return new PushedInput(map, providers);
}
