/** What a game shows of its controls: prompts, and the on-screen controls. */

import { type DeviceKind, deviceKind, deviceNumber } from './bindings.js';
import type { Input } from './generated/core.js';
import { check } from './options.js';

export type PadFamily = 'xbox' | 'playstation' | 'nintendo';

/** An action's binding as a player should see it. */
export interface Prompt {
  /** The words: `Space`, `Ctrl+Z`, `ZQSD`, `Cross`, `Left Stick`. */
  label: string;
  device: DeviceKind;
  /** Whose names and icons a pad's buttons take. */
  family: PadFamily;
  /** By their map names. An axis of buttons gives up, left, down and right, or negative and positive. */
  controls: string[];
}

export function prompt(input: Input, action: string, on: DeviceKind | undefined): Prompt | undefined {
  if (on !== undefined) check('prompt: device', on, deviceKind);
  const row = input.prompt(String(action), deviceNumber(on)) as [string, DeviceKind, PadFamily, ...string[]] | undefined;
  return row && { label: row[0], device: row[1], family: row[2], controls: row.slice(3) };
}

/** An on-screen control as it should be drawn now, in CSS pixels from the target's top left corner. */
export interface TouchControl {
  /** Its name after `Touch.`. */
  name: string;
  label: string;
  kind: 'button' | 'stick' | 'drag' | 'pinch';
  /** Whether a finger holds it. */
  held: boolean;
  /** The centre of its circle. A floating stick's is under the finger that holds it. */
  x: number;
  y: number;
  radius: number;
  /** Where a stick's knob is, within the circle. */
  knobX: number;
  knobY: number;
  /** Where a finger may land on it, if not just in the circle. */
  area: { left: number; top: number; right: number; bottom: number } | undefined;
}

type TouchRow = [string, string, TouchControl['kind'], boolean, number, number, number, number, number, number | undefined, number, number, number];

export function touchControls(input: Input): TouchControl[] {
  return (input.touchControls() as TouchRow[]).map(([name, label, kind, held, x, y, radius, knobX, knobY, left, top, right, bottom]) =>
    ({ name, label, kind, held, x, y, radius, knobX, knobY, area: left === undefined ? left : { left, top, right, bottom } }));
}
