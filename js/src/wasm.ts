/** Starts the wasm core on first use, and reads its memory. */

import { size, text } from './generated/binary.js';
import * as glue from './generated/core.js';

let memory: WebAssembly.Memory | undefined;

/** The core's exports. Nothing runs on import, so a server that only renders pays nothing. */
export function core(): typeof glue {
  memory ??= glue.initSync({ module: decode() }).memory;
  return glue;
}

/** The text spells each byte in one character, or in a prefix and one. It opens with all 256. */
function decode(): Uint8Array<ArrayBuffer> {
  const LAST_PREFIX = 0x23;
  const characters = new TextEncoder().encode(text);
  const byteOf = new Uint8Array((LAST_PREFIX + 1) << 7);
  const bytes = new Uint8Array(size);
  for (let at = 0, count = -256; count < size; count++) {
    let spelling = characters[at++]!;
    if (spelling <= LAST_PREFIX) spelling = (spelling << 7) | characters[at++]!;
    if (count < 0) byteOf[spelling] = count + 256;
    else bytes[count] = byteOf[spelling]!;
  }
  return bytes;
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
