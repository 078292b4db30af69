// The listeners for the mouse, pens, fingers and the wheel.

import { holds, pathOf } from './elements.js';
import { addSurface } from './key-owner.js';
import { watchKeys } from './keys.js';
import { Scope, finite, modifiersOf, prevent, windowOf } from './listen.js';
import { followFocus, followMenus, hasFocus } from './page.js';
import { Listening, isForGame, isMarkedForGame } from './pointer-owner.js';
import * as signal from './signals.js';

/** @param {any} surface @param {any} view @param {any} touchArea @param {boolean} ticked @param {import('./signals.js').Tell} tell */
export function listenToPointer(surface, view, touchArea, ticked, tell) {
  const scope = new Scope(view ?? windowOf(surface) ?? surface, tell);
  const pointer = new Pointer(scope, surface, ticked);
  addSurface(scope, surface);
  pointer.followPresses(touchArea);
  pointer.followMoves();
  pointer.followWheel();
  pointer.preventDefaults();
  for (const element of [surface, touchArea]) stopPanning(scope, element);
  followLayout(scope, surface);
  followMenus(scope);
  followFocus(scope);
  return scope;
}

class Pointer {
  #scope;
  #surface;
  #ticked;
  /** Whether the surface has been measured in this frame. */
  #isMeasured = false;
  /** Whether the mouse is held down on something of the page's. */
  #isPageDrag = false;
  /** Whether a real Ctrl is down. */
  #isCtrlDown = false;
  /** The last press, if it was the game's, and whether it was heard as a control to bind. @type {{ button: number, isChoice: boolean, touched?: unknown } | undefined} */
  #press;
  /** What each finger that must not pan the page landed on. @type {Map<unknown, unknown>} */
  #grips = new Map();

  /** @param {Scope} scope @param {any} surface @param {boolean} ticked */
  constructor(scope, surface, ticked) {
    this.#scope = scope;
    this.#surface = surface;
    this.#ticked = ticked;
  }

  /** @param {number} kind @param {any} event @param {number} flags */
  #send(kind, event, flags) {
    const { pointerType, clientX, clientY } = event;
    const device = pointerType === 'touch' ? signal.TOUCH : pointerType === 'pen' ? signal.PEN : 0;
    // An event with no `button` is about the left one, as a new PointerEvent is.
    const buttons = ((finite(event.buttons) & 31) << signal.BUTTONS_SHIFT) | (((finite(event.button) + 1) & 63) << signal.BUTTON_SHIFT);
    const [x, y] = [finite(clientX, NaN), finite(clientY, NaN)];
    return this.#scope.tell(kind, flags | device | buttons, this.#scope.timeOf(event), x, y, finite(event.movementX), finite(event.movementY), finite(event.pointerId, NaN));
  }

  #isListening = () => this.#scope.send(signal.ASK_LISTENING);

  /** Measuring can force a layout, so only a frame's first move does. */
  #frameFlag() {
    if (this.#isMeasured) return 0;
    const { view } = this.#scope;
    this.#isMeasured = this.#ticked || !!view.requestAnimationFrame;
    view.requestAnimationFrame?.(() => (this.#isMeasured = false));
    return signal.NEW_FRAME;
  }

  /** @param {any} event @param {boolean} isChoice */
  #down(event, isChoice) {
    const [{ view }, surface] = [this.#scope, this.#surface];
    // A touch drag, or a click whose default is prevented, gives a frame no focus.
    // https://github.com/godotengine/godot/pull/18753
    if (!hasFocus(view)) view.focus?.();
    this.#isPageDrag &&= event.pointerType === 'touch';
    this.#isMeasured = false;
    this.#press = { button: event.button, isChoice, touched: event.pointerType === 'touch' ? pathOf(event)[0] : undefined };
    const flags = signal.NEW_FRAME | (event.isTrusted ? signal.TRUSTED : 0) | (event.isPrimary ? signal.PRIMARY : 0);
    if (this.#send(signal.DOWN, event, flags) || surface.style) this.#grips.set(event.pointerId, event.target);
    try {
      // Capture brings the up from outside the window. It would take a child's click away.
      if (event.target === surface) surface.setPointerCapture?.(event.pointerId);
    } catch {
      // It throws while the pointer is locked. https://w3c.github.io/pointerevents/#setting-pointer-capture
    }
  }

  /** @param {any} touchArea */
  followPresses(touchArea) {
    const [scope, surface] = [this.#scope, this.#surface];
    const listening = new Listening(scope, this.#isListening);
    /** @type {any} */
    let taken;
    scope.first(scope.view, 'pointerdown', (event) => {
      const isTouch = event.pointerType === 'touch';
      const path = pathOf(event);
      const isChoice = !isTouch && !!this.#isListening() && listening.hears(event);
      const isBeside = isTouch && path.includes(touchArea) && !path.includes(surface) && isForGame(event, touchArea);
      this.#press = undefined;
      this.#isPageDrag ||= !isTouch;
      taken = isChoice || isBeside || isMarkedForGame(event, surface) ? event : undefined;
      if (isChoice) event.stopPropagation?.();
      if (taken) this.#down(event, isChoice);
    });
    scope.on(surface, 'pointerdown', (event) => event !== taken && isForGame(event, surface) && this.#down(event, false));
    // After a native drag, Safari leaves out the next pointerdown. https://github.com/adobe/react-spectrum/issues/2322
    let isAfterDrag = false;
    for (const type of ['dragend', 'pointerdown']) scope.first(scope.view, type, () => (isAfterDrag = type === 'dragend'));
    scope.on(surface, 'mousedown', (event) => {
      if (isAfterDrag && isForGame(event, surface)) this.#down(event, false);
      isAfterDrag = false;
    });

    // A second hearing of an up or a cancel finds nothing left to end.
    for (const target of new Set([scope.view, surface])) {
      for (const type of ['pointerup', 'pointercancel']) {
        scope.first(target, type, (event) => {
          const press = this.#press;
          // The click, if there is one, comes in this same task. Any later one is made by a key.
          if (press?.isChoice && !press.button) setTimeout(() => (press.isChoice = false));
          this.#grips.delete(event.pointerId);
          this.#isPageDrag &&= event.pointerType === 'touch';
          this.#send(type === 'pointerup' ? signal.UP : signal.CANCEL, event, target === surface ? signal.ON_SURFACE : 0);
        });
      }
    }
    // Browsers pan even if every pointer event is prevented, and a window has no `touch-action`.
    scope.first(scope.view, 'touchmove', (event) => event.cancelable && [...this.#grips.values()].includes(event.target) && prevent(event));
  }

  followMoves() {
    const [scope, surface] = [this.#scope, this.#surface];
    const move = (/** @type {any} */ event, /** @type {boolean} */ isOnSurface) => {
      this.#isPageDrag &&= event.buttons > 0;
      if (isOnSurface && event.ctrlKey) this.#isCtrlDown = true;
      this.#send(signal.MOVE, event, this.#frameFlag() | (isOnSurface ? signal.ON_SURFACE : 0) | (this.#isPageDrag ? signal.PAGE_DRAG : 0));
    };
    const cross = (/** @type {any} */ event, /** @type {boolean} */ isOver) =>
      this.#send(signal.CROSS, event, (isOver ? signal.ON_SURFACE : 0) | (event.isPrimary === false ? 0 : signal.PRIMARY));
    scope.on(surface, 'pointerenter', (event) => cross(event, true));
    scope.on(surface, 'pointerleave', (event) => cross(event, false));
    if (surface === scope.view) return scope.first(surface, 'pointermove', (event) => move(event, true));

    let isOverMark = false;
    scope.first(scope.view, 'pointerover', (event) => {
      if (isOverMark !== (isOverMark = isMarkedForGame(event, surface))) cross(event, isOverMark);
    });

    const moves = new Scope(scope.view, scope.tell);
    /** @type {any} */
    let heard;
    // Calling a listener is most of what a move costs, so one on the window does for a surface that it can see.
    const listen = () => {
      moves.stop();
      if (scope.view.document && surface.getRootNode?.() === scope.view.document) {
        moves.first(scope.view, 'pointermove', (event) => move(event, event.target === surface || isOverMark || holds(surface, event.target)));
      } else {
        moves.first(surface, 'pointermove', (event) => move((heard = event), true));
        moves.on(scope.view, 'pointermove', (event) => (event === heard ? (heard = undefined) : move(event, isOverMark)));
      }
    };
    listen();
    // The page may have put the surface elsewhere.
    scope.on(surface, 'pointerenter', listen);
    scope.defer(() => moves.stop());
  }

  followWheel() {
    const [scope, surface] = [this.#scope, this.#surface];
    watchKeys(scope, (event, down) => {
      if (down || this.#isCtrlDown) this.#isCtrlDown = !!event.ctrlKey;
    });
    const turn = (/** @type {any} */ event) => {
      // A pinch on a trackpad is a wheel event with ctrlKey, and no Ctrl down before it.
      // https://github.com/mdn/content/pull/40465
      const flags = modifiersOf(event) | (event.ctrlKey && !this.#isCtrlDown ? signal.PINCH : 0);
      // Firefox gives lines only if deltaMode is read before the deltas. https://github.com/pixijs/pixijs/pull/8972
      const unit = finite(event.deltaMode);
      if (scope.tell(signal.WHEEL, flags, scope.timeOf(event), unit, finite(event.deltaX), finite(event.deltaY), finite(event.wheelDeltaX), finite(event.wheelDeltaY))) prevent(event);
    };
    /** @type {any} */
    let taken;
    scope.first(scope.view, 'wheel', (event) => {
      const isChoice = this.#isListening();
      taken = isChoice || isMarkedForGame(event, surface) ? event : undefined;
      if (isChoice) event.stopPropagation?.();
      if (taken) turn(event);
    });
    scope.last(surface, 'wheel', (event) => event !== taken && isForGame(event, surface) && turn(event));
  }

  /** Keeps the browser from acting on the buttons that the game uses. */
  preventDefaults() {
    const [scope, surface] = [this.#scope, this.#surface];
    const ask = (/** @type {any} */ event) => {
      const question = event.type === 'contextmenu' ? signal.ASK_MENU : event.type === 'dragstart' ? signal.ASK_DRAG : signal.ASK_BUTTON;
      return scope.send(question, event, 0, finite(event.button));
    };
    for (const type of ['mousedown', 'mouseup', 'click', 'auxclick', 'contextmenu', 'dragstart']) {
      scope.first(scope.view, type, (event) => {
        const { button, isChoice, touched } = this.#press ?? {};
        // The click of a tap goes to what is under the finger as it lifts, such as a menu that the tap opened.
        const isGhost = touched && event.detail > 0 && !pathOf(event).includes(touched) && event.target !== surface;
        if (isGhost || (isChoice && (event.button === button || type === 'contextmenu'))) {
          prevent(event);
          event.stopPropagation?.();
        } else if (((button && event.button === button) || isMarkedForGame(event, surface)) && ask(event)) {
          // What follows a press is the game's even if a menu has since opened under the pointer.
          prevent(event);
        }
      });
      if (type !== 'click') scope.on(surface, type, (event) => ask(event) && isForGame(event, surface) && prevent(event), type === 'contextmenu');
    }
  }
}

/** How many sources keep each element from panning, and the `touch-action` that the page gave it. @type {WeakMap<object, { count: number, before: string }>} */
const claims = new WeakMap();

/** https://w3c.github.io/pointerevents/#declaring-direct-manipulation-behavior @param {Scope} scope @param {any} element */
function stopPanning(scope, element) {
  const style = element?.style;
  if (!style) return;
  const claim = claims.get(style) ?? { count: 0, before: '' };
  claims.set(style, claim);
  if (claim.count++ === 0) claim.before = style.touchAction;
  style.touchAction = 'none';
  scope.defer(() => --claim.count || (style.touchAction = claim.before));
}

/**
 * After a scroll or a resize a still pointer is elsewhere on the surface, and no move says so.
 * https://github.com/elastic/kibana/issues/23980
 * @param {Scope} scope @param {any} surface
 */
function followLayout(scope, surface) {
  const changed = () => scope.send(signal.LAYOUT);
  scope.first(scope.view, 'scroll', changed);
  scope.on(scope.view, 'resize', changed);
  const view = surface.nodeType === 1 ? windowOf(surface) : undefined;
  for (const Observer of [view?.ResizeObserver, view?.MutationObserver]) {
    const observer = Observer && new Observer(changed);
    observer?.observe(surface, { attributeFilter: ['width', 'height'] });
    scope.defer(() => observer?.disconnect?.());
  }
}

/** Whether the player has fingers and no mouse, as on a phone. @param {any} surface */
export const isTouchScreen = (surface) => !!windowOf(surface)?.matchMedia?.('(pointer: coarse)')?.matches;
