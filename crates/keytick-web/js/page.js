// What the page does to a game: it takes focus away, and opens menus that swallow the ups.

import { sharedListener } from './listen.js';
import { BLUR, FOCUS, INTERRUPTED } from './signals.js';

/** @typedef {import('./listen.js').Scope} Scope */

const CAPTURING = 1;

/** @param {any} view @param {string} name */
export const isBrowser = (view, name) => !!view?.navigator?.userAgent?.includes(name);

/** Whether keys reach this window. jsdom says no until an element is focused. @param {any} view */
export const hasFocus = (view) => view?.document?.hasFocus?.() !== false || isBrowser(view, 'jsdom');

/** @param {Scope} scope */
export function followFocus(scope) {
  const { view } = scope;
  const page = view?.document ?? globalThis.document;
  // Leaving by Alt-Tab, a tab switch or navigation swallows the ups: W down, blur, (W up).
  // https://github.com/playcanvas/engine/pull/2860
  for (const type of ['blur', 'pagehide']) scope.on(view, type, (event) => scope.send(BLUR, event));
  scope.on(view, 'focus', (event) => scope.send(FOCUS, event));
  const look = (/** @type {any} */ event) => {
    if (page?.hidden || page?.visibilityState === 'hidden') scope.send(BLUR, event);
    else if (hasFocus(view)) scope.send(FOCUS, event);
  };
  scope.on(page, 'visibilitychange', look);
  scope.on(view, 'pageshow', look);
  if (!hasFocus(view)) scope.send(BLUR);
}

/**
 * Tells when the browser opens a menu or starts a drag: Shift down, right down, menu, (both up).
 * https://github.com/xeokit/xeokit-sdk/issues/1980
 * @param {Scope} scope
 */
export function followMenus(scope) {
  const { view } = scope;
  const interrupt = (/** @type {any} */ event) => scope.send(INTERRUPTED, event);
  unlessPrevented(scope, 'contextmenu', interrupt);
  unlessPrevented(scope, 'dragstart', (event) => event.isTrusted && interrupt(event));
  if (!isBrowser(view, 'Firefox')) return;
  // Under Shift, Firefox opens its menu with no contextmenu and no blur. On Windows it does so at the up.
  for (const type of ['mousedown', 'mouseup']) {
    scope.first(view, type, (event) => event.isTrusted && event.button === 2 && event.shiftKey && !view.document?.pointerLockElement && interrupt(event));
  }
}

/** The last `pointerlockchange` that a source brought about by giving the lock up. @type {unknown} */
let givenUp;

/** Several sources may see one lock, and none of them is to take this end for a loss. @param {any} page */
export const noteUnlock = (page) => page?.nodeType && page.addEventListener('pointerlockchange', (/** @type {unknown} */ event) => (givenUp = event), { capture: true, once: true });

/** @param {unknown} event */
export const isGivenUp = (event) => event === givenUp;

/**
 * The Escape that ends a lock or leaves the full screen never reaches the page. After it, Chromium
 * drops every keyup until the next keydown. https://github.com/GDevelopApp/GDevelop-extensions/issues/2010
 * @param {Scope} scope
 */
export function followEscapes(scope) {
  const { view } = scope;
  if (!isBrowser(view, 'Chrome')) return;
  const page = view.document;
  const interrupt = (/** @type {any} */ event) => event.isTrusted && scope.send(INTERRUPTED, event);
  scope.on(page, 'pointerlockchange', (event) => page.pointerLockElement || isGivenUp(event) || interrupt(event));
  scope.on(page, 'fullscreenchange', (event) => page.fullscreenElement || interrupt(event));
  scope.on(view.matchMedia?.('(display-mode: fullscreen)'), 'change', (event) => event.matches || interrupt(event));
  // Nor does its print dialog send a blur. https://github.com/jaywcjlove/hotkeys-js/issues/509
  scope.on(view, 'beforeprint', interrupt);
}

/** Whether a keydown opens a menu of the browser's own, which swallows the ups and sends no blur. @param {any} event @param {any} view */
export function opensBrowserMenu(event, view) {
  if (!event.isTrusted || event.defaultPrevented || event.repeat || event.ctrlKey || isBrowser(view, 'Mac')) return false;
  // The letters of Firefox's menus depend on its language.
  return event.key === 'F10' || (event.altKey && (isBrowser(view, 'Firefox') ? /^\p{L}$/u : /^[ef]$/).test(event.key));
}

/** Any listener may yet prevent an event, so the last one judges; or a timer, if it never hears. @param {Scope} scope @param {string} type @param {(event: any) => unknown} happened */
function unlessPrevented(scope, type, happened) {
  const { view } = scope;
  /** @type {any} */
  let undecided;
  const judge = (/** @type {any} */ event) => {
    undecided = undefined;
    if (event && !event.defaultPrevented) happened(event);
  };
  scope.on(view, type, judge);
  scope.first(view, type, (event) => {
    if (event.eventPhase !== CAPTURING) return;
    sharedListener(view, type, false).goLast();
    undecided = event;
    setTimeout(() => judge(undecided));
  });
}
