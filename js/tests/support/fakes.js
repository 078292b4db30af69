// A page for tests in Node: plain targets, and events that carry only what a test gives them.

import { setMaxListeners } from 'node:events';

setMaxListeners(100);

/** Dispatches an event with these fields, and tells whether its default was prevented. */
export function fire(target, type, fields = {}) {
  const event = new Event(type, { cancelable: true });
  for (const [name, value] of Object.entries(fields)) Object.defineProperty(event, name, { value });
  target.dispatchEvent(event);
  return event.defaultPrevented;
}

export const down = (target, code, fields) => fire(target, 'keydown', { code, ...fields });
export const up = (target, code, fields) => fire(target, 'keyup', { code, ...fields });

/** A target that counts its listeners. */
export class Target extends EventTarget {
  listeners = 0;

  addEventListener(...args) {
    this.listeners++;
    super.addEventListener(...args);
  }

  removeEventListener(...args) {
    this.listeners--;
    super.removeEventListener(...args);
  }
}

/** A canvas with this bitmap, shown at `rect`, which a test may change. */
export function canvas(width = 800, height = 600, rect = { left: 0, top: 0, width, height }) {
  return Object.assign(new Target(), { width, height, rect, style: { touchAction: '' }, getBoundingClientRect: () => rect });
}

/** Sets globals for the length of a test. */
export function withGlobals(test, globals) {
  for (const [name, value] of Object.entries(globals)) {
    const before = Object.getOwnPropertyDescriptor(globalThis, name);
    Object.defineProperty(globalThis, name, { value, configurable: true, writable: true });
    test.after(() => (before ? Object.defineProperty(globalThis, name, before) : delete globalThis[name]));
  }
}

/** A pad of the standard layout, at rest. */
export function pad(index = 0, fields = {}) {
  const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
  return { index, id: 'Pad', connected: true, mapping: 'standard', buttons, axes: [0, 0, 0, 0], ...fields };
}

/** A custom provider. */
export function custom() {
  const handlers = new Set();
  return {
    handlers,
    disposed: 0,
    subscribe: (handler) => (handlers.add(handler), () => handlers.delete(handler)),
    dispose() {
      this.disposed++;
    },
    emit: (kind, code, value) => handlers.forEach((handler) => handler({ kind, code, value })),
  };
}

/** Collects what a provider or a pushed input emits. The result takes it, as `['down KeyW']`. */
export function record(source) {
  const heard = [];
  source.subscribe(({ kind, code, action }) => heard.push(`${kind} ${code ?? action}`));
  return () => heard.splice(0);
}

/** Runs a tick, and returns its edges as `['press jump']`. */
export function edges(input) {
  input.tick();
  return input.edges().map(({ kind, action }) => `${kind} ${action}`);
}
