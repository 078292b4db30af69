// The keyboard's listeners.

import { pathOf, tagOf } from './elements.js';
import { KeyOwner } from './key-owner.js';
import { Scope, currentEvent, modifiersOf, prevent, windowOf } from './listen.js';
import { followEscapes, followFocus, followMenus, isBrowser, opensBrowserMenu } from './page.js';
import { ALT, CLICK, CTRL, INTERRUPTED, KEY_DOWN, KEY_LABEL, KEY_UP, MAY_REPEAT, META, REPEAT } from './signals.js';

// Copying a string into wasm costs several times what a number does, so codes and key values go by
// their place in this list. Past its end come the UTF-16 units. `src/keyboard/words.rs` reads it.
const MOST_WORDS = 1024;
/** The empty word, then a place each for a code and a value that are not remembered. */
const words = ['', '', ''];
/** @type {Map<unknown, number>} */
const places = new Map([['', 0]]);

/** @param {number} place */
export const wordAt = (place) => words[place];

/** @param {unknown} word @param {number} spare */
function placeOf(word, spare) {
  const known = places.get(word);
  if (known !== undefined || typeof word !== 'string') return known ?? 0;
  const place = words.length < MOST_WORDS && word.length <= 32 ? words.length : spare;
  if (place !== spare) places.set(word, place);
  words[place] = word;
  return place;
}

/** @param {unknown} key */
const valueOf = (key) => (typeof key === 'string' && key.length === 1 ? MOST_WORDS + key.charCodeAt(0) : placeOf(key, 2));

/** The modifiers that the event at hand shows to be up. Scripts leave the flags out, and Windows hides Ctrl from AltGr. */
export function deniedModifiers() {
  const event = currentEvent();
  return event.isTrusted && !event.getModifierState?.('AltGraph') ? ~modifiersOf(event) : 0;
}

/** @param {any} target @param {any} surface @param {boolean} byMeaning @param {import('./signals.js').Tell} tell */
export function listenToKeys(target, surface, byMeaning, tell) {
  target ??= globalThis.window;
  const view = windowOf(target) ?? target;
  const scope = new Scope(view, tell);
  const owner = new KeyOwner(scope, surface ?? (target?.tagName ? target : undefined));

  const interrupt = (/** @type {any} */ event) => scope.send(INTERRUPTED, event);
  const isFirefox = isBrowser(view, 'Firefox');
  /** Whether the last key to go down was an Alt, which Firefox on Windows and Linux then opens its menu bar for. */
  let isAltAlone = false;

  scope.last(target, 'keydown', (event) => {
    const { key } = event;
    // An input method's keys: down with keyCode 229, compositionstart, downs with isComposing.
    // https://github.com/bluesky-social/social-app/pull/4186
    // macOS gives a dead key that code too. https://github.com/atom/atom-keymap/pull/186
    if (event.isComposing || (event.keyCode === 229 && key !== 'Dead') || owner.isElsewhere(event)) return;
    const repeat = event.repeat ? REPEAT : isFirefox && event.isTrusted ? MAY_REPEAT : 0;
    const flags = (event.ctrlKey ? CTRL : 0) | (event.altKey ? ALT : 0) | (event.metaKey ? META : 0) | repeat;
    isAltAlone = false;
    if (scope.tell(KEY_DOWN, flags, scope.timeOf(event), placeOf(event.code, 1), valueOf(key), owner.keptKeys(event, key), 0, 0)) prevent(event);
    else if (key === 'Tab') owner.tabbed(event);
    else if (opensBrowserMenu(event, view)) interrupt(event);
    else isAltAlone = isFirefox && key === 'Alt' && !event.defaultPrevented && !isBrowser(view, 'Mac');
  });
  const up = (/** @type {any} */ event) => {
    const { code } = event;
    if (scope.tell(KEY_UP, 0, scope.timeOf(event), placeOf(code, 1), byMeaning ? valueOf(event.key) : 0, 0, 0, 0)) prevent(event);
    else if (code === 'Space') owner.spaceUp(event);
    else if (isAltAlone && event.key === 'Alt') interrupt(event);
  };
  if (target === view) {
    scope.first(view, 'keyup', up);
  } else {
    // An up counts anywhere, but an event on a target that is not in the page never gets to the window.
    /** @type {any} */
    let heard;
    scope.first(view, 'keyup', (event) => up((heard = event)));
    scope.first(target, 'keyup', (event) => (event === heard ? (heard = undefined) : up(event)));
    scope.on(target, 'blur', interrupt);
  }
  scope.first(view, 'focusin', (event) => owner.focused(pathOf(event)) && interrupt(event));
  scope.first(view, 'pointerdown', (event) => {
    const path = pathOf(event);
    owner.pressed(path);
    // The list of a select is a window of its own, which swallows the ups.
    if (tagOf(path[0]) === 'select') interrupt(event);
  });
  for (const type of ['pointerdown', 'mousedown', 'mouseup']) scope.first(view, type, (event) => scope.send(CLICK, event));
  followMenus(scope);
  followEscapes(scope);
  followFocus(scope);
  followLayout(scope);
  return Object.assign(scope, { isTyping: () => owner.isTyping(pathOf(currentEvent())) });
}

/**
 * Tells what each key types, now and whenever focus returns. Only Chromium knows before a press.
 * https://wicg.github.io/keyboard-map/
 * @param {Scope} scope
 */
function followLayout(scope) {
  const keyboard = scope.view?.navigator?.keyboard;
  const tell = (/** @type {Map<string, string>} */ layout) => layout.forEach?.((key, code) => scope.send(KEY_LABEL, {}, 0, placeOf(code, 1), valueOf(key)));
  // A frame without the `keyboard-map` permission is refused.
  const ask = () => keyboard?.getLayoutMap?.().then(tell, () => {});
  if (keyboard) scope.on(scope.view, 'focus', ask);
  ask();
}

/** Follows whether a key is down, for sources other than the keyboard. @param {Scope} scope @param {(event: any, down: boolean) => unknown} changed */
export function watchKeys(scope, changed) {
  scope.on(scope.view, 'keydown', (event) => changed(event, true));
  scope.first(scope.view, 'keyup', (event) => changed(event, false));
  scope.on(scope.view, 'blur', () => changed({}, false));
}
