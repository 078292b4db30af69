import type { PadSnapshot } from 'keytick';
import { byId, setText, shape } from '../dom.js';

const BODY = 'M58 26h104c19 0 30 10 35 30l14 57c5 24-20 36-35 18l-20-23H64l-20 23c-15 18-40 6-35-18l14-57c5-20 16-30 35-30z';
/** How far a stick is drawn from its centre at full tilt. */
const TILT = 8;

const disc = (cx: number, cy: number, r: number): SVGElement => shape('circle', { cx, cy, r });
const slab = (x: number, y: number, width: number, height: number, rx = 3): SVGElement => shape('rect', { x, y, width, height, rx });

/** One drawing for all pads: it shows the largest deflection of each part. */
export class PadView {
  /** The buttons, by name. A stick stands for its press. */
  readonly buttons = new Map(Object.entries({
    LeftTrigger: slab(50, 1, 28, 11, 5), RightTrigger: slab(142, 1, 28, 11, 5),
    LeftBumper: slab(42, 15, 44, 8, 4), RightBumper: slab(134, 15, 44, 8, 4),
    South: disc(165, 73, 7.5), East: disc(179, 59, 7.5), West: disc(151, 59, 7.5), North: disc(165, 45, 7.5),
    Up: slab(49, 40, 12, 13), Down: slab(49, 65, 12, 13), Left: slab(36, 53, 13, 12), Right: slab(61, 53, 13, 12),
    Select: slab(86, 43, 14, 8, 4), Start: slab(120, 43, 14, 8, 4), Home: disc(110, 61, 5),
    LeftStickPress: disc(85, 87, 10), RightStickPress: disc(135, 87, 10),
  }).map(([name, part]) => [`Pad.${name}`, part]));
  /** The wells in which the sticks move. */
  readonly sticks = new Map([['Pad.LeftStick', disc(85, 87, 16)], ['Pad.RightStick', disc(135, 87, 16)]]);

  constructor() {
    for (const well of this.sticks.values()) well.classList.add('well');
    byId('pad').append(shape('svg', { viewBox: '0 0 220 142' }, shape('path', { d: BODY }), ...this.sticks.values(), ...this.buttons.values()));
  }

  draw(pads: PadSnapshot[]): void {
    const largest = (read: (pad: PadSnapshot) => number | undefined): number =>
      pads.map((pad) => read(pad) ?? 0).reduce((best, level) => (Math.abs(level) > Math.abs(best) ? level : best), 0);
    ['Left', 'Right'].forEach((side, at) => {
      const [x, y] = [largest((pad) => pad.axes[2 * at]), largest((pad) => pad.axes[2 * at + 1])];
      this.buttons.get(`Pad.${side}StickPress`)!.style.translate = `${x * TILT}px ${y * TILT}px`;
      this.sticks.get(`Pad.${side}Stick`)!.classList.toggle('lit', Math.hypot(x, y) > 0.25);
      this.buttons.get(`Pad.${side}Trigger`)!.style.translate = `0 ${largest((pad) => pad.buttons[6 + at]) * 3}px`;
    });
    setText(byId('pad-caption'), pads.length === 0 ? 'Plug in a pad and press it' : `${pads.length} pad${pads.length === 1 ? '' : 's'}`);
  }
}
