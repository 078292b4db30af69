/** `<keytick-controls>`: the controls screen. A click on what is inside the element opens it, and so does `show()`. */

import type { Sampler } from 'keytick';
import { element } from '../dom.js';
import { KeytickElement } from '../element.js';
import { GLYPH_CSS } from '../icons/glyphs.js';
import { focusedElement } from '../menu/tree.js';
import { ControlsDialog } from './dialog.js';
import type { AnyInput } from './screen.js';
import { CONTROLS_CSS } from './style.js';

declare global {
  interface HTMLElementTagNameMap {
    'keytick-controls': KeytickControls;
  }
}

export class KeytickControls extends KeytickElement {
  static override readonly observedAttributes = ['player', 'storage-key'];
  #seat: AnyInput | undefined;
  #shown: AbortController | undefined;

  constructor() {
    super(GLYPH_CSS + CONTROLS_CSS);
    this.root.append(Object.assign(element('slot'), { onclick: () => this.show() }));
  }

  protected start(input: Sampler, signal: AbortSignal): void {
    const key = this.getAttribute('storage-key');
    if (key !== null) (this.players ?? input.bindings).persist(key);
    this.#seat = input;
    signal.addEventListener('abort', () => {
      this.#seat = undefined;
      this.close();
    });
  }

  /** Whether the screen is on show. Meanwhile the game gets no keys, clicks or pad input. */
  get open(): boolean {
    return this.#shown !== undefined;
  }

  show(): void {
    if (this.#shown) return;
    if (!this.#seat) throw new Error('<keytick-controls>: put it in the page, and call connect(input) or set its input, before show()');
    // A dialog gives the focus back as it closes. A button that was clicked must not get it, or the game's Space would click it again.
    const opener = focusedElement();
    if (opener?.matches('button, a, [role=button]') && !opener.matches(':focus-visible')) opener.blur();
    this.#seat.unlock?.();
    const shown = (this.#shown = new AbortController());
    const { dialog } = new ControlsDialog(this.root, this.#seat, this.players, shown.signal);
    dialog.addEventListener('close', () => this.close(), { signal: shown.signal });
  }

  /** Closes the screen, and sends a `close` event. */
  close(): void {
    const shown = this.#shown;
    this.#shown = undefined;
    shown?.abort();
    if (shown) this.dispatchEvent(new Event('close'));
  }
}
