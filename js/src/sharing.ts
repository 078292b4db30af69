import * as core from './generated/core.js';
import type { Input } from './input.js';
import { check, flag, oneOf } from './options.js';

/** What a game's own UI can have. The pointer is the mouse, the pen and the touch screen. */
export type UiDevices = 'pointer' | 'keyboard' | 'pads';

const KINDS: readonly UiDevices[] = ['pointer', 'keyboard', 'pads'];

export function kindOf(place: string, devices: UiDevices): number {
  check(place, devices, oneOf(...KINDS));
  return KINDS.indexOf(devices);
}

/** Who wants which devices for a UI. The game's switch and each menu count apart, so that none undoes another. */
export class Sharing {
  readonly #input: Input;
  readonly #owners = KINDS.map(() => new Set<object>());

  constructor(input: Input) {
    this.#input = input;
  }

  has(devices: UiDevices): boolean {
    return this.#owners[kindOf('uiHas', devices)]!.size > 0;
  }

  set(place: string, owner: object, devices: UiDevices, has: boolean): void {
    const at = kindOf(place, devices);
    check(place, has, flag);
    const owners = this.#owners[at]!;
    if (has) owners.add(owner);
    else owners.delete(owner);
    if (!this.#input.disposed) core.set_ui_has(this.#input.id, at, owners.size > 0);
  }

  takeBack(devices: UiDevices): void {
    core.take_back(this.#input.id, kindOf('takeBack', devices));
  }
}
