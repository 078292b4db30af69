/** The two ways to read that need no tick: live state, and pushed edges. */

import { Consumer } from './consumer.js';
import type { CompiledMap, Input } from './generated/core.js';
import { Handlers } from './handlers.js';
import { type ActionMap, type ActionName, type InputMap, isFull } from './map.js';
import { check, listOf, provider } from './options.js';
import { Reader } from './reader.js';
import { core } from './wasm.js';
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

/** What compiles maps for these providers: flat ones if the first was flat. */
function compiler(place: string, first: unknown, providers: readonly AnyProvider[]): (map: unknown) => CompiledMap {
  check(`${place}: providers`, providers, listOf(provider));
  if (isFull(first)) return (map) => core().CompiledMap.full(map);
  const byMeaning = providers.some((each) => isBuiltIn(each) && each.byMeaning);
  const open = byMeaning || !providers.every(isBuiltIn);
  return (map) => core().CompiledMap.flat(map, byMeaning, open);
}

/** Makes a live input whose holds and repeats fire on time, with no tick to drive them. */
function timed(map: CompiledMap, onEdge?: (id: number, press: boolean, plain: boolean) => void): Input {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const schedule = (due?: number): void => {
    clearTimeout(timer);
    if (due === undefined) return;
    timer = setTimeout(() => weak.deref()?.tick(Math.max(due, performance.now())), Math.ceil(due - performance.now()));
    // In Node, a held key must not keep the process running.
    (timer as { unref?: () => void }).unref?.();
  };
  const input = new (core().Input)(map, schedule, onEdge);
  const weak = new WeakRef(input);
  return input;
}

/** What `createInput` returns. */
export class LiveInput<M, TAction extends string> extends Reader<M, TAction> implements InputState<TAction> {
  readonly #flat: boolean;

  /** @internal */
  constructor(map: M, providers: readonly AnyProvider[]) {
    const compile = compiler('createInput', map, providers);
    super(timed(compile(map)));
    this.compile = compile;
    this.#flat = !isFull(map);
    this.listenTo(providers, this.#flat);
  }

  // These are bound, so that a game may take them off the object.
  readonly isDown = (action: TAction): boolean => this.button(action).down;
  readonly justPressed = (action: TAction): boolean => this.button(action).pressed;
  readonly justReleased = (action: TAction): boolean => this.button(action).released;
  readonly clearEdges = (): void => {
    this.input.clearEdges();
    // Rates, ramps and hold progress follow the clock, which a flat map has no use for.
    if (!this.#flat) this.input.tick(performance.now());
  };
}

/** What `createEventInput` returns. */
export class PushedInput<M, TAction extends string> extends Consumer<M> implements EventInput<TAction> {
  readonly #handlers: Handlers<InputEvent<TAction>>;

  /** @internal */
  constructor(map: M, providers: readonly AnyProvider[]) {
    const compile = compiler('createEventInput', map, providers);
    const relay: Relay<TAction> = { handlers: new Handlers() };
    super(timed(compile(map), relayTo(relay)));
    relay.owner = new WeakRef(this);
    this.#handlers = relay.handlers;
    this.compile = compile;
    this.listenTo(providers, !isFull(map));
  }

  readonly subscribe = (handler: (event: InputEvent<TAction>) => void): (() => void) => this.#handlers.add(handler, this);

  /** Leaves the providers, which go on for others. Handlers hear nothing more. */
  override unsubscribe(): void {
    this.#handlers.close();
    super.unsubscribe();
    this.input.close();
  }
}

/** What the core holds of a pushed input. Only a subscription holds the input itself, so one with none can be collected. */
interface Relay<TAction extends string> {
  readonly handlers: Handlers<InputEvent<TAction>>;
  owner?: WeakRef<Pick<Consumer<unknown>, 'handles' | 'relocate'>>;
}

const relayTo = <TAction extends string>(relay: Relay<TAction>) => (id: number, press: boolean, plain: boolean): void => {
  const owner = relay.owner?.deref();
  if (!owner) return;
  // A swap of maps may have an edge for an action that is new.
  if (!owner.handles[id]) owner.relocate();
  const event: InputEvent<TAction> = { action: owner.handles[id]!.name as TAction, kind: press ? 'down' : 'up' };
  const details = { repeat: { value: press && !plain }, cancelled: { value: !press && !plain } };
  relay.handlers.emit(Object.defineProperties(event, details));
};

type FullMap = ActionMap & ({ actions: object } | { contexts: object });

/** Polled input over `providers`. Events apply as they arrive, and the game clears the edges. */
export function createInput<TAction extends string>(map: InputMap<TAction>, providers: readonly AnyProvider[]): LiveInput<InputMap<TAction>, TAction>;
export function createInput<const M extends FullMap>(map: M, providers: readonly AnyProvider[]): LiveInput<M, ActionName<M, 'button'>>;
export function createInput(map: unknown, providers: readonly AnyProvider[]): unknown {
  return new LiveInput(map, providers);
}

/** Pushed input over `providers`, for a game with no tick. */
export function createEventInput<TAction extends string>(map: InputMap<TAction>, providers: readonly AnyProvider[]): PushedInput<InputMap<TAction>, TAction>;
export function createEventInput<const M extends FullMap>(map: M, providers: readonly AnyProvider[]): PushedInput<M, ActionName<M, 'button'>>;
export function createEventInput(map: unknown, providers: readonly AnyProvider[]): unknown {
  return new PushedInput(map, providers);
}
