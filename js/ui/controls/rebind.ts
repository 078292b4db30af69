/** The steps of one change: listening for a control, and asking about conflicts. */

import type { DeviceKind, OnConflict, Slot } from 'keytick';
import { element, onFrame } from '../dom.js';
import { word } from '../words.js';
import { type Screen, nameOf, namesOf } from './screen.js';
import { button } from './widgets.js';

const PAD_CANCELS = { actions: { cancel: ['Pad.East', 'Pad.Start'] } } as const;

/** Offers the choices that have words, and Cancel. */
export function ask<Choice extends string>(screen: Screen, title: string, question: string, choices: Partial<Record<Choice, string | false>>, then: (choice: Choice) => void): void {
  const answer = (choice?: Choice): void => {
    uncover();
    if (choice) then(choice);
    else screen.say(word('cancelled'));
  };
  const offers = Object.entries(choices).flatMap(([choice, words]) => (words ? [button(choice, {}, () => answer(choice as Choice), words as string)] : []));
  const uncover = screen.cover(title, [element('p', {}, question), ...offers, button('cancel', {}, () => answer(), word('cancel'))], answer);
}

export function clear(screen: Screen, slot: Slot): void {
  if (canClear(slot)) screen.change(() => screen.input.bindings.clear(slot));
}

const canClear = ({ control, part }: Slot): boolean => control !== undefined && part !== 'x' && part !== 'y' && part !== 'step';

function instruction({ kind, default: usual }: Slot, device: DeviceKind): string {
  if (device === 'pad') return word(kind === 'button' ? 'pressPad' : 'moveStick');
  if (device !== 'keyboard') return word('pressCustom');
  if (/^Mouse\.(Look|Delta)/.test(usual ?? '')) return word('moveMouse');
  return word(({ button: 'pressKey', axis: 'turnWheel', axis2: 'pressCross' } as const)[kind]);
}

export async function rebind(screen: Screen, slot: Slot, device: DeviceKind): Promise<void> {
  const { input } = screen;
  const { bindings } = input;
  // Each button of a pad may be the player's choice, so there only waiting can cancel.
  const timeout = device === 'pad' ? 5 * Math.max(1, bindings.accessibility.moreTime) : Infinity;
  const mayBeEscape = device === 'keyboard' && slot.kind === 'button';
  let wantsClear = false;
  const cancel = (): void => bindings.cancel();
  const clearInstead = (): void => {
    wantsClear = true;
    cancel();
  };
  const uncover = screen.cover(nameOf(screen, slot), [
    element('p', {}, instruction(slot, device)),
    element('p', { class: 'note' }, word(device === 'pad' ? 'waitCancels' : 'escapeCancels', { seconds: Math.round(timeout) })),
    ...(canClear(slot) ? [button('clear', { tabindex: -1 }, clearInstead, word('clear'))] : []),
    button('cancel', { tabindex: -1 }, cancel, word('cancel')),
  ], cancel);

  const listening = new AbortController();
  const pads = input.forMenus(PAD_CANCELS);
  onFrame((now) => {
    pads.tick(now);
    if (device !== 'pad' && pads.pressed('cancel')) cancel();
    input.tickIfStopped?.(now);
  }, listening.signal);
  const { control, timedOut } = await bindings.listen(slot, { device, timeout, escapeCancels: !mayBeEscape }).finally(() => {
    listening.abort();
    pads.unsubscribe();
    uncover();
  });

  if (wantsClear) clear(screen, slot);
  // A mouse on its way to Clear is heard, if the slot is for the mouse.
  else if (control && control === slot.control && canClear(slot)) screen.say(word('unchanged'), [word('clear'), () => clear(screen, slot)]);
  else if (control === 'Escape') screen.say(word('cancelled'), [word('useEscape'), () => put(screen, slot, control)]);
  else if (control) put(screen, slot, control);
  else screen.say(word(timedOut ? 'timedOut' : 'cancelled'));
}

function put(screen: Screen, slot: Slot, control: string): void {
  const { bindings } = screen.input;
  const set = (onConflict: OnConflict): void => screen.change(() => bindings.set(slot, control, onConflict));
  const rivals = control === slot.control ? [] : bindings.conflicts(slot, control);
  if (rivals.length === 0 || slot.part === 'step') return set('keep');
  const values = { control: bindings.label(control), old: slot.label, others: namesOf(screen, rivals), theirs: [...new Set(rivals.map(({ label }) => label))].join(word('comma')) };
  if (!rivals.every(({ rebindable }) => rebindable)) return screen.say(word('reserved', values));
  ask(screen, word('inUse', values), word('usedBy', values), {
    swap: bindings.canSwap(slot, control) && word('swap', values),
    replace: rivals.every(canClear) && word('replace', values),
    keep: word('keepBoth'),
  }, set);
}

export function reset(screen: Screen, action: string, label: string): void {
  const { bindings } = screen.input;
  const run = (onConflict: OnConflict): void => screen.change(() => bindings.reset(action, onConflict), word('wasReset', { action: label }));
  const rivals = bindings.resetConflicts(action);
  if (rivals.length === 0) return run('keep');
  const values = { action: label, others: namesOf(screen, rivals) };
  ask(screen, word('reset', values), word('defaultUsedBy', values), { swap: word('moveOthers', values), keep: word('keepBoth') }, run);
}
