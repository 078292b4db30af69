/** A tape on show: it plays at its own pace, and goes to any of its ticks. */

import { type ActionMap, type Tape, createSampler } from 'keytick';
import type { Display } from './display.js';
import { SPAN } from './timeline/timeline.js';

export class Replay {
  /** A sampler of its own, which hears nothing but the tape. */
  readonly input = createSampler<ActionMap>({}, { providers: [] });
  readonly #display: Display;
  /** Seconds by which the clock is ahead of the tape. */
  #owed = 0;

  constructor(
    readonly tape: Tape,
    display: Display,
  ) {
    this.#display = display;
    this.input.play(tape);
    display.show(this.input);
  }

  get ended(): boolean {
    return this.input.position >= this.tape.ticks;
  }

  advance(seconds: number): void {
    this.#owed += seconds;
    for (let count = 0; this.#owed > 0 && !this.ended && count < SPAN; count++) {
      this.#tick();
      // A long tick is one in which the game's tab was hidden, and nobody wants to sit through it.
      this.#owed -= Math.min(this.input.seconds, 0.25);
    }
  }

  /** Plays the ticks that lead up to `position` too, since the timeline shows them. */
  seek(position: number): void {
    const from = Math.max(0, position - SPAN);
    this.input.seek(from);
    this.#display.show(this.input);
    for (let at = from; at < position; at++) this.#tick();
    this.#owed = 0;
  }

  #tick(): void {
    this.input.tick();
    this.#display.tick(this.input.position - 1);
  }
}
