/** The lines that set an axis action's dead zone, sensitivity and inversion. */

import type { Bindings, Tuning } from 'keytick';
import { button, element, line } from './widgets.js';

const DEVICES = { mouse: 'Mouse', pad: 'Pad', touch: 'Touch' } as const;

export function tuningLines(bindings: Bindings, action: string, apply: (edit: () => void) => void): HTMLElement[] {
  const slots = bindings.slots(action);
  const hasY = slots.some(({ kind, part }) => kind === 'axis2' || part === 'up' || part === 'y');
  return (Object.keys(DEVICES) as (keyof typeof DEVICES)[]).flatMap((device) => {
    // Keys and buttons have nothing to tune, though they may make an axis.
    const tuning = slots.some((slot) => slot.device === device && slot.kind !== 'button') && bindings.tuning(action, device);
    if (!tuning) return [];
    const tune = (changes: Partial<Tuning>): void => apply(() => bindings.tune(action, device, changes));

    const slider = (setting: 'deadzone' | 'sensitivity', words: string, min: number, max: number, step: number): HTMLElement => {
      const title = `${DEVICES[device]} ${words}`;
      const range = Object.assign(element('input'), { type: 'range', min, max, step, value: tuning[setting], ariaLabel: `${action}: ${title}` });
      const shown = element('output', '', (tuning[setting] ?? 0).toFixed(2));
      range.oninput = () => {
        shown.textContent = range.valueAsNumber.toFixed(2);
        tune({ [setting]: range.valueAsNumber });
      };
      return line('setting', element('span', 'name', title), element('div', 'cell', range, shown));
    };

    const flip = (setting: 'invertX' | 'invertY', words: string): HTMLElement => {
      const toggle = button('', words, () => {
        tune({ [setting]: (tuning[setting] = !tuning[setting]) });
        toggle.ariaPressed = String(tuning[setting]);
      }, `${action}: ${DEVICES[device]} ${words}`);
      toggle.ariaPressed = String(tuning[setting]);
      return toggle;
    };

    const flips = hasY ? [flip('invertX', 'Invert X'), flip('invertY', 'Invert Y')] : [flip('invertX', 'Invert')];
    return [
      ...(tuning.deadzone === undefined ? [] : [slider('deadzone', 'dead zone', 0, 0.9, 0.05)]),
      slider('sensitivity', 'sensitivity', 0.1, 4, 0.1),
      line('setting', element('span', 'name', `${DEVICES[device]} direction`), element('div', 'cell', ...flips)),
    ];
  });
}
