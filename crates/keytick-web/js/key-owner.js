// Which keys the page keeps from the game, given what has focus and how it got there.

import { BUTTON, SCROLLER, TEXT, holds, inside, isModal, keysOf, markOn, pathOf, scrolls, select, tagOf } from './elements.js';
import { ALL_KEYS, ASK_LISTENING, ENTER, ESCAPE, TYPING } from './signals.js';

/** The surface of each source on the page. @type {any[]} */
const surfaces = [];
/** Those of the keyboard sources. @type {any[]} */
const games = [];
/** The game that was last focused or pressed. @type {any} */
let lastGame;
/** The keyboard sources, each with its surface. @type {Map<import('./listen.js').Scope, any>} */
const keyboards = new Map();
/** The last key, and the games that were listening for a control when it came. @type {{ event?: unknown, games: any[] }} */
let choice = { games: [] };

/** The first game to hear a key may stop listening, so all are asked beforehand. @param {unknown} event @param {unknown} page */
function listeningGames(event, page) {
  if (choice.event !== event) {
    choice = { event, games: [] };
    for (const [scope, surface] of keyboards) if (scope.view?.document === page && scope.send(ASK_LISTENING)) choice.games.push(surface);
  }
  return choice.games;
}

/** @param {import('./listen.js').Scope} scope @param {any[]} list @param {any} element */
function enlist(scope, list, element) {
  if (!element?.nodeType) return;
  list.push(element);
  scope.defer(() => {
    list.splice(list.indexOf(element), 1);
    if (!games.includes(lastGame)) lastGame = undefined;
  });
}

/** Notes where a game is, for keyboard sources that are not told. @param {import('./listen.js').Scope} scope @param {any} surface */
export const addSurface = (scope, surface) => enlist(scope, surfaces, surface);

/** @param {any} element */
const isFocusable = (element) => element.tabIndex >= 0 || !!element.hasAttribute?.('tabindex');

/** @param {any} element */
const isClosed = (element) => tagOf(element) === 'dialog' && !element.open;

/** The modal dialog on a path, unless the game is in it. @param {any[]} path @param {any} surface */
export const modalOn = (path, surface) =>
  path.find((element) => isModal(element) && !(surface?.nodeType ? [surface] : surfaces).some((game) => holds(element, game)));

export class KeyOwner {
  #surface;
  #page;
  /** What the last click outside the UI landed on. Focus that rests there did not come by keyboard. @type {any[]} */
  #clicked = [];
  /** What has been clicked since the last Tab. */
  #everClicked = new WeakSet();
  /** What was last focused or pressed, and what was before that. @type {any[]} */
  #used = [];
  /** Whether the page is answering a click of the mouse. */
  #isInClick = false;
  /** The last modal dialog that had focus. Keys go to the body if its focused part is removed. @type {any} */
  #modal;
  /** The last key that set out for an open dialog, which its handlers may since have closed. @type {any} */
  #keyInDialog;
  /** @type {(() => void) | undefined} */
  #watchDialogs;

  /** @param {import('./listen.js').Scope} scope @param {any} surface */
  constructor(scope, surface) {
    this.#surface = surface;
    this.#page = scope.view?.document;
    enlist(scope, games, surface);
    keyboards.set(scope, surface);
    scope.defer(() => (keyboards.delete(scope), (choice = { games: [] })));
    addSurface(scope, surface);
    scope.first(scope.view, 'click', (event) => {
      // A click that a key makes has no count.
      this.#isInClick = event.detail > 0;
      if (this.#isInClick) setTimeout(() => (this.#isInClick = false));
    });
    // A second listener makes every key cost more, so it waits for the page's first dialog.
    this.#watchDialogs = () => {
      this.#watchDialogs = undefined;
      scope.first(scope.view, 'keydown', (event) => (this.#keyInDialog = pathOf(event).some(isClosed) ? undefined : event));
    };
    this.#modal = select(this.#page, 'querySelector', 'dialog:modal');
    if (this.#modal) this.#watchDialogs();
    // A game often starts in the click of a button. A select shows its focus ring even then,
    // and jsdom, which has no `checkVisibility`, knows nothing of rings.
    const focused = this.#page?.activeElement;
    if (select(focused, 'matches', ':hover, :not(:focus-visible)') && focused.checkVisibility && focused !== this.#page.body) this.#clicked = [focused];
    lastGame = games.find((game) => holds(game, focused)) ?? lastGame;
  }

  /** A pointer went down. @param {any[]} path */
  pressed(path) {
    this.#noteUse(path);
    // A dialog gives focus back to the button that opened it, which is then still a clicked one.
    if (this.#isUi(path)) return;
    // Focus stays where it is if the press is prevented, as Phaser does on its canvas.
    let focused = this.#page?.activeElement;
    while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
    const labelled = path.find((element) => element.control)?.control;
    this.#clicked = [...inside(path, this.#page?.body), labelled, focused === this.#page?.body ? undefined : focused];
    for (const element of path) this.#everClicked.add(element);
  }

  /** Focus moved. Tells whether the player is now typing. @param {any[]} path */
  focused(path) {
    this.#noteUse(path);
    const dialog = path.find((element) => tagOf(element) === 'dialog');
    if (dialog) this.#watchDialogs?.();
    if (dialog && isModal(dialog)) this.#modal = dialog;
    // A panel that is closed by mouse often gives focus to the button that opened it.
    if (this.#isInClick && keysOf(path[0]) === BUTTON && !this.#isUi(path)) this.#clicked = [path[0]];
    return this.isTyping(path);
  }

  /** @param {any[]} path */
  isTyping(path) {
    return markOn(path, this.#surface) !== 'game' && this.#keysOfFocused(path) === TEXT;
  }

  /** The page got a Tab, so whatever has focus next was reached by keyboard. @param {any} event */
  tabbed(event) {
    if (this.#isUi(pathOf(event))) return;
    this.#clicked = [];
    this.#everClicked = new WeakSet();
  }

  /** An unbound Space is coming up. @param {any} event */
  spaceUp(event) {
    const path = pathOf(event);
    if (!this.#clicked.includes(path[0]) || keysOf(path[0]) !== BUTTON || this.#isUi(path)) return;
    path[0].blur?.();
    // WebKit keeps a button pressed after it has lost focus, and would still click it.
    if (select(path[0], 'matches', ':active')) event.preventDefault?.();
  }

  /** Whether a key belongs to another game on the page. @param {unknown} event */
  isElsewhere(event) {
    const own = this.#surface;
    if (games.length < 2 || !own?.nodeType) return false;
    const listening = listeningGames(event, this.#page);
    if (listening.length > 0) return !listening.includes(own);
    if (lastGame === own || !isFocusable(own)) return false;
    const isRival = (/** @type {any} */ game) => game.isConnected && game.ownerDocument === own.ownerDocument && isFocusable(game) && !holds(game, own) && !holds(own, game);
    return lastGame?.isConnected ? isRival(lastGame) : games.some(isRival);
  }

  /** The groups of keys that the page keeps, for this keydown. @param {any} event @param {unknown} key */
  keptKeys(event, key) {
    const { target } = event;
    // Most keys are aimed at the body, whose path is known.
    const kept = target?.tagName ? this.#keptOn(target === this.#page?.body ? [target] : pathOf(event), event) : 0;
    return key === 'Escape' && select(this.#page, 'querySelector', ':popover-open:not([popover=manual])') ? kept | ESCAPE : kept;
  }

  /** @param {any[]} path @param {any} event */
  #keptOn(path, event) {
    // Focus stays in a dialog that has closed until the next frame is drawn.
    if (!this.#watchDialogs && event !== this.#keyInDialog && path.some(isClosed)) path = [this.#page.body];
    const mark = markOn(path, this.#surface);
    if (mark === 'game') return 0;
    const keys = this.#keysOfFocused(path);
    if (keys >= ALL_KEYS || mark || this.#isInModal(path)) return ALL_KEYS | (keys & TYPING);
    // A panel that closes gives focus back to the button that opened it, which is still a clicked one.
    if (this.#everClicked.has(path[0]) && this.#used[1]?.checkVisibility?.({ visibilityProperty: true }) === false) this.#clicked = [path[0]];
    if (this.#clicked.includes(path[0])) {
      // With no focus, a button or a link is not clicked again, and the key need not be prevented.
      if (event.key === 'Enter' && keys & ENTER && !(keys & ~BUTTON)) path[0].blur?.();
      return 0;
    }
    if (this.#clicked.length > 0) this.#clicked = [];
    return keys;
  }

  /** @param {any[]} path @returns {number} */
  #keysOfFocused(path) {
    const [focused] = path;
    const tag = tagOf(focused);
    if (tag === 'body' || focused === this.#surface) return focused.isContentEditable || focused.editContext ? TEXT : 0;
    // An event shows nothing of a closed shadow root, but the game's own surface does.
    const root = this.#surface?.getRootNode?.();
    if (root?.host === focused && root.activeElement) return this.#keysOfFocused([root.activeElement]);
    // A part of a widget, such as a button in a toolbar, has the widget's keys too.
    const keys = inside(path, this.#surface).reduce((all, element) => all | keysOf(element), 0);
    if (keys) return keys;
    if (scrolls(focused)) return SCROLLER;
    // Focus on what cannot take focus is really in its closed shadow root, and may be in a field.
    return tag !== 'dialog' && tag !== 'html' && !isFocusable(focused) && select(focused, 'matches', ':focus') ? TEXT : 0;
  }

  /** @param {any[]} path */
  #isUi(path) {
    return markOn(path, this.#surface) === 'ui' || !!modalOn(path, this.#surface);
  }

  /** @param {any[]} path */
  #isInModal(path) {
    if (this.#modal && !select(this.#modal, 'matches', ':modal')) this.#modal = select(this.#page, 'querySelector', 'dialog:modal');
    if (path[0] !== this.#page?.body) return !!modalOn(path, this.#surface);
    return !!this.#modal && markOn([this.#modal], this.#surface) !== 'game' && !!modalOn([this.#modal], this.#surface);
  }

  /** @param {any[]} path */
  #noteUse(path) {
    lastGame = path.find((element) => games.includes(element)) ?? lastGame;
    if (path[0] !== this.#used[0]) this.#used = [path[0], this.#used[0]];
  }
}
