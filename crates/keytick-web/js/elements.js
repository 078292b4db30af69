// What an element of the page is, as far as input goes.

import { parentOf, styleOf } from './measure.js';
import { ALL_KEYS, ARROWS, CHARACTERS, ENTER, ESCAPE, PAGING, SPACE, TAB, TYPING } from './signals.js';

export const TEXT = ALL_KEYS | TYPING;
export const BUTTON = TAB | ENTER | SPACE;
const SLIDER = TAB | ARROWS | PAGING;
const LIST = BUTTON | SLIDER;
export const SCROLLER = SLIDER | SPACE;

/** The keys of each ARIA role. https://www.w3.org/WAI/ARIA/apg/patterns/ @type {[string, number][]} */
const ROLES = [
  ['link', TAB | ENTER],
  ['checkbox', TAB | SPACE],
  ['button switch', BUTTON],
  ['radio radiogroup', TAB | SPACE | ARROWS],
  ['slider scrollbar toolbar', SLIDER],
  ['tab tablist grid gridcell', LIST],
  ['listbox option tree treeitem', LIST | CHARACTERS],
  ['combobox menu menubar menuitem menuitemcheckbox menuitemradio', LIST | CHARACTERS | ESCAPE],
  ['textbox searchbox spinbutton', TEXT],
];
const BY_ROLE = new Map(ROLES.flatMap(([roles, keys]) => roles.split(' ').map((role) => [role, keys])));

/** XHTML has its tags in small letters, and HTML in capitals. @param {any} element @returns {string | undefined} */
export const tagOf = (element) => element.localName ?? element.tagName?.toLowerCase();

/** `'ui'` or `'game'`, if the page has marked this element. @param {any} element @returns {string | undefined} */
function markOf(element) {
  const mark = element.getAttribute?.('data-keytick')?.trim().toLowerCase();
  return mark === 'ui' || mark === 'game' ? mark : undefined;
}

/** The groups of keys that a link or a control works by, or 0 for any other element. @param {any} element @returns {number} */
export function keysOf(element) {
  const tag = tagOf(element);
  // jsdom knows only the attribute.
  const isEditable = element.isContentEditable ?? (element.contentEditable === 'true' || /^(|true|plaintext-only)$/.test(element.getAttribute?.('contenteditable')));
  if (isEditable || element.editContext) return TEXT;
  const byRole = BY_ROLE.get(element.getAttribute?.('role')) ?? 0;
  if (tag === 'input' || tag === 'textarea') {
    if (/^(button|submit|reset|image|color|file)$/.test(element.type)) return BUTTON;
    return BY_ROLE.get(element.type === 'range' ? 'slider' : element.type) ?? (element.readOnly ? ALL_KEYS : TEXT);
  }
  if (tag === 'button' || tag === 'summary') return BUTTON | byRole;
  if (tag === 'select' || tag === 'option') return LIST | CHARACTERS;
  if ((tag === 'video' || tag === 'audio') && element.controls) return LIST;
  return (tag === 'a' || tag === 'area') && element.href ? TAB | ENTER | byRole : byRole;
}

/** Whether this is a box with more in it than shows, that the player can scroll. @param {any} element */
export function scrolls(element) {
  if (/^(body|html)$/.test(tagOf(element) ?? 'html')) return false;
  const style = styleOf(element);
  return (/auto|scroll/.test(style?.overflowY) && element.scrollHeight > element.clientHeight)
    || (/auto|scroll/.test(style?.overflowX) && element.scrollWidth > element.clientWidth);
}

/** Older browsers and jsdom throw on a selector that they do not know. @param {any} root @param {'matches' | 'querySelector'} method @param {string} selector */
export function select(root, method, selector) {
  try {
    return root?.[method]?.(selector);
  } catch {
    return undefined;
  }
}

/** For an element that has focus in it. A dialog that is not open was closed by the key at hand. @param {any} element */
export const isModal = (element) =>
  element.getAttribute?.('aria-modal') === 'true' || (tagOf(element) === 'dialog' && (!element.open || !!select(element, 'matches', ':modal')));

/** Whether `inner` is `outer` or lies in it. @param {any} outer @param {any} inner */
export function holds(outer, inner) {
  outer = outer?.documentElement ?? outer;
  while (inner && inner !== outer) inner = parentOf(inner);
  return !!inner;
}

/**
 * What an event passes through, from the inside out. Outside a shadow root, `target` is only the host.
 * https://github.com/storybookjs/storybook/issues/23790
 * @param {any} event @returns {any[]}
 */
export function pathOf(event) {
  const path = typeof event.composedPath === 'function' ? event.composedPath() : undefined;
  return path?.length ? path : [event.target ?? {}];
}

/** The part of a path that lies inside `element`, or all of it. @param {any[]} path @param {any} element */
export const inside = (path, element) => (path.includes(element) ? path.slice(0, path.indexOf(element)) : path);

/** The mark that is nearest to the start of a path. Those outside the game's surface do not reach into it. @param {any[]} path @param {any} surface */
export function markOn(path, surface) {
  for (const element of path) {
    const mark = markOf(element);
    if (mark || element === surface) return mark;
  }
  return undefined;
}
