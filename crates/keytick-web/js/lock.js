// The pointer lock's listeners and requests.

import { holds, pathOf } from './elements.js';
import { addSurface, modalOn } from './key-owner.js';
import { watchKeys } from './keys.js';
import { Scope, finite, windowOf } from './listen.js';
import { isGivenUp, noteUnlock } from './page.js';
import { GIVEN_UP, LOCK_CHANGE, LOCK_REFUSED, MODAL, MOVE, RAW } from './signals.js';

/**
 * @param {any} target @param {any} source What has `pointerLockElement`.
 * @param {boolean} withMotion @param {boolean} watchOnly @param {import('./signals.js').Tell} tell
 */
export function listenToLock(target, source, withMotion, watchOnly, tell) {
  // The clone of a template has an inert document until it is put in the page.
  const page = ((target.nodeType || target.window) && windowOf(target)?.document) || (target.ownerDocument ?? globalThis.document);
  const lock = new Lock(target, source ?? page, withMotion, watchOnly, tell);
  // A test's stand-in for the document may have no events of its own.
  const documents = new Set([source ?? page, page]);
  for (const each of documents) lock.on(each, 'pointerlockchange', (event) => lock.send(LOCK_CHANGE, event, (lock.isRaw && lock.isPromised ? RAW : 0) | (isGivenUp(event) ? GIVEN_UP : 0)));
  lock.on(source ?? page, 'pointerlockerror', () => lock.isPromised || lock.refuse(undefined));
  lock.first(lock.view, 'focusin', (event) => modalOn(pathOf(event), target) && lock.send(MODAL, event));
  addSurface(lock, target);
  if (!withMotion) return lock;

  /** @type {any} */
  let heard;
  const move = (/** @type {any} */ event) => {
    if (event !== heard && lock.isHeld()) lock.send(MOVE, (heard = event), 0, finite(event.movementX), finite(event.movementY));
  };
  for (const each of new Set([target, ...documents, lock.view])) {
    lock.first(each, 'pointermove', move);
    // A real mousemove repeats its pointermove. A script's may come alone.
    lock.first(each, 'mousemove', (event) => event.isTrusted || move(event));
  }
  return lock;
}

class Lock extends Scope {
  /** Whether to ask for raw motion: true until the browser says that it has none. */
  isRaw = true;
  /** Whether the last request gave a promise, which reports a refusal better than the event. */
  isPromised = false;
  /** The browser's reason for the last refusal. @type {unknown} */
  error;
  #target;
  /** What asks for the lock, unless this source only watches. */
  #element;
  #source;
  /** Whether the lock of an element inside the target is another's. */
  #isExact;
  #isEscapeDown = false;
  #isWaiting = false;

  /** @param {any} target @param {any} source @param {boolean} isExact @param {boolean} watchOnly @param {import('./signals.js').Tell} tell */
  constructor(target, source, isExact, watchOnly, tell) {
    super(windowOf(target), tell);
    // A window or a document cannot be locked, but its root element can.
    this.#target = (target === this.view ? target.document : target)?.documentElement ?? target;
    this.#source = source;
    this.#isExact = isExact;
    if (watchOnly) return;
    this.#element = this.#target;
    this.defer(() => (this.#isWaiting = false));
    watchKeys(this, (event, down) => {
      if (down ? event.keyCode !== 27 : !this.#isEscapeDown || (event.type && event.keyCode !== 27)) return;
      this.#isEscapeDown = down;
      if (!down) setTimeout(() => this.#isWaiting && this.#ask());
    });
  }

  isHeld() {
    const holder = this.#holder();
    return holder === this.#target || (!this.#isExact && holds(this.#target, holder));
  }

  /** Tells whether it asked, or will. */
  request() {
    if (!this.#source || !this.#element?.requestPointerLock || this.isHeld()) return false;
    // A lock that is granted while Escape is down is taken away by its repeat or its up.
    const event = this.view?.event;
    this.#isEscapeDown ||= event?.type === 'keydown' && event.keyCode === 27;
    this.#isWaiting = true;
    if (!this.#isEscapeDown) this.#ask();
    return true;
  }

  /** Tells whether the lock was held. A source that leaves ends only a lock that it could have asked for. @param {boolean} isLeaving */
  release(isLeaving) {
    const isHeld = this.isHeld() && (!isLeaving || this.#holder() === this.#element);
    this.#isWaiting = false;
    if (!isHeld) return false;
    noteUnlock(this.#source);
    this.#source?.exitPointerLock?.();
    return true;
  }

  /** @param {unknown} error */
  refuse(error) {
    this.error = error;
    this.send(LOCK_REFUSED);
  }

  #holder() {
    // A document names only the host of a shadow root, and the root names the element.
    const holder = this.#source?.pointerLockElement;
    return holder === this.#target ? holder : (this.#target.getRootNode?.().pointerLockElement ?? holder);
  }

  #ask() {
    this.#isWaiting = false;
    const failed = (/** @type {any} */ error) => {
      if (!this.isRaw || error?.name !== 'NotSupportedError') return this.refuse(error);
      // Chrome on Linux has no raw motion. https://github.com/Scirra/Construct-bugs/issues/8257
      this.isRaw = false;
      this.#ask();
    };
    try {
      const answer = this.isRaw ? this.#target.requestPointerLock({ unadjustedMovement: true }) : this.#target.requestPointerLock();
      // Chrome sends pointerlockerror and rejects as well. https://github.com/w3c/pointerlock/pull/84
      this.isPromised = !!answer;
      answer?.catch?.(failed);
    } catch (error) {
      failed(error);
    }
  }
}
