/** What the tabs of the controls screen can ask of it. */

import type { DeviceKind, Sampler, Slot, SlotChange } from 'keytick';
import { word } from '../words.js';

/** What `createInput` and `createEventInput` have too. They need no ticks, and own no lock. */
export type AnyInput = Pick<Sampler, 'bindings' | 'device' | 'revision' | 'forMenus'> & Partial<Pick<Sampler, 'tickIfStopped' | 'unlock'>>;

export interface Screen {
  /** The input of the player whose controls are on show. */
  readonly input: AnyInput;
  /** What lists and calibrates that player's pads. */
  readonly pads: Sampler;
  /** The kinds of device that this player can press something on. */
  has(device: DeviceKind): boolean;
  /** Makes a change, says what it changed, and offers to undo it. */
  change(edit: () => readonly SlotChange[] | void, done?: string): void;
  /** Changes a setting whose control shows the new value already. */
  adjust(edit: () => void): void;
  /** Shows a message, perhaps with one button beside it. */
  say(message: string, offer?: [words: string, run: () => void]): void;
  /** Covers the list with a card. `dismiss` is called if the player goes back, or the screen closes. Returns what takes it away. */
  cover(title: string, content: Node[], dismiss: () => void): () => void;
}

/** A slot's action and part in the player's words, as in `Move: up`. */
export function nameOf({ input }: Screen, { action, part }: Slot): string {
  const { label } = input.bindings.actions().find(({ name }) => name === action)!;
  return part ? word('partOf', { action: label, part: word(part) }) : label;
}

export const namesOf = (screen: Screen, slots: readonly Slot[]): string => [...new Set(slots.map((slot) => nameOf(screen, slot)))].join(word('comma'));
