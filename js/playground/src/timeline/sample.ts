import type { Sampler } from 'keytick';
import type { ActionOutline } from '../inspect.js';

/** What one action did in one tick. */
export interface Sample {
  /** A button is 1 while down. */
  x: number;
  y: number;
  pressed?: boolean;
  cancelled?: boolean;
  buffered?: boolean;
  progress?: number;
}

export const AT_REST: Sample = { x: 0, y: 0 };

export function sample(input: Sampler, { name, kind }: ActionOutline): Sample {
  if (kind === 'axis') return { x: input.axis(name).value, y: 0 };
  if (kind === 'axis2') return { x: input.axis2(name).x, y: input.axis2(name).y };
  const { down, pressed, cancelled, buffered, progress } = input.button(name);
  return { x: Number(down), y: 0, pressed, cancelled, buffered, progress };
}

/** An axis's value from -1 to 1, stretched so that a slight turn of the mouse still shows. */
export const eased = (value: number): number => Math.sign(value) * Math.min(1, Math.abs(value) ** 0.6);
