/** Objects of the core, which JavaScript holds by number. */

import * as core from './generated/core.js';

type Free = (id: number) => void;

const forgotten = new FinalizationRegistry<() => void>((free) => free());
const later = (free: Free, id: number) => (): void => free(id);

/** Whether the core is in the middle of a tick, and has called the game's own condition or processor. */
export const extension = { isRunning: false };

/** The core cannot be entered a second time. */
export function refuseInExtension(): void {
  if (extension.isRunning) throw new Error('keytick: a condition or a processor runs inside the tick, so it cannot call an input or a provider. Do that after the tick.');
}

/** Frees its object when told to, or else once it is collected. */
export class Owned {
  #id: number;
  readonly #free: Free;

  constructor(id: number, free: Free = core.free) {
    this.#id = id;
    this.#free = free;
    forgotten.register(this, later(free, id), this);
  }

  /** What to give to the core's functions. It is 0 once freed. */
  get id(): number {
    refuseInExtension();
    return this.#id;
  }

  free(): void {
    const id = this.#id;
    this.#id = 0;
    if (forgotten.unregister(this)) this.#free(id);
  }
}

const DISPOSED = 'keytick: this input is used after dispose(), so it hears nothing. Create a new one. In React, create it inside the effect that disposes of it.';
/** Clean-up code often touches an input just after `dispose`, so the last few keep their state. */
const MOST_KEPT = 20;
const kept: WeakRef<Disposable>[] = [];

/** An object that users dispose of. To use it afterwards gives a warning, or an error once it is freed. */
export class Disposable extends Owned {
  /** The id until `dispose`, and then 0. */
  #live = super.id;
  #warned = false;

  override get id(): number {
    return (!extension.isRunning && this.#live) || this.#disposedId();
  }

  get disposed(): boolean {
    return this.#live === 0;
  }

  dispose(): void {
    if (this.disposed) return;
    this.#live = 0;
    if (kept.push(new WeakRef(this)) > MOST_KEPT) kept.shift()!.deref()?.free();
  }

  /** Warns, once, if it was disposed of. */
  noteUse(): void {
    if (this.#live || this.#warned) return;
    this.#warned = true;
    console.warn(new Error(DISPOSED));
  }

  #disposedId(): number {
    if (!super.id) throw new Error(DISPOSED);
    this.noteUse();
    return super.id;
  }
}
