/** What a game would tell its input: contexts, hit-stop and facing. */

import type { Sampler } from 'keytick';
import { byId, element, setText } from './dom.js';
import type { Outline } from './inspect.js';

export class Switches {
  #shows: (() => void)[] = [];

  /** `locked` is for a tape, which makes its own switches. */
  build(input: Sampler, { contexts }: Outline, locked: boolean): void {
    this.#shows = [];
    const toggle = (label: string, title: string, isOn: () => boolean, set?: (on: boolean) => void): HTMLButtonElement => {
      const button = Object.assign(element('button', 'small', label), { title, disabled: locked || !set });
      button.onclick = () => set?.(!isOn());
      this.#shows.push(() => (button.ariaPressed = String(isOn())));
      return button;
    };
    const stack = contexts.map(({ name, holder }) => {
      const isOn = (): boolean => input.contexts.includes(name);
      const button = holder === undefined
        ? toggle(name, 'Switch this context on or off', isOn, (on) => input.setContext(name, on))
        : toggle(name, `On while ${holder} is held`, isOn);
      button.dataset.context = name;
      return button;
    });
    const freeze = toggle('Freeze timers', 'Stop holds, repeats and buffers, as for hit-stop', () => input.frozen, (on) => (input.frozen = on));
    const facing = toggle('', 'Which way is forward in a motion', () => input.facing === 'left', (on) => (input.facing = on ? 'left' : 'right'));
    freeze.id = 'freeze';
    facing.id = 'facing';
    this.#shows.push(() => setText(facing, input.facing === 'left' ? '← Facing' : 'Facing →'));
    byId('switches').replaceChildren(...(stack.length > 0 ? [element('span', 'hint', 'Contexts'), ...stack] : []), element('span', 'gap'), freeze, facing);
  }

  draw(): void {
    for (const show of this.#shows) show();
  }
}
