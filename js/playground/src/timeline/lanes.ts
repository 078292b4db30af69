/** Draws ticks along a canvas, with the newest at the right. */

import { INK } from '../colors.js';
import { capOf } from '../devices/names.js';
import { type Sample, eased } from './sample.js';

/** The width of a tick, in CSS pixels. */
export const TICK_WIDTH = 2;

export interface Lane {
  pen: CanvasRenderingContext2D;
  width: number;
  height: number;
}

const leftOf = ({ width }: Lane, at: number, count: number): number => width - (count - at) * TICK_WIDTH;

/** The start and the end of each stretch of `items` for which `holds` is true. */
function* runs<T>(items: readonly T[], holds: (item: T) => unknown): Generator<[number, number]> {
  for (let start = 0, at = 0; at <= items.length; at++) {
    if (at < items.length && holds(items[at]!)) continue;
    if (at > start) yield [start, at];
    start = at + 1;
  }
}

function bar({ pen }: Lane, x: number, y: number, width: number, height: number, radius: number): void {
  pen.beginPath();
  pen.roundRect(x, y, width, height, radius);
  pen.fill();
}

/** A line every 60 ticks, up to tick number `last`. */
export function drawGrid(lane: Lane, last: number, numbered = false): void {
  const { pen, height } = lane;
  for (let tick = last - (last % 60); tick >= 0; tick -= 60) {
    const x = leftOf(lane, tick, last + 1);
    if (x < -60) break;
    pen.fillStyle = INK.line;
    pen.fillRect(x, 0, 1, height);
    pen.fillStyle = INK.dim;
    if (numbered) pen.fillText(String(tick), x + 5, 9);
  }
}

/** A bar while down, a post for each press, a ramp for a hold and a thin tail for a buffer. */
export function drawButton(lane: Lane, samples: readonly Sample[], color: string): void {
  const { pen } = lane;
  const middle = lane.height / 2;
  const left = (at: number): number => leftOf(lane, at, samples.length);
  pen.fillStyle = color;
  pen.globalAlpha = 0.55;
  for (const [start, end] of runs(samples, (each) => each.x)) bar(lane, left(start), middle - 7, left(end) - left(start), 14, 3);
  pen.globalAlpha = 1;
  for (const [start, end] of runs(samples, (each) => each.buffered)) bar(lane, left(start), middle + 9, left(end) - left(start), 2, 1);
  samples.forEach(({ x, progress, pressed, cancelled }, at) => {
    if (progress && !x) {
      pen.globalAlpha = 0.28;
      pen.fillRect(left(at), middle + 7 - 14 * progress, TICK_WIDTH, 14 * progress);
      pen.globalAlpha = 1;
    }
    if (pressed) bar(lane, left(at), middle - 11, 3, 22, 1.5);
    if (cancelled) {
      pen.fillStyle = INK.bad;
      pen.fillText('✕', left(at), middle);
      pen.fillStyle = color;
    }
  });
}

/** A filled graph of x and, for an axis2, a line for y. */
export function drawAxis(lane: Lane, samples: readonly Sample[], color: string): void {
  const { pen } = lane;
  const middle = lane.height / 2;
  pen.fillStyle = color;
  pen.lineWidth = 1.5;
  pen.lineJoin = 'round';
  for (const part of ['x', 'y'] as const) {
    pen.beginPath();
    for (const [start, end] of runs(samples, (each) => each[part])) {
      pen.moveTo(leftOf(lane, start, samples.length), middle);
      for (let at = start; at < end; at++) pen.lineTo(leftOf(lane, at + 0.5, samples.length), middle - eased(samples[at]![part]) * (middle - 5));
      pen.lineTo(leftOf(lane, end + Number(end === samples.length), samples.length), middle);
    }
    pen.globalAlpha = 0.35;
    if (part === 'x') pen.fill();
    pen.globalAlpha = 1;
    pen.strokeStyle = part === 'x' ? color : INK.text;
    pen.stroke();
  }
}

/** A named plate for each hold of a button, under the ticks' numbers. */
export function drawControls(lane: Lane, ticks: readonly (readonly string[])[]): void {
  const { pen } = lane;
  const holds = [...new Set(ticks.flat())].flatMap((name) => [...runs(ticks, (used) => used.includes(name))].map(([start, end]) => ({ name, start, end })));
  const freeFrom = [-Infinity, -Infinity, -Infinity];
  for (const { name, start, end } of holds.sort((a, b) => a.start - b.start)) {
    const [x, width] = [leftOf(lane, start, ticks.length), (end - start) * TICK_WIDTH];
    const level = freeFrom.findIndex((from) => from <= Math.max(x, Math.min(...freeFrom)));
    const label = capOf(name);
    freeFrom[level] = x + Math.max(width, pen.measureText(label).width + 6);
    pen.fillStyle = INK.plate;
    bar(lane, x, 17 + level * 14, width, 13, 3);
    pen.fillStyle = INK.text;
    pen.fillText(label, Math.max(x, Math.min(0, x + width - 40)) + 3, 24 + level * 14);
  }
}
