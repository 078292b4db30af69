/** The lines that show an action's controls: one for the whole of it, and one for each part of an axis. */

import type { Bindings, DeviceKind, Slot } from 'keytick';
import { button, element, line } from './widgets.js';

/** The screen's two columns. On-screen and custom controls are the game's own business. */
export type Column = 'keyboard' | 'pad';
export const COLUMNS: Record<Column, string> = { keyboard: 'Keyboard and mouse', pad: 'Pad' };
const COLUMN_OF: Partial<Record<DeviceKind, Column>> = { keyboard: 'keyboard', mouse: 'keyboard', pad: 'pad' };

export interface SlotHandlers {
  rebind(slot: Slot, column: Column): void;
  clear(slot: Slot): void;
  reset(action: string): void;
}

export const nameOf = ({ action, part }: Slot): string => (part ? `${action} ${part}` : action);

export function slotLines(bindings: Bindings, action: string, on: SlotHandlers): HTMLElement[] {
  const slots = bindings.slots(action);
  const parts = new Set([undefined, ...slots.map((slot) => slot.part)]);
  return [...parts].map((part) => {
    const own = slots.filter((slot) => slot.part === part);
    // An axis2 made of x and y has room for just those two.
    const spare = own.length > 0 && part !== 'x' && part !== 'y' ? bindings.spare(action, part) : undefined;
    const cells = (Object.keys(COLUMNS) as Column[]).map((column) => {
      const filled = own.filter((slot) => slot.device && COLUMN_OF[slot.device] === column).map((slot) => slotButton(slot, column, on));
      const add = spare && button('add', '+', () => on.rebind(spare, column), `Add to ${nameOf(spare)}: ${column}`);
      return element('div', `cell for-${column}`, ...filled, add ?? '');
    });
    if (part) return line('binding part', element('span', 'name', part), ...cells);
    const prompt = element('small');
    prompt.dataset.promptFor = action;
    const reset = button('reset', '↺', () => on.reset(action), `Reset ${action}`);
    return line('binding', element('span', 'name', element('b', '', action), prompt), ...cells, reset);
  });
}

function slotButton(slot: Slot, column: Column, on: SlotHandlers): HTMLElement {
  const label = slot.label || 'none';
  const made = button('slot', label, () => on.rebind(slot, column), `${nameOf(slot)}: ${label}`);
  made.classList.toggle('changed', slot.control !== slot.default);
  made.classList.toggle('empty', !slot.control);
  made.title = slot.context && `In the context ${slot.context}`;
  made.addEventListener('clear', () => on.clear(slot));
  return made;
}
