/** Keeps the editor, the ready maps and the page's address in step, and hands on each good map. */

import type { ActionMap } from 'keytick';
import { byId, element, toast } from './dom.js';
import { Editor } from './editor.js';
import { readToml } from './inspect.js';
import { fromHash, toHash } from './link.js';
import { PRESETS, type Preset } from './presets.js';

/** The pause in typing after which a map is read, in milliseconds. */
const PAUSE = 200;

export class Workbench {
  preset: Preset = PRESETS[0];
  readonly editor = new Editor(() => this.#edited());
  readonly #apply: (map: ActionMap, preset: Preset) => void;
  #timer = 0;

  constructor(apply: (map: ActionMap, preset: Preset) => void) {
    this.#apply = apply;
    // Plain links, so that Back returns to an edit.
    byId('presets').append(...PRESETS.map(({ name }) => Object.assign(element('a', '', name), { href: `#${name}` })));
    addEventListener('hashchange', () => void this.open());
    byId('share').onclick = () => void this.#share();
  }

  /** Opens the map that the address holds. */
  async open(): Promise<void> {
    clearTimeout(this.#timer);
    const { hash } = location;
    const draft = await fromHash(hash).catch(() => {
      toast('The map in this link is cut short, damaged or over 4 MiB, so here is the tour.');
      return { preset: PRESETS[0], text: PRESETS[0].text };
    });
    if (hash !== location.hash) return;
    this.preset = draft.preset;
    for (const tab of byId('presets').children) tab.ariaCurrent = tab.textContent === draft.preset.name ? 'page' : null;
    this.editor.load(draft.text);
    this.#read({});
  }

  #edited(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#read();
      void this.#writeAddress();
    }, PAUSE);
  }

  /** After an error the last good map runs on, unless there is a `fallback`. */
  #read(fallback?: ActionMap): void {
    const reading = readToml(this.editor.text);
    this.editor.mark(reading);
    const map = reading.map ?? fallback;
    if (map) this.#apply(map, this.preset);
  }

  async #writeAddress(): Promise<void> {
    const draft = { preset: this.preset, text: this.editor.text };
    const hash = await toHash(draft);
    if (draft.preset === this.preset && draft.text === this.editor.text) history.replaceState(null, '', hash);
  }

  async #share(): Promise<void> {
    await this.#writeAddress();
    try {
      await navigator.clipboard.writeText(location.href);
      toast('Link copied. It holds the whole map.');
    } catch {
      toast('Copy the address bar: it holds the whole map.');
    }
  }
}
