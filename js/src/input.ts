import * as core from './generated/core.js';
import { ShownWord } from './generated/layout.js';
import { Disposable } from './owned.js';
import { words } from './wasm.js';

/** The core's side of a sampler, or of a live or pushed input. */
export class Input extends Disposable {
  /** The words at which the shown snapshot has its buttons, axes and keys. A tick or a step may change them. */
  buttons = 0;
  axes = 0;
  keys = 0;
  readonly #shown: number;
  /** What custom providers' codes stand for under the present map. */
  readonly controls = new Map<string, number>();
  /** The handles that read this input. Each keeps its owner alive, so they are held weakly. */
  handles: WeakRef<{ at: number }[]> | undefined;

  /** @internal Makes one, or takes the id of one that the core has just made. */
  constructor(...made: Parameters<typeof core.new_input> | [id: number]) {
    super(made.length === 1 ? made[0] : core.new_input(...made), core.free_input);
    this.#shown = core.shown_at(this.id);
  }

  /** Reads what the core's last `tick` or `follow` published. */
  readShown(): void {
    const at = this.#shown;
    this.buttons = words[at + ShownWord.buttons]!;
    this.axes = words[at + ShownWord.axes]!;
    this.keys = words[at + ShownWord.keys]!;
  }

  /** The lowest words of memory are the far end of the stack, so from now on all reads as at rest. */
  override free(): void {
    this.buttons = this.axes = this.keys = 0;
    // A `WeakRef` keeps its target until the event loop turns, so the list must not keep the rest.
    for (const handle of this.handles?.deref()?.splice(0) ?? []) handle.at = 0;
    super.free();
  }
}
