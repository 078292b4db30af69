/** Conditions and processors of the game's own, which a map names and code defines. */

import * as core from './generated/core.js';
import { report } from './handlers.js';
import { callback, check, text } from './options.js';
import { extension } from './owned.js';

const EDGES = ['press', 'repeat', 'resume', 'release', 'cancel'] as const;
export type EdgeKind = (typeof EDGES)[number];
type Vector = readonly [x: number, y: number];

/** What a condition can see and do while it is called. Times are seconds, on a clock that `frozen` stops. */
export interface ConditionOutput {
  readonly now: number;
  /** When the binding's controls last went down. */
  readonly downAt: number;
  /** Whether this condition has sent a press, and no release since. */
  readonly isDown: boolean;
  /** Whether a button action is down at this moment. */
  actionIsDown(name: string): boolean;
  /** Sends an edge on. One that makes no sense, such as a release while up, is dropped. */
  send(edge: EdgeKind): void;
  /** Sends a press and a release. */
  tap(): void;
  /** Asks for `onTimer`. A condition has one timer, so this replaces any that runs. */
  startTimer(seconds: number): void;
  /** The same, for a timer that starts itself again each time. If the clock jumps, it fires only for the last minute. */
  repeatTimer(seconds: number): void;
  /** The same, and the game reads how far it has come as the action's `progress`. */
  startProgress(seconds: number): void;
  stopTimer(): void;
}

/** A rule between a binding's controls and its button action. It runs inside the tick, so it must not call the input. */
export interface Condition {
  /** The binding's controls, or the condition before this one, made an edge. */
  onEdge(edge: EdgeKind, out: ConditionOutput): void;
  onTimer?(out: ConditionOutput): void;
  /** The player moved the axis action that the binding is `over`. */
  onMove?(from: Vector, to: Vector, out: ConditionOutput): void;
  /** The binding was hidden, or its device lost focus or left. What it holds down is cancelled for it. */
  onInterrupt?(out: ConditionOutput): void;
}

/** What a processor can see and do while it is called. Times are seconds. */
export interface Moment {
  readonly now: number;
  /** The time since this processor was last called. It may be 0. */
  readonly seconds: number;
  /** Whether the change is not the player's doing, as after a blur. A processor that lags should then jump. */
  readonly isForced: boolean;
  /** Whether the value is how far the mouse, the wheel or a finger moved, and not a deflection that lasts. */
  readonly isTravel: boolean;
  /** Whether a button action is down at this moment. */
  actionIsDown(name: string): boolean;
  /** Says that the result goes on changing with no event until `time`. Each call must ask again. */
  runUntil(time: number): void;
  /** The same, for a result that stays as it is until `time`. */
  callAt(time: number): void;
  /** Adds an amount to this tick's value alone, as a notch of the wheel does. */
  addTravel(x: number, y: number): void;
}

/** Changes the value of an axis binding, before its `scale`. An axis uses only x. It runs inside the tick, so it must not call the input. */
export type Processor = (value: Vector, moment: Moment) => Vector;

type IsDown = (name: string) => boolean | string;
type Run = (numbers: Float64Array, actionIsDown: IsDown) => number[];
type Numbers = [number, number, number, number, number, number, number, number];

/** The page's `error` listener may call the input, as for its tape, so it waits until the core has returned. */
const reportLater = (error: unknown): void => queueMicrotask(() => report(error));

/** Runs the game's own code, which may throw and may not call back. */
function inTick(run: () => void, failed = reportLater): void {
  const wasRunning = extension.isRunning;
  extension.isRunning = true;
  try {
    run();
  } catch (error) {
    failed(error);
  } finally {
    extension.isRunning = wasRunning;
  }
}

/** The core answers with the reason if there is no such button. */
const throwing = (isDown: IsDown) => (name: string): boolean => {
  const answer = isDown(String(name));
  if (typeof answer === 'string') throw new Error(`actionIsDown: ${answer}`);
  return answer;
};

/** The other side is `extensions.rs`, which tells what the numbers mean. */
function runCondition(condition: Condition): Run {
  if (typeof condition?.onEdge !== 'function') throw new TypeError('expected an object with onEdge()');
  return (numbers, actionIsDown) => {
    const [call, now, downAt, isDown, fromX, fromY, toX, toY] = numbers as unknown as Numbers;
    const orders: number[] = [];
    const order = (kind: number) => (seconds = 0): void => void orders.push(kind, +seconds);
    const out = {
      now, downAt, isDown: isDown === 1, actionIsDown: throwing(actionIsDown),
      send(edge: EdgeKind): void {
        if (!EDGES.includes(edge)) throw new TypeError(`send: expected one of ${EDGES.join(', ')}`);
        if (edge !== 'repeat') out.isDown = edge === 'press' || edge === 'resume';
        orders.push(EDGES.indexOf(edge), 0);
      },
      tap(): void {
        out.send('press');
        out.send('release');
      },
      startTimer: order(5), repeatTimer: order(6), startProgress: order(7), stopTimer: order(8),
    };
    inTick(() => {
      if (call < EDGES.length) condition.onEdge(EDGES[call]!, out);
      else if (call === 5) condition.onTimer?.(out);
      else if (call === 6) condition.onMove?.([fromX, fromY], [toX, toY], out);
      else condition.onInterrupt?.(out);
    });
    return orders;
  };
}

function runProcessor(process: Processor): Run {
  if (typeof process !== 'function') throw new TypeError('expected a function of the value');
  return (numbers, actionIsDown) => {
    const [x, y, now, seconds, isForced, isTravel] = numbers as unknown as Numbers;
    // One that throws leaves the value as it was.
    const answer = [x, y, 0, 0, 0, 0];
    const wake = (at: number) => (time: number): void => void (answer[at] = Math.min(answer[at] || Infinity, time));
    const addTravel = (moreX: number, moreY: number): void => {
      answer[2]! += +moreX;
      answer[3]! += +moreY;
    };
    inTick(() => {
      const moment = { now, seconds, isForced: isForced === 1, isTravel: isTravel === 1, actionIsDown: throwing(actionIsDown), runUntil: wake(4), callAt: wake(5), addTravel };
      const [newX, newY] = process([x, y], moment);
      answer.splice(0, 2, +newX, +newY);
    });
    return answer;
  };
}

function define<T>(place: string, name: string, make: (settings: never) => T, wrap: (made: T) => Run): void {
  check(`${place}: name`, name, text);
  check(place, make, callback);
  core.define_extension(name, wrap === runCondition, (settings: never) => {
    let first: Run | undefined;
    let fault: string | undefined;
    inTick(() => (first = wrap(make(settings))), (error) => (fault = error instanceof Error ? error.message : String(error)));
    const fresh = (): object => {
      let run = first;
      inTick(() => (run = wrap(make(settings))));
      return { run, fresh };
    };
    return fault ?? { run: first, fresh };
  });
}

/**
 * Defines a condition that maps can name, as in `conditions: { name: settings }`. Call it before the
 * map is loaded. `make` returns a new condition each time, and may throw for bad settings. It must not call an input.
 */
export function defineCondition<Settings = unknown>(name: string, make: (settings: Settings) => Condition): void {
  define('defineCondition', name, make, runCondition);
}

/** The same for a processor, which maps name in `processors`. */
export function defineProcessor<Settings = unknown>(name: string, make: (settings: Settings) => Processor): void {
  define('defineProcessor', name, make, runProcessor);
}
