/** The open controls screen: its frame, tabs, messages and cards. It is made anew each time it opens. */

import type { DeviceKind, Players, Sampler, SlotChange } from 'keytick';
import { element, onFrame } from '../dom.js';
import { onWords, word } from '../words.js';
import { bindingsTab } from './bindings-tab.js';
import { padsTab } from './pads-tab.js';
import { ask } from './rebind.js';
import { type AnyInput, type Screen, nameOf, namesOf } from './screen.js';
import { accessibilityTab, settingsTab } from './settings-tabs.js';
import { button, note } from './widgets.js';

const TABS = { bindings: bindingsTab, settings: settingsTab, accessibility: accessibilityTab, pads: padsTab };
type Tab = keyof typeof TABS;
const TAB_NAMES = Object.keys(TABS) as Tab[];
const PROBLEMS = { damaged: 'saveDamaged', 'later-version': 'saveLater', unavailable: 'saveUnavailable' } as const;

export class ControlsDialog implements Screen {
  readonly dialog = element('dialog', { part: 'dialog', 'data-keytick': 'ui' });
  input: AnyInput;
  /** Stands in for an input that is no sampler, on the same pads. */
  readonly #padReader: Sampler | undefined;
  readonly #players: Players | undefined;
  readonly #header = element('div', { class: 'header', part: 'header' });
  readonly #list = element('div', { class: 'list', part: 'list', role: 'tabpanel' });
  readonly #status = element('p', { part: 'status', role: 'status' });
  readonly #help = element('p', { class: 'help', part: 'help' });
  readonly #offer = element('span');
  readonly #body = element('div', { class: 'body' }, this.#header, this.#list, element('div', { class: 'footer', part: 'footer' }, this.#status, this.#help, this.#offer));
  readonly #cover = element('div', { class: 'cover', hidden: true });
  #device: DeviceKind;
  #tab: Tab = 'bindings';
  /** Where the focus goes back to, when the button that had it is gone. */
  #lastInList: string | undefined;
  #dismiss: (() => void) | undefined;
  /** What the list was drawn from, and the quick part of that which is compared on each frame. */
  #drawn = '';
  #seen = '';

  /** Shows it in `root`, until `signal` aborts. */
  constructor(root: ShadowRoot, input: AnyInput, players: Players | undefined, signal: AbortSignal) {
    [this.input, this.#players, this.#device] = [input, players, input.device];
    this.#padReader = 'connectedPads' in input ? undefined : (input.forMenus({}) as Sampler);
    const menu = Object.assign(element('keytick-menu', {}, this.#body, this.#cover), { input: players ?? input });
    let isKeyDown = false;
    menu.onkeydown = () => void (isKeyDown = true);
    menu.addEventListener('keytick-command', ({ detail }) => {
      // The game's input hears nothing under a menu, so it cannot tell. A command that follows no key is a pad's.
      this.#device = isKeyDown ? 'keyboard' : 'pad';
      this.#drawHelp();
      const step = { previous: -1, next: 1 }[detail as string];
      if (step && !this.#dismiss) this.#showTab(TAB_NAMES.at((TAB_NAMES.indexOf(this.#tab) + step) % TAB_NAMES.length)!, true);
    });
    // A menu of the game's that holds the element must not take the screen's commands for its own.
    for (const type of ['keytick-command', 'keytick-back']) this.dialog.addEventListener(type, (event) => event.stopPropagation());
    this.#list.addEventListener('focusin', () => (this.#lastInList = this.#focused()?.dataset.id));
    // Escape, a pad's B and a phone's Back all end up here.
    this.dialog.oncancel = (event) => {
      if (this.#dismiss) event.preventDefault();
      this.#dismiss?.();
    };
    this.dialog.append(menu);
    root.append(this.dialog);
    onWords(() => this.#draw(), signal);
    this.dialog.showModal();
    this.#focusList();
    onFrame(() => {
      isKeyDown = false;
      this.#follow();
    }, signal);
    signal.addEventListener('abort', () => {
      this.#dismiss?.();
      this.#padReader?.unsubscribe();
      this.dialog.close();
      this.dialog.remove();
    });
  }

  get pads(): Sampler {
    return this.#padReader ?? (this.input as Sampler);
  }

  has(device: DeviceKind): boolean {
    const owned = this.#players?.devices(this.#players.seats.indexOf(this.input as Sampler));
    return owned?.some((name) => name.startsWith(device)) ?? true;
  }

  change(edit: () => readonly SlotChange[] | void, done = ''): void {
    const { bindings } = this.input;
    const before = bindings.save();
    let changes: readonly SlotChange[];
    try {
      changes = edit() ?? [];
    } catch {
      return this.say(word('refused'));
    }
    const after = bindings.save();
    const told = changes.map(({ slot, before: old }) => word(slot.control ? 'nowOn' : 'lost', { name: nameOf(this, slot), control: slot.label || bindings.label(old!) }));
    // Another tab may have saved since, and an undo must not take that back.
    const undo = (): void => this.say(word(bindings.save() === after && !bindings.load(before).error ? 'undone' : 'refused'));
    this.#draw();
    if (after === before) this.say(word('unchanged'));
    else this.say([done, ...told].join(' ').trim(), [word('undo'), undo]);
  }

  adjust(edit: () => void): void {
    const problem = this.input.bindings.saveProblem?.kind;
    this.say('');
    try {
      edit();
      // To draw anew would take the slider from under the player's hand.
      if (this.input.bindings.saveProblem?.kind === problem) this.#drawn = this.#state();
    } catch {
      this.say(word('refused'));
      this.#draw();
    }
  }

  say(message: string, offer?: [string, () => void]): void {
    this.#status.textContent = message;
    this.#keepingFocus(() => this.#offer.replaceChildren(offer ? button('offer', {}, offer[1], offer[0]) : ''));
  }

  cover(title: string, content: Node[], dismiss: () => void): () => void {
    const id = this.#focused()?.dataset.id;
    const card = element('div', { class: 'card', part: 'card', role: 'alertdialog', 'aria-labelledby': 'title', 'aria-describedby': 'about', tabindex: -1 }, element('h2', { id: 'title' }, title), ...content);
    (content[0] as Element).id = 'about';
    this.say('');
    this.#cover.replaceChildren(card);
    [this.#cover.hidden, this.#body.inert, this.#dismiss] = [false, true, dismiss];
    (card.querySelector<HTMLElement>('button:not([tabindex])') ?? card).focus();
    return () => {
      [this.#cover.hidden, this.#body.inert, this.#dismiss] = [true, false, undefined];
      this.#cover.replaceChildren();
      this.#focus(id);
    };
  }

  /** The seats whose players have a device to press something on. */
  #seated(): number[] {
    return this.#players?.seats.flatMap((_, seat) => (this.#players!.devices(seat).length > 0 ? [seat] : [])) ?? [];
  }

  #devices(): string {
    return JSON.stringify([this.pads.connectedPads(), this.#seated().map((seat) => [seat, this.#players!.devices(seat)]), this.input.bindings.saveProblem]);
  }

  #state(): string {
    const { bindings } = this.input;
    return JSON.stringify([this.#devices(), bindings.save(), bindings.slots(), bindings.actions()]);
  }

  /** Draws what has changed from outside, as by another tab or a pad that is plugged in. */
  #follow(): void {
    const seen = this.input.revision + this.#devices();
    if (this.#dismiss || seen === this.#seen) return;
    this.#seen = seen;
    this.#drawHelp();
    if (this.#state() !== this.#drawn) this.#draw();
  }

  #draw(): void {
    const seated = this.#seated();
    const seats = this.#players?.seats;
    if (seats && seated.length > 0 && !seated.includes(seats.indexOf(this.input as Sampler))) this.input = seats[seated[0]!]!;
    this.#drawn = this.#state();
    this.#drawHelp();
    this.dialog.ariaLabel = word('controls');
    this.#list.ariaLabel = word(this.#tab);
    const content = seats && seated.length === 0 ? [note(word('joinFirst'))] : [...this.#notices(), ...TABS[this.#tab](this)];
    this.#keepingFocus(() => {
      const { scrollTop } = this.#list;
      this.#header.replaceChildren(...this.#headerParts(seated));
      this.#list.replaceChildren(...content);
      this.#list.scrollTop = scrollTop;
    });
  }

  /** The menu's own controls, on the device that worked it last. */
  #drawHelp(): void {
    const { bindings } = this.input;
    const label = (name: string): string => bindings.label(`Pad.${name}`);
    const pad = { choose: label('South'), clear: label('West'), back: label('East'), previous: label('LeftBumper'), next: label('RightBumper') };
    this.#help.textContent = this.#device === 'touch' ? '' : this.#device === 'pad' ? word('helpPad', pad) : word('helpKeys');
  }

  #headerParts(seated: number[]): Node[] {
    const resetAll = (): void => ask(this, word('resetAll'), word('resetAllAsks'), { yes: word('resetAll') }, () => this.change(() => void this.input.bindings.reset(), word('allReset')));
    const seatButton = (seat: number): Node => {
      const input = this.#players!.seats[seat]!;
      return button(`player ${seat}`, { 'aria-pressed': String(input === this.input) }, () => {
        this.input = input;
        this.#showTab(this.#tab, false);
      }, word('player', { number: seat + 1 }));
    };
    const tabButton = (tab: Tab): Node => button(tab, { role: 'tab', part: 'button tab', 'aria-selected': String(tab === this.#tab) }, () => this.#showTab(tab, false), word(tab));
    return [
      element('h2', { part: 'title' }, word('controls')),
      element('div', { class: 'tabs', role: 'tablist' }, ...TAB_NAMES.map(tabButton)),
      element('div', { class: 'buttons tools' }, button('reset all', {}, resetAll, word('resetAll')), button('done', { class: 'primary', part: 'button done' }, () => this.dialog.close(), word('done'))),
      ...(seated.length > 1 ? [element('div', { class: 'buttons players' }, ...seated.map(seatButton))] : []),
    ];
  }

  #notices(): Node[] {
    const { saveProblem, misfits, displaced } = this.input.bindings;
    return [
      saveProblem && word(PROBLEMS[saveProblem.kind]),
      misfits.length > 0 && word('misfits'),
      displaced.length > 0 && word('displaced', { others: namesOf(this, displaced) }),
      this.#tab === 'bindings' && this.pads.connectedPads().some(({ layout }) => layout === 'guessed') && word('padGuessed'),
    ].flatMap((text) => (text ? [element('p', { class: 'notice', part: 'notice' }, text)] : []));
  }

  #showTab(tab: Tab, entering: boolean): void {
    this.#tab = tab;
    this.say('');
    this.#draw();
    this.#list.scrollTop = 0;
    if (entering) this.#focusList();
  }

  /** A player with a pad starts in the pad's column. */
  #focusList(): void {
    const inColumn = this.#list.querySelector<HTMLElement>(this.#device === 'pad' ? '.slot.pad' : '.slot.keyboard');
    (inColumn ?? this.#list.querySelector<HTMLElement>('[data-id]') ?? this.#header.querySelector<HTMLElement>('[aria-selected=true]'))!.focus({ preventScroll: true });
  }

  #focused(): HTMLElement | null {
    return (this.dialog.getRootNode() as ShadowRoot).activeElement as HTMLElement | null;
  }

  #keepingFocus(draw: () => void): void {
    const focused = this.#focused();
    draw();
    if (focused && !focused.isConnected) this.#focus(focused.dataset.id);
  }

  #focus(id: string | undefined): void {
    const all = [...this.#body.querySelectorAll<HTMLElement>('[data-id]')];
    const twin = all.find((each) => each.dataset.id === id) ?? all.find((each) => each.dataset.id === this.#lastInList);
    if (twin) twin.focus({ preventScroll: true });
    else if (this.dialog.open) this.#focusList();
  }
}
