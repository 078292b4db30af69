/** Starts the wasm core on first use, and reads its memory. */

import * as core from './generated/core.js';
import { inlinedWasm } from './inlined.js';

/** Set by `js/build.js`: whether this build carries its wasm. */
declare const INLINED: boolean;

let memory: WebAssembly.Memory | undefined;

/** Starts the core, if it has not been. Nothing runs on import, so a server that only renders pays nothing. */
export function start(): void {
  if (memory) return;
  if (INLINED) memory = core.initSync({ module: inlinedWasm() }).memory;
  else throw new Error('keytick/wasm: call init(), and wait for it, first');
  renewViews();
}

/** Starts the core from a file. */
export async function startFrom(source: unknown): Promise<void> {
  memory = (await core.default({ module_or_path: source as core.InitInput })).memory;
  renewViews();
}

/** The core's memory, as bytes, `i32`s, `f32`s and `f64`s. */
export let bytes: Uint8Array;
export let words: Int32Array;
export let floats: Float32Array;
export let doubles: Float64Array;

/** The core calls this whenever its memory has grown, which may be before it has started. */
export function renewViews(): void {
  if (!memory) return;
  const { buffer } = memory;
  bytes = new Uint8Array(buffer);
  words = new Int32Array(buffer);
  floats = new Float32Array(buffer);
  doubles = new Float64Array(buffer);
}
