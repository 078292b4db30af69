// What the listeners tell Rust. `src/signal.rs` has the same numbers, and says what each carries.

/** @typedef {(kind: number, flags: number, time: number, a: number, b: number, c: number, d: number, e: number) => number} Tell */

export const FOCUS = 1;
export const BLUR = 2;
export const INTERRUPTED = 3;
export const KEY_DOWN = 4;
export const KEY_UP = 5;
export const CLICK = 6;
export const KEY_LABEL = 7;
export const DOWN = 8;
export const MOVE = 9;
export const UP = 10;
export const CANCEL = 11;
export const CROSS = 12;
export const WHEEL = 13;
export const LAYOUT = 14;
export const ASK_MENU = 15;
export const ASK_BUTTON = 16;
export const ASK_DRAG = 17;
export const ASK_LISTENING = 18;
export const LOCK_CHANGE = 19;
export const LOCK_REFUSED = 20;
export const MODAL = 21;
export const PAD_CAME = 22;
export const PAD_LEFT = 23;

export const SHIFT = 1;
export const CTRL = 2;
export const ALT = 4;
export const META = 8;
export const TRUSTED = 16;
export const REPEAT = 32;
export const TOUCH = 64;
export const PEN = 128;
export const PRIMARY = 256;
export const ON_SURFACE = 512;
export const PAGE_DRAG = 1024;
export const NEW_FRAME = 2048;
export const PINCH = 4096;
export const RAW = 8192;
export const MAY_REPEAT = 16384;
export const GIVEN_UP = 32768;
export const BUTTONS_SHIFT = 16;
export const BUTTON_SHIFT = 24;

// The groups of keys that an element can keep for itself. `src/keyboard/owner.rs` sorts keys into them.
export const ENTER = 1;
export const SPACE = 2;
export const ARROWS = 4;
export const PAGING = 8;
export const CHARACTERS = 16;
export const ESCAPE = 32;
export const TAB = 64;
export const ALL_KEYS = 255;
export const TYPING = 256;
