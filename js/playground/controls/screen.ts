/** A controls screen for any Keytick input, worked by keyboard, pad, mouse or touch alone. */

import type { Bindings, Slot } from 'keytick';
import { Menu } from './menu.js';
import { load, save } from './saved.js';
import { COLUMNS, type Column, type SlotHandlers, nameOf, slotLines } from './slots.js';
import { tuningLines } from './tuning.js';
import { button, element, line } from './widgets.js';

const WANTED = {
  keyboard: { button: 'Press a key, a chord or a mouse button', axis: 'Turn the wheel or move the mouse', axis2: 'Move the mouse' },
  pad: { button: 'Press a button or lean a stick', axis: 'Move a stick along one axis', axis2: 'Move a stick' },
};
const LEGEND = { choose: 'Choose', clear: 'Clear', back: 'Back' } as const;

/** What the screen needs of the game's input, whatever its map. */
interface Game {
  readonly bindings: Bindings;
  prompt(action: string): string;
}

export class ControlsScreen {
  readonly #game: Game;
  readonly #menu = new Menu();
  readonly #dialog = element('dialog', 'controls-screen');
  readonly #body = element('div', 'body');
  readonly #list = element('div', 'list');
  readonly #status = element('output', 'status');
  readonly #legend = element('p', 'legend');
  /** Covers the list while the screen listens, or asks a question. */
  readonly #cover = Object.assign(element('div', 'cover'), { hidden: true, tabIndex: -1, role: 'alertdialog' });
  #dismiss: (() => void) | undefined;
  #key: string | undefined;
  #wasOpen = false;

  constructor(game: Game) {
    this.#game = game;
    const tools = [button('', 'Reset all', () => void this.#resetAll()), button('primary', 'Done', () => this.close())];
    const heads = Object.values(COLUMNS).map((title) => element('span', '', title));
    this.#body.append(line('top', element('h2', '', 'Controls'), ...tools), element('div', 'binding heads', element('span', '', 'Action'), ...heads), this.#list);
    this.#dialog.append(this.#body, this.#cover, element('footer', '', this.#status, this.#legend));
    this.#dialog.ariaLabel = 'Controls';
    // The browser closes a dialog too, as for a phone's Back.
    this.#dialog.onclose = () => this.#dialog.open || this.close();
    document.body.append(this.#dialog);
  }

  /** Whether the game should ignore its actions. It stays true for the tick that closes the screen. */
  get isOpen(): boolean {
    return this.#dialog.open || this.#wasOpen;
  }

  /** Applies the rebinds saved under this `localStorage` key, and saves every change there. */
  restore(key: string): void {
    this.#key = key;
    this.#status.textContent = load(this.#game.bindings, key);
    if (this.#dialog.open) this.close();
  }

  open(): void {
    this.#draw();
    this.#dialog.showModal();
    this.#menu.input.setContext('menu');
    const column: Column = this.#menu.input.device === 'pad' ? 'pad' : 'keyboard';
    this.#list.querySelector<HTMLElement>(`.for-${column} .slot`)?.focus();
  }

  close(): void {
    this.#dismiss?.();
    this.#dialog.close();
    this.#menu.input.setContext('menu', false);
  }

  /** Call it once a frame, after the game's own tick, whether the screen is open or not. */
  tick(): void {
    const { input } = this.#menu;
    input.tick();
    this.#wasOpen = this.#dialog.open;
    if (!this.#wasOpen) {
      if (input.pressed('open')) this.open();
      return;
    }
    this.#showPrompts();
    if (input.button('back').completed) (this.#dismiss ?? this.close).call(this);
    else if (input.pressed('clear')) document.activeElement?.dispatchEvent(new Event('clear'));
    else this.#menu.steer(this.#cover.hidden ? this.#body : this.#cover);
  }

  /** Prompts follow the device last used. */
  #showPrompts(): void {
    for (const node of this.#list.querySelectorAll<HTMLElement>('[data-prompt-for]')) {
      const prompt = this.#game.prompt(node.dataset.promptFor!);
      if (node.textContent !== prompt) node.textContent = prompt;
    }
    const hints = (Object.keys(LEGEND) as (keyof typeof LEGEND)[]).map((action) => [this.#menu.input.prompt(action), LEGEND[action]] as const);
    const shown = hints.filter(([prompt]) => prompt);
    if (this.#legend.textContent === shown.flat().join('')) return;
    this.#legend.replaceChildren(...shown.flatMap(([prompt, words]) => [element('kbd', '', prompt), words]));
  }

  /** Lists the bindings as they are now, and keeps focus in its place. */
  #draw(): void {
    const { bindings } = this.#game;
    const handlers: SlotHandlers = {
      rebind: (slot, column) => void this.#rebind(slot, column),
      clear: (slot) => slot.control && this.#change(`Cleared ${slot.label} from ${nameOf(slot)}.`, () => bindings.clear(slot)),
      reset: (action) => this.#change(`Reset ${action}.`, () => bindings.reset(action)),
    };
    const keepFocus = this.#menu.bookmark(this.#list);
    const actions = new Set(bindings.slots().map((slot) => slot.action));
    this.#list.replaceChildren(...[...actions].map((action) =>
      element('section', '', ...slotLines(bindings, action, handlers), ...tuningLines(bindings, action, (edit) => this.#edit('', edit)))));
    keepFocus();
  }

  async #rebind(slot: Slot, column: Column): Promise<void> {
    const { bindings } = this.#game;
    const name = nameOf(slot);
    const uncover = this.#coverWith(name, WANTED[column][slot.kind], element('p', 'fuse', 'Esc, or waiting, cancels.'));
    this.#dismiss = () => this.#menu.input.bindings.cancel();
    const { control, timedOut } = await this.#menu.listen(slot.kind, column);
    uncover();
    if (!control) return this.#say(timedOut ? 'Nothing was pressed in time.' : 'Cancelled.');

    const label = bindings.label(control);
    const rivals = bindings.conflicts(slot, control);
    const others = [...new Set(rivals.map(nameOf))].join(', ');
    const answer = rivals.length === 0 ? 'keep' : await this.#ask(`${label} is in use`, `It also works ${others}.`, {
      swap: slot.control ? `Swap: ${slot.label} for ${others}` : undefined,
      replace: `Replace: take it from ${others}`,
      keep: 'Keep both',
    });
    if (answer) this.#change(`${label} now works ${name}.`, () => bindings.set(slot, control, answer));
    else this.#say('Cancelled.');
  }

  async #resetAll(): Promise<void> {
    const sure = await this.#ask('Reset all?', 'Every control and setting goes back to its default.', { yes: 'Reset all' });
    if (sure) this.#change('All controls are back to their defaults.', () => this.#game.bindings.reset());
  }

  /** Offers the choices that have words, and gives the one taken, or nothing for a cancel. */
  #ask<Choice extends string>(title: string, question: string, choices: Record<Choice, string | undefined>): Promise<Choice | undefined> {
    return new Promise((resolve) => {
      const answer = (choice?: Choice): void => {
        uncover();
        resolve(choice);
      };
      const offers = (Object.keys(choices) as Choice[]).flatMap((choice) => {
        const words = choices[choice];
        return words ? [line('', button('', words, () => answer(choice)))] : [];
      });
      const uncover = this.#coverWith(title, question, ...offers, line('', button('', 'Cancel', () => answer())));
      this.#dismiss = () => answer();
    });
  }

  /** Shows a card over the list, and returns what takes it away. */
  #coverWith(title: string, text: string, ...rest: HTMLElement[]): () => void {
    const focused = document.activeElement as HTMLElement | null;
    this.#cover.replaceChildren(element('div', 'card', element('h3', '', title), element('p', '', text), ...rest));
    Object.assign(this.#cover, { hidden: false, ariaLabel: `${title}: ${text}` });
    this.#body.inert = true;
    (this.#cover.querySelector('button') ?? this.#cover).focus();
    return () => {
      this.#dismiss = undefined;
      this.#cover.hidden = true;
      this.#body.inert = false;
      focused?.focus();
    };
  }

  #change(done: string, edit: () => void): void {
    this.#edit(done, edit);
    this.#draw();
  }

  /** Makes an edit and saves it. One that does not fit the map throws, and changes nothing. */
  #edit(done: string, edit: () => void): void {
    try {
      edit();
      this.#say((this.#key !== undefined && save(this.#game.bindings, this.#key)) || done);
    } catch (error) {
      this.#say((error as Error).message);
    }
  }

  #say(message: string): void {
    this.#status.textContent = message;
  }
}
