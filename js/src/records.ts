/** What the core calls to build plain objects and arrays. `crates/keytick-js/src/js.rs` declares these. */

import { bytes, floats } from './wasm.js';

/** Decoding a field's name would be most of the work, so each is kept by where it is in memory. */
const names = new Map<number, string>();

/** Sets the field whose name is this constant ASCII text of the core's. */
export function setField(record: Record<string, unknown>, address: number, length: number, value: unknown): void {
  const place = address * 64 + length;
  let name = names.get(place);
  if (name === undefined) names.set(place, (name = String.fromCharCode(...bytes.subarray(address, address + length))));
  record[name] = value;
}

/** An array of the `f32`s at this address. */
export function listFloats(address: number, length: number): number[] {
  const list: number[] = [];
  for (let at = 0; at < length; at++) list.push(floats[(address >>> 2) + at]!);
  return list;
}
