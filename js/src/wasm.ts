/** Starts the wasm core on first use, and reads its memory. */

import { size, text, unpacker } from './generated/binary.js';
import * as glue from './generated/core.js';

let memory: WebAssembly.Memory | undefined;

/** The core's exports. Nothing runs on import, so a server that only renders pays nothing. */
export function core(): typeof glue {
  memory ??= glue.initSync({ module: decode() }).memory;
  return glue;
}

/** The core is inlined as text, which a second, tiny module reads. */
function decode(): Uint8Array<ArrayBuffer> {
  const PAGE = 1 << 16;
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(Uint8Array.from(unpacker)));
  const scratch = exports.memory as WebAssembly.Memory;
  const at = PAGE * scratch.grow(Math.ceil((text.length + 2 * size + 8) / PAGE));
  new TextEncoder().encodeInto(text, new Uint8Array(scratch.buffer, at));
  (exports.unpack as (at: number, length: number, size: number) => void)(at, text.length, size);
  return new Uint8Array(scratch.buffer, at + text.length, size);
}

// A view goes empty when the memory grows, so a read that finds nothing renews it.
const views = { words: new Int32Array(0), floats: new Float32Array(0) };

function renew(): typeof views {
  views.words = new Int32Array(memory!.buffer);
  views.floats = new Float32Array(memory!.buffer);
  return views;
}

/** The `i32` at this word of the core's memory. */
export const word = (at: number): number => views.words[at] ?? renew().words[at]!;

/** The `f32` at this word of the core's memory. */
export const float = (at: number): number => views.floats[at] ?? renew().floats[at]!;

/** A view of these bytes of the core's memory, good until the next call into the core. */
export const bytesAt = (address: number, length: number): Uint8Array => new Uint8Array(memory!.buffer, address, length);
