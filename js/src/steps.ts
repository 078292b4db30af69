import * as core from './generated/core.js';
import { checkTime } from './options.js';
import { Owned } from './owned.js';

/** What a clock needs of its sampler or its couch. */
interface Stepped {
  poll(now: number): void;
  step(clock: number, now: number): boolean;
  /** The clock that ran last, which all clocks of one input share. */
  readonly turn: Turn;
}

export interface Turn {
  clock?: FixedStep;
}

/** A fixed-step clock. Each edge shows in exactly one step, and also in exactly one frame. */
export class FixedStep {
  /** The length of a step in seconds. */
  readonly seconds: number;
  readonly #stepped: Stepped;
  readonly #clock: Owned;
  #inFrame = false;
  #now = 0;
  /** How often in a row it has found that another clock ran since its last frame, a moment ago. */
  #clashes = 0;

  /** @internal */
  constructor(stepped: Stepped, hertz: number) {
    this.#clock = new Owned(core.new_clock(hertz));
    this.#stepped = stepped;
    this.seconds = 1 / hertz;
  }

  /**
   * Runs the next step that is due and returns true, or else closes the frame and returns false.
   * Either way the sampler then reads as what was run: `while (clock.step(now)) update(); draw();`
   */
  step(now?: number): boolean {
    // One time for the whole frame, so that slow steps cannot chase the clock for ever.
    const before = this.#now;
    this.#now = now ?? (this.#inFrame ? before : performance.now());
    checkTime('step', this.#now);
    if (this.#stepped.turn.clock !== this) this.#takeTurn(this.#now - before);
    if (!this.#inFrame) this.#stepped.poll(this.#now);
    return (this.#inFrame = this.#stepped.step(this.#clock.id, this.#now));
  }

  /** Makes the time up to the next `step` a pause, for a loop that was stopped and starts again. Nothing pressed meanwhile is seen. */
  restart(): void {
    core.restart_clock(this.#clock.id);
    this.#inFrame = false;
    this.#clashes = 0;
  }

  /** One clock may follow another, as scenes do. Two that run side by side would take each other's edges. */
  #takeTurn(sinceLastFrame: number): void {
    this.#clashes = sinceLastFrame < 250 ? this.#clashes + 1 : 0;
    if (this.#clashes > 3) throw new Error('step: two clocks or loops run on one input, and each would miss presses. Stop one. For a slower rate, count steps.');
    this.#stepped.turn.clock = this;
  }

  /** How far the frame is past its last step, from 0 to 1, for drawing between two states. */
  get overstep(): number {
    return core.overstep(this.#clock.id, this.#now);
  }
}
