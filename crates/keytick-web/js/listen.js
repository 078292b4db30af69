// Listeners that leave together.
//
// Autofill, extensions and users' tests send events and targets that have only a few fields. So
// these modules take nothing for granted, and type the page's objects as `any`.

import { ALT, CTRL, META, SHIFT, TRUSTED } from './signals.js';

/** @typedef {(event: any) => unknown} Handler */

/** For how many milliseconds a listener that has gone behind the page's is taken to stay there. */
const STAYS_LAST = 1000;

/** @type {WeakMap<object, Map<string, Shared>>} */
const listeners = new WeakMap();
/** @type {any} */
let current;

/** The event that is being handled, for the fields that Rust seldom needs. */
export const currentEvent = () => current ?? {};

/** Events that came while the sinks could not be fed. @type {(() => void)[]} */
const waiting = [];
let mustWait = false;

/** @param {boolean} wait */
export function holdEvents(wait) {
  mustWait = wait;
}

function hearWaiting() {
  while (waiting.length > 0) waiting.shift()?.();
}

/** One DOM listener for all sources, since calling a listener is most of what an event costs. */
class Shared {
  /** @type {{ handle?: Handler }[]} */
  entries = [];

  /** @param {any} target @param {string} type @param {boolean} capture */
  constructor(target, type, capture) {
    const options = { capture, passive: false };
    const listener = (/** @type {any} */ event) => {
      if (mustWait) return this.#hearLater(event);
      if (waiting.length > 0) hearWaiting();
      this.#hear(event);
    };
    this.add = () => target.addEventListener(type, listener, options);
    this.remove = () => target.removeEventListener?.(type, listener, options);
  }

  /** @param {any} event */
  #hear(event) {
    const outer = current;
    current = event ?? {};
    for (const entry of this.entries) entry.handle?.(current);
    current = outer;
  }

  /** @param {any} event */
  #hearLater(event) {
    if (waiting.push(() => this.#hear(event)) === 1) void Promise.resolve().then(hearWaiting);
  }

  /** Goes behind the listeners that the page has added since. */
  goLast() {
    this.remove();
    if (this.entries.length > 0) this.add();
  }
}

/** @param {any} target @param {string} type @param {boolean} capture */
export function sharedListener(target, type, capture) {
  const ofTarget = listeners.get(target) ?? new Map();
  const shared = ofTarget.get(type + capture) ?? new Shared(target, type, capture);
  listeners.set(target, ofTarget.set(type + capture, shared));
  return /** @type {Shared} */ (shared);
}

/** Returns what stops it. @param {Shared} shared @param {Handler} handle */
function join(shared, handle) {
  /** @type {{ handle?: Handler }} */
  const entry = { handle };
  shared.entries = [...shared.entries, entry];
  if (shared.entries.length === 1) shared.add();
  return () => {
    if (!entry.handle) return;
    entry.handle = undefined;
    shared.entries = shared.entries.filter((other) => other !== entry);
    if (shared.entries.length === 0) shared.remove();
  };
}

/** The listeners of one source. */
export class Scope {
  /** @type {(() => unknown)[]} */
  #ends = [];
  #isFrame;

  /** @param {any} view The window. @param {import('./signals.js').Tell} tell */
  constructor(view, tell) {
    this.view = view;
    this.tell = tell;
    this.#isFrame = !!view?.performance?.now && view.performance !== performance;
  }

  /** Runs `end` when the source leaves. @param {() => unknown} end */
  defer(end) {
    this.#ends.push(end);
  }

  stop() {
    // A timer or a promise may still answer.
    this.tell = () => 0;
    for (const end of this.#ends.splice(0)) end();
  }

  /** Hears an event after the elements inside `target`, which may keep it. @param {any} target @param {string} type @param {Handler} handle */
  on(target, type, handle, capture = false) {
    if (target?.addEventListener) this.defer(join(sharedListener(target, type, capture), handle));
  }

  /** Hears an event before the page can hide it. Whatever ends a hold does. @param {any} target @param {string} type @param {Handler} handle */
  first(target, type, handle) {
    this.on(target, type, handle, true);
  }

  /**
   * Hears an event after the page's listeners, even those that are added later. Phaser, for one,
   * ignores an event whose default is already prevented.
   * @param {any} target @param {string} type @param {Handler} handle
   */
  last(target, type, handle) {
    this.on(target, type, handle);
    if (!target?.addEventListener || !(target.nodeType || target.window === target)) return;
    /** @type {any} */
    let timer;
    /** @type {() => void} */
    let leave;
    const watch = () => {
      leave = join(sharedListener(target, type, true), () => {
        sharedListener(target, type, false).goLast();
        leave();
        timer = this.view.setTimeout?.(watch, STAYS_LAST);
      });
    };
    watch();
    this.defer(() => (leave(), this.view.clearTimeout?.(timer)));
  }

  /** When an event happened, on the clock of `performance.now()`. @param {any} event */
  timeOf(event) {
    const stamp = event.timeStamp;
    // jsdom stamps events with the date, and a bare object has no stamp.
    if (!(typeof stamp === 'number' && stamp > 0 && stamp < 1e12)) return performance.now();
    // A stamp counts from the start of the window that made the event.
    if (!this.#isFrame || event instanceof Event) return stamp;
    return stamp + performance.now() - this.view.performance.now();
  }

  /** Tells Rust of something that is not frequent, and returns the answer. @param {number} kind @param {any} event */
  send(kind, event = {}, flags = 0, a = 0, b = 0) {
    return this.tell(kind, flags, this.timeOf(event), a, b, 0, 0, 0);
  }
}

/** The window of an element, a document or a window, or else the global one. @param {any} target */
export const windowOf = (target) => (target?.ownerDocument ?? target)?.defaultView ?? target?.window ?? globalThis.window;

/** @param {unknown} value */
export const finite = (value, otherwise = 0) => (Number.isFinite(value) ? /** @type {number} */ (value) : otherwise);

/** @param {any} event */
export const modifiersOf = (event) =>
  (event.shiftKey ? SHIFT : 0) | (event.ctrlKey ? CTRL : 0) | (event.altKey ? ALT : 0) | (event.metaKey ? META : 0) | (event.isTrusted ? TRUSTED : 0);

/** @param {any} event */
export const prevent = (event) => event.preventDefault?.();
