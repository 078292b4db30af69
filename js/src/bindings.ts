/** What a controls screen is built on: slots, listening, conflicts, settings and saving. */

import type { Flat } from './flat.js';
import * as core from './generated/core.js';
import type { Input } from './input.js';
import type { ActionKind } from './map.js';
import { check, flag, number, oneOf, shape, text } from './options.js';
import { Persistence, type RebindsStorage, type SaveProblem, parseSaved } from './persist.js';
import { type DeviceKind, type Glyph, PARTS, type Part, deviceKind, deviceNumber, labelled } from './prompts.js';
import { translate } from './translate.js';
import { start } from './wasm.js';

/** The core's number for each is its place here. */
const ON_CONFLICT = ['swap', 'replace', 'keep'] as const;
const PRESS_MODES = ['hold', 'toggle', 'repeat'] as const;

/** Other slots that hold the control get the slot's old one, are emptied, or share it. */
export type OnConflict = (typeof ON_CONFLICT)[number];
/** The action is down while its button is held, is switched by each press, or takes a hold for repeated presses. */
export type PressMode = (typeof PRESS_MODES)[number];

/** An action, as a controls screen lists it. */
export interface ActionInfo<Action extends string = string> {
  readonly name: Action;
  /** The map's `label`, or else the name as words, in the player's language. */
  readonly label: string;
  /** The map's `group`, in the player's language. */
  readonly group: string | undefined;
  readonly kind: ActionKind;
  /** An axis, a tap and a sequence have none. */
  readonly pressMode: PressMode | undefined;
}

/** A place for one control: a cell of a controls screen. `WASD` is four of them. */
export interface Slot<Action extends string = string> {
  readonly action: Action;
  /** Empty for the bottom context. */
  readonly context: string;
  /** Which part of a binding this is, if it is not the whole. */
  readonly part: Part | undefined;
  /** What the game put here. A slot that the player adds has none. */
  readonly default: string | undefined;
  /** What is here now, as a map spells it. */
  readonly control: string | undefined;
  /** The type of control that it takes. */
  readonly kind: ActionKind;
  /** What the player's own keyboard or pad calls the control. Empty while there is none. */
  readonly label: string;
  /** The same one control at a time, with icons. */
  readonly glyphs: readonly Glyph[];
  /** False where the map says `rebindable: false`. Such a slot shows only as a conflict. */
  readonly rebindable: boolean;
  /** That of its control or, while it is empty, of its default. */
  readonly device: DeviceKind | undefined;
}

/** A slot that holds something else than before. */
export interface SlotChange<Action extends string = string> {
  /** As it is now. */
  readonly slot: Slot<Action>;
  /** The control that it held. */
  readonly before: string | undefined;
  /** The actions that are made of the slot's action, and so change with it. */
  readonly followers: Action[];
}

export interface ListenOptions {
  /** Seconds until it gives up: 5 by default, and `Infinity` for never. */
  timeout?: number;
  /** Hears only this kind of device. Keyboard and mouse count as one. */
  device?: DeviceKind;
  /** Whether a button may come with modifiers, bumpers or triggers held. It may by default. */
  chords?: boolean;
  /** Whether Escape cancels, as it does by default, or is a key like any other. */
  escapeCancels?: boolean;
}

/** How listening ended. With no `control` it was cancelled, or timed out. */
export interface Heard<Action extends string = string> {
  readonly control: string | undefined;
  readonly timedOut: boolean;
  /** The other slots that hold the control. */
  readonly conflicts: Slot<Action>[];
}

/** How one axis action feels on one kind of device. */
export interface Tuning {
  /** From 0 to below 1, where the device has a dead zone. */
  deadzone: number | undefined;
  /** Multiplies the game's scale: from 0.01 to 100. */
  sensitivity: number;
  invertX: boolean;
  invertY: boolean;
}

/** The player's settings for the timing of all actions. */
export interface Accessibility {
  /** Multiplies the time for taps, holds, double taps and combos: from 0.5 to 5. */
  moreTime: number;
  /** Seconds after a press of an action in which another press of it is ignored: from 0 to 5. */
  debounce: number;
}

export interface Loaded<Action extends string = string> {
  /** Why the save could not be read, if it could not. */
  readonly error: string | undefined;
  /** Why each entry that was kept, but not applied, no longer fits the map. */
  readonly misfits: string[];
  /** The slots to ask the player about, because a new default is a control that they had already chosen. */
  readonly displaced: Slot<Action>[];
}

export interface Persisted<Action extends string = string> extends Loaded<Action> {
  /** Stops saving. */
  stop(): void;
}

const rounded = (value: number): number => Math.round(value * 1e3) / 1e3;

function checked(place: string, slot: Slot): Slot {
  check(`${place}: slot.action`, (slot as Partial<Slot> | undefined)?.action, text);
  return slot;
}

function ruleNumber(place: string, onConflict: OnConflict): number {
  check(`${place}: onConflict`, onConflict, oneOf(...ON_CONFLICT));
  return ON_CONFLICT.indexOf(onConflict);
}

/** Every English name of a key, a mouse control or a pad control: the list to give `setTranslations`. */
export function controlWords(): string[] {
  start();
  return core.control_words() as string[];
}

/** One player's bindings. Each change applies at once, and throws, changing nothing, if it cannot. */
export class Bindings<Action extends string = string> {
  readonly #input: Input;
  readonly #changed: () => void;
  readonly #flat: Flat | undefined;
  #hear: ((control: string | undefined, timedOut: boolean) => void) | undefined;
  #persistence: Persistence | undefined;

  /** @internal */
  constructor(input: Input, changed: () => void, flat: Flat | undefined) {
    this.#input = input;
    this.#flat = flat;
    this.#changed = () => {
      flat?.widen();
      changed();
    };
  }

  /** The map's actions, with the words to show for them. */
  actions(): ActionInfo<Action>[] {
    const actions = core.action_infos(this.#input.id) as ActionInfo<Action>[];
    return actions.map((action) => ({ ...action, label: translate(action.label), group: action.group && translate(action.group) }));
  }

  /** The slots of an action, or of all: the game's, even while empty, and then the player's own. */
  slots(action?: Action): Slot<Action>[] {
    return this.#slots(core.slots(this.#input.id, action === undefined ? action : String(action)));
  }

  /** An empty slot, for one more control for an action or for one part of it: in a context, or in the first that has the action. */
  spare(action: Action, part?: Part, context?: string): Slot<Action> {
    if (part !== undefined) check('spare: part', part, oneOf(...PARTS));
    return labelled(core.spare_slot(this.#input.id, { action: String(action), part, context }) as Slot<Action>);
  }

  /**
   * Waits for the player's next control that suits `slot`, and changes nothing yet. Meanwhile no
   * action fires. A sampler hears in `tick`, so keep ticking.
   */
  listen(slot: Slot<Action>, options: ListenOptions = {}): Promise<Heard<Action>> {
    const seconds = (value: unknown): string | undefined => (typeof value === 'number' && value > 0 ? undefined : 'expected seconds above 0');
    check('listen', options, shape({ timeout: seconds, device: deviceKind, chords: flag, escapeCancels: flag }));
    const { timeout = 5, device, chords = true, escapeCancels = true } = options;
    checked('listen', slot);
    this.cancel();
    return new Promise<[string | undefined, boolean]>((resolve) => {
      const hear = (control: string | undefined, timedOut: boolean): void => {
        this.#hear = undefined;
        this.#flat?.setListening(false);
        resolve([control, timedOut]);
      };
      core.listen(this.#input.id, slot, deviceNumber(device), chords, escapeCancels, timeout, hear);
      this.#hear = hear;
      this.#flat?.setListening(true);
    }).then(([heard, timedOut]) => {
      // The game may have ended in the very tick that heard it.
      const control = this.#input.disposed ? undefined : heard;
      return { control, timedOut, conflicts: control ? this.conflicts(slot, control) : [] };
    });
  }

  /** Listens, and puts what is heard in `slot`. A control that a slot which is not rebindable holds is not taken: then `changes` is empty. */
  async rebind(slot: Slot<Action>, { onConflict = 'swap', ...options }: ListenOptions & { onConflict?: OnConflict } = {}): Promise<Heard<Action> & { changes: SlotChange<Action>[] }> {
    ruleNumber('rebind', onConflict);
    const heard = await this.listen(slot, options);
    const isFree = onConflict === 'keep' || heard.conflicts.every((other) => other.rebindable);
    return { ...heard, changes: heard.control && isFree ? this.set(slot, heard.control, onConflict) : [] };
  }

  get listening(): boolean {
    return this.#hear !== undefined;
  }

  /** Stops listening. */
  cancel(): void {
    if (this.#hear) core.stop_listening(this.#input.id);
    this.#hear?.(undefined, false);
  }

  /** The other slots that would be in the way of `control` in `slot`: in its context, in one that is on beside it, or with `always`. */
  conflicts(slot: Slot<Action>, control: string): Slot<Action>[] {
    check('conflicts: control', control, text);
    return this.#slots(core.conflicts(this.#input.id, checked('conflicts', slot), control));
  }

  /** Whether each of those slots can take the control that `slot` has. Offer a swap only then. */
  canSwap(slot: Slot<Action>, control: string): boolean {
    check('canSwap: control', control, text);
    return core.can_swap(this.#input.id, checked('canSwap', slot), control);
  }

  /** Puts a control, such as `'KeyJ'` or `'Ctrl+S'`, in a slot. Returns every slot that changed. */
  set(slot: Slot<Action>, control: string, onConflict: OnConflict = 'swap'): SlotChange<Action>[] {
    check('set: control', control, text);
    const rule = ruleNumber('set', onConflict);
    return this.#edited(core.rebind(this.#input.id, checked('set', slot), control, rule));
  }

  /** Empties a slot. */
  clear(slot: Slot<Action>): SlotChange<Action>[] {
    return this.#edited(core.rebind(this.#input.id, checked('clear', slot), undefined, 0));
  }

  /** The slots of other actions that hold one of this action's defaults. */
  resetConflicts(action: Action): Slot<Action>[] {
    return this.#slots(core.reset_conflicts(this.#input.id, String(action)));
  }

  /** Puts an action back as the game made it or, with none given, everything but pad calibrations. */
  reset(action?: Action, onConflict: OnConflict = 'swap'): SlotChange<Action>[] {
    const rule = ruleNumber('reset', onConflict);
    return this.#edited(core.reset_bindings(this.#input.id, action === undefined ? action : String(action), rule));
  }

  /** An axis action's present settings on a kind of device, if it has a binding there. */
  tuning(action: Action, device: DeviceKind): Tuning | undefined {
    check('tuning: device', device, deviceKind);
    const tuning = core.tuning(this.#input.id, String(action), deviceNumber(device)) as Tuning | undefined;
    return tuning && { ...tuning, deadzone: tuning.deadzone && rounded(tuning.deadzone), sensitivity: rounded(tuning.sensitivity) };
  }

  /** A dead zone must be less than this. */
  deadzoneLimit(action: Action, device: DeviceKind): number {
    check('deadzoneLimit: device', device, deviceKind);
    return rounded(core.dead_zone_limit(this.#input.id, String(action), deviceNumber(device)));
  }

  /** Changes the settings that are given. */
  tune(action: Action, device: DeviceKind, changes: Partial<Tuning>): void {
    check('tune', changes, shape({ deadzone: number, sensitivity: number, invertX: flag, invertY: flag }));
    check('tune: device', device, deviceKind);
    const present = (core.tuning(this.#input.id, String(action), deviceNumber(device)) ?? {}) as Tuning;
    const { deadzone, sensitivity = present.sensitivity, invertX = present.invertX, invertY = present.invertY } = changes;
    // `tuning` rounds the game's dead zone, and that must not be saved as the player's choice.
    const chosen = deadzone === undefined || deadzone === rounded(present.deadzone!) ? present.deadzone : deadzone;
    this.#edited(core.tune(this.#input.id, String(action), deviceNumber(device), chosen, sensitivity, invertX, invertY));
  }

  get accessibility(): Accessibility {
    return core.accessibility(this.#input.id) as Accessibility;
  }

  /** Changes the settings that are given. */
  setAccessibility(changes: Partial<Accessibility>): void {
    check('setAccessibility', changes, shape({ moreTime: number, debounce: number }));
    const present = this.accessibility;
    this.#edited(core.set_accessibility(this.#input.id, changes.moreTime ?? present.moreTime, changes.debounce ?? present.debounce));
  }

  /** Sets what holding a button does to an action. `actions()` tells its present mode. */
  setPressMode(action: Action, mode: PressMode): void {
    check('setPressMode: mode', mode, oneOf(...PRESS_MODES));
    this.#edited(core.set_press_mode(this.#input.id, String(action), PRESS_MODES.indexOf(mode)));
  }

  /** The player's pad calibrations, each a line in SDL's mapping format. */
  get padMappings(): string[] {
    return core.saved_pad_mappings(this.#input.id) as string[];
  }

  /** Keeps a calibration, in place of any that has the same id before its first comma. */
  setPadMapping(line: string): void {
    check('setPadMapping', line, text);
    this.#edited(core.save_pad_mapping(this.#input.id, line, true));
  }

  /** Forgets a calibration, given by its id or by its whole line. */
  clearPadMapping(id: string): void {
    check('clearPadMapping', id, text);
    this.#edited(core.save_pad_mapping(this.#input.id, id, false));
  }

  /** What the player's own keyboard or pad calls a control. */
  label(control: string): string {
    return labelled({ glyphs: core.glyphs_of(this.#input.id, String(control)) as Glyph[] }).label;
  }

  /** Any other English text, such as a context's name, as `setTranslations` has it. */
  translate(english: string): string {
    return translate(english);
  }

  /**
   * Loads what is saved under `key`, and saves each change there from now on. It takes in what other
   * tabs save, and never writes over a save that it cannot read. It never throws for a storage that
   * fails: see `saveProblem`. A call with another key starts over from that key's save, or from the defaults.
   */
  persist(key: string, storage?: RebindsStorage): Persisted<Action> {
    const persistence = new Persistence(this.#input, key, storage, this.#changed, this.#persistence);
    this.#persistence?.stop();
    if (this.#persistence && this.#persistence.key !== key) core.load_rebinds(this.#input.id, { version: 1, rebinds: [] });
    this.#persistence = persistence;
    persistence.sync();
    return { ...this.#loaded(persistence.problem?.message), stop: () => persistence.stop() };
  }

  /** What keeps `persist` from loading or saving as usual, if anything does. */
  get saveProblem(): SaveProblem | undefined {
    return this.#persistence?.problem;
  }

  /** The player's differences from the game's defaults, as JSON text to store. */
  save(): string {
    return JSON.stringify(core.rebinds(this.#input.id));
  }

  /** Takes such text in place of the present rebinds. It never throws, and `null` or damaged text changes nothing. */
  load(saved: string | null | undefined): Loaded<Action> {
    try {
      if (saved !== null && saved !== undefined) this.#edited(core.load_rebinds(this.#input.id, parseSaved(saved)));
      return this.#loaded(undefined);
    } catch (cause) {
      return { ...this.#loaded((cause as Error).message), misfits: [] };
    }
  }

  /** Why each rebind that is kept, but not applied, does not fit the map. The words are for the game's developer. */
  get misfits(): string[] {
    return core.misfits(this.#input.id) as string[];
  }

  /** The slots to ask the player about, because a new default is a control that they had already chosen. Most are empty. */
  get displaced(): Slot<Action>[] {
    return this.#slots(core.displaced(this.#input.id));
  }

  /** @internal */
  close(): void {
    this.#persistence?.stop();
  }

  #loaded(cause: string | undefined): Loaded<Action> {
    return { error: cause === undefined ? cause : `saved rebinds: ${cause}`, misfits: this.misfits, displaced: this.displaced };
  }

  #edited(changes: unknown[]): SlotChange<Action>[] {
    this.#changed();
    this.#persistence?.sync();
    for (const { slot } of changes as SlotChange[]) labelled(slot);
    return changes as SlotChange<Action>[];
  }

  #slots(slots: unknown[]): Slot<Action>[] {
    return (slots as Slot<Action>[]).map(labelled);
  }
}
