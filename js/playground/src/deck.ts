/** The tape deck, which decides what the display shows: live input, or a tape. */

import { type Sampler, type Tape, openTape } from 'keytick';
import type { Display } from './display.js';
import { byId, messageOf, setText, toast } from './dom.js';
import { Replay } from './replay.js';

/** Days of play. A file past this is something else, and is not worth reading to find that out. */
const MOST_BYTES = 64 << 20;

export class Deck {
  readonly #live: Sampler;
  readonly #display: Display;
  readonly #scrub = byId<HTMLInputElement>('scrub');
  #replay: Replay | undefined;
  #paused = false;
  #liveTicks = 0;
  #recorded = 0;
  /** Where the slider asks to be. It may move many times in a frame, and only the last counts. */
  #wanted: number | undefined;

  constructor(live: Sampler, display: Display) {
    this.#live = live;
    this.#display = display;
    const picker = byId<HTMLInputElement>('tape-file');
    byId('load').onclick = () => picker.click();
    picker.onchange = () => {
      for (const file of picker.files ?? []) void this.#load(file);
      picker.value = '';
    };
    byId('record').onclick = () => this.#toggleRecording();
    byId('eject').onclick = () => this.eject();
    byId('pause').onclick = () => {
      this.#paused = !this.#paused;
      if (!this.#paused && this.#replay?.ended) this.#wanted = 0;
    };
    this.#scrub.oninput = () => {
      this.#paused = true;
      this.#wanted = this.#scrub.valueAsNumber;
    };
  }

  get showsTape(): boolean {
    return this.#replay !== undefined;
  }

  /** Call it after each tick of the live input. */
  tick(): void {
    const [replay, { seconds }] = [this.#replay, this.#live];
    this.#recorded += seconds;
    if (replay) {
      if (this.#wanted !== undefined) replay.seek(this.#wanted);
      else if (!this.#paused) replay.advance(Math.min(seconds, 0.25));
      this.#wanted = undefined;
      this.#paused ||= replay.ended;
      this.#scrub.valueAsNumber = replay.input.position;
    } else if (!this.#paused) {
      this.#display.tick(this.#liveTicks++);
    }
    setText(byId('pause'), this.#paused ? 'Play' : 'Pause');
    setText(byId('record'), this.#live.recording ? 'Stop' : 'Record');
    byId('record').ariaPressed = String(this.#live.recording);
    setText(byId('deck-status'), this.#status());
  }

  /** Goes back to live input. The last tape can still be downloaded. */
  eject(): void {
    if (this.#replay) this.#show(undefined);
  }

  #status(): string {
    if (!this.#replay) return this.#live.recording ? `${this.#recorded.toFixed(1)} s` : 'Record a tape, then scrub through it.';
    const { tape, input } = this.#replay;
    const differs = input.divergence ? ` · differs from its recording after tick ${input.divergence.firstTick}` : '';
    return `${input.position} of ${tape.ticks} ticks · ${tape.bytes.length.toLocaleString('en')} bytes${differs}`;
  }

  #toggleRecording(): void {
    if (this.#live.recording) return this.#insert(this.#live.stopRecording(), 'playground.tape');
    this.#live.record();
    this.#recorded = 0;
    this.#paused = false;
  }

  async #load(file: File): Promise<void> {
    try {
      if (file.size > MOST_BYTES) throw new RangeError('the file is over the limit of 64 MiB');
      const tape = openTape(await file.arrayBuffer());
      if (tape.cut) toast(`${file.name} was cut short. It plays up to the cut.`);
      this.#insert(tape, file.name);
    } catch (error) {
      toast(`${file.name}: ${messageOf(error)}`);
    }
  }

  #insert(tape: Tape, name: string): void {
    const link = byId<HTMLAnchorElement>('download');
    URL.revokeObjectURL(link.href);
    Object.assign(link, { href: URL.createObjectURL(new Blob([tape.bytes])), download: name, hidden: false });
    this.#scrub.max = String(tape.ticks);
    this.#show(new Replay(tape, this.#display));
  }

  #show(replay: Replay | undefined): void {
    this.#replay?.input.dispose();
    this.#replay = replay;
    this.#paused = false;
    this.#wanted = undefined;
    if (!replay) this.#display.show(this.#live);
    this.#scrub.hidden = byId('eject').hidden = !replay;
    byId('record').hidden = this.showsTape;
    document.body.classList.toggle('replaying', this.showsTape);
  }
}
