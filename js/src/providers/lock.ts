import * as core from '../generated/core.js';
import { guarded } from '../handlers.js';
import type { AnyProvider } from '../wiring.js';
import { BuiltInProvider } from './provider.js';

/** @internal The pointer lock of a sampler's target, or a couch's. */
export class LockProvider extends BuiltInProvider {
  readonly #state: { locked: boolean };
  /** The providers whose clicks may ask for the lock. */
  readonly #clickers: BuiltInProvider[];
  #onClick = false;

  constructor(target: EventTarget, watchOnly: boolean, providers: readonly AnyProvider[], onError?: (error: unknown) => void) {
    const state = { locked: false };
    super(core.new_lock(target, undefined, false, false, watchOnly, reporter(state, onError)));
    this.#state = state;
    this.#clickers = providers.filter((each) => each instanceof BuiltInProvider);
  }

  get onClick(): boolean {
    return this.#onClick;
  }

  /** Has clicks ask for the lock, or no longer. */
  setOnClick(onClick: boolean): void {
    // Another sampler may be using the same providers' clicks.
    if (!onClick && !this.#onClick) return;
    this.#onClick = onClick;
    for (const { source } of this.#clickers) core.lock_on_click(source.id, onClick ? this.source.id : 0);
  }

  /** Frees the pointer if the game has begun to listen for a control. */
  poll(): void {
    if (this.#state.locked) core.poll_lock(this.source.id);
  }

  override dispose(): void {
    this.setOnClick(false);
    super.dispose();
  }
}

/** Made apart from the provider, so that the function which the core holds does not hold that. */
function reporter(state: { locked: boolean }, onError?: (error: unknown) => void) {
  return (what: string, detail: unknown): void => {
    if (what === 'change') state.locked = detail as boolean;
    else guarded(() => onError?.(detail));
  };
}
