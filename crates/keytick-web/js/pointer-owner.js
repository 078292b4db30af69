// Whether a press or a turn of the wheel is the game's or the page's.

import { inside, isModal, keysOf, markOn, pathOf, scrolls, tagOf } from './elements.js';

/** @param {any} element */
const isControl = (element) => keysOf(element) > 0 || tagOf(element) === 'label';

/** @param {any} element */
const isShownMenu = (element) => tagOf(element) === 'keytick-menu' && element.hasAttribute('shown');

/** @param {any} element */
const isWidget = (element) => isControl(element) || isShownMenu(element) || isModal(element) || /^(dialog|keytick-controls)$/.test(tagOf(element) ?? '') || !!element.popover || element.getAttribute?.('draggable') === 'true';

/** Whether an event that has reached `area` is the game's. @param {any} event @param {any} area */
export function isForGame(event, area) {
  const path = pathOf(event);
  const mark = markOn(path, area);
  if (mark) return mark === 'game';
  const [aim] = path;
  // The page's own scrollbars.
  if (tagOf(aim) === 'html' && aim.clientWidth > 0 && (event.clientX >= aim.clientWidth || event.clientY >= aim.clientHeight)) return false;
  // With no target, a canvas that is most of a box that scrolls is the game, and a small one is a picture in a list.
  const isList = (/** @type {any} */ box) => scrolls(box) && !(tagOf(aim) === 'canvas' && 2 * aim.clientWidth > box.clientWidth);
  return !inside(path, area).some((element) => isWidget(element) || isList(element));
}

/** Whether an event outside the surface is aimed at something marked as the game's. @param {any} event @param {any} surface */
export function isMarkedForGame(event, surface) {
  const path = pathOf(event);
  return !path.includes(surface) && markOn(path, surface) === 'game';
}

/** While the game listens for a control to bind, any press may be the player's choice. */
export class Listening {
  /** The control whose click may have begun the listening, and where it was. @type {{ element: any, rect: any } | undefined} */
  #opener;

  /** @param {import('./listen.js').Scope} scope @param {() => unknown} isListening */
  constructor(scope, isListening) {
    scope.first(scope.view, 'click', (event) => {
      const element = pathOf(event).find(isControl);
      const opener = (this.#opener = element && { element, rect: element.getBoundingClientRect?.() });
      // A click that ends the listening was on Cancel.
      if (isListening()) setTimeout(() => this.#opener === opener && !isListening() && (this.#opener = undefined));
    });
  }

  /** A left click on any control but the slot's own, such as Cancel, stays the page's. @param {any} event */
  hears(event) {
    const path = pathOf(event);
    const control = path.find(isControl);
    if (event.button > 0 || !control || markOn(path, undefined) === 'game') return true;
    const { element, rect } = this.#opener ?? {};
    // A menu that is drawn anew has another element in the slot's place.
    const isThere = event.clientX >= rect?.left && event.clientX < rect.right && event.clientY >= rect.top && event.clientY < rect.bottom;
    return path.includes(element) || (element?.isConnected === false && isThere);
  }
}
