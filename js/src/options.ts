/** Checks options, so that a wrong one throws with its place and the nearest match. */

import * as core from './generated/core.js';
import { start } from './wasm.js';

/** Says what is wrong with a value, if anything is. */
export type Rule = (value: unknown) => string | undefined;

const rule = (expected: string, holds: (value: unknown) => boolean): Rule => (value) =>
  holds(value) ? undefined : `expected ${expected}`;

const has = (value: unknown, method: string): boolean =>
  typeof (value as Record<string, unknown> | null)?.[method] === 'function';

export const flag = rule('true or false', (value) => typeof value === 'boolean');
export const text = rule('a string', (value) => typeof value === 'string');
export const number = rule('a finite number', Number.isFinite);
/** A game's own maths may give NaN, as for the direction to where it stands. The core reads that as 0. */
export const anyNumber = rule('a number', (value) => typeof value === 'number');
export const positive = rule('a number above 0', (value) => Number.isFinite(value) && (value as number) > 0);
export const callback = rule('a function', (value) => typeof value === 'function');
export const object = rule('an object', (value) => typeof value === 'object' && value !== null);
export const eventTarget = rule('an EventTarget', (value) => has(value, 'addEventListener'));
export const provider = rule('a provider, with subscribe()', (value) => has(value, 'subscribe'));
/** An input has no map's shape, but the error for that would name its inner parts. */
export const notAnInput = rule('a map, or a sampler that was imported from the same entry', (value) => !has(value, 'setMap'));

export const whole = (least: number, most: number): Rule =>
  rule(`a whole number from ${least} to ${most}`, (value) => Number.isInteger(value) && (value as number) >= least && (value as number) <= most);
export const oneOf = (...choices: string[]): Rule => (value) =>
  choices.includes(value as string) ? undefined : core.unknown('value', String(value), choices);

export const listOf = (item: Rule): Rule => (value) => {
  if (!Array.isArray(value)) return 'expected an array';
  const at = value.findIndex((each) => item(each));
  return at < 0 ? undefined : `item ${at}: ${item(value[at])}`;
};

/** An object that has only these properties, and at least those that are `required`. */
export const shape = (rules: Record<string, Rule>, ...required: string[]): Rule => (value) => {
  if (object(value) || Array.isArray(value)) return 'expected an object';
  const given = value as Record<string, unknown>;
  for (const name of [...required, ...Object.keys(given)]) {
    if (!Object.hasOwn(rules, name)) return core.unknown('option', name, Object.keys(rules));
    const fault = given[name] === undefined && !required.includes(name) ? undefined : rules[name]!(given[name]);
    if (fault) return `${name}: ${fault}`;
  }
  return undefined;
};

/** Throws if `value`, which was given to `place`, breaks the rule. Every way into the package begins here, so this also starts the core. */
export function check(place: string, value: unknown, against: Rule): void {
  start();
  const fault = against(value);
  if (fault) throw new Error(`${place}: ${fault}`);
}

/** The check for the time of a tick, which is quick enough for every frame. */
export function checkTime(place: string, now: number): void {
  if (!Number.isFinite(now)) throw new RangeError(`${place}: expected a finite time in milliseconds, not ${String(now)}`);
}
