/** Tapes: what a game read, tick by tick, and the events that led there. They open here and in Rust. */

import * as core from './generated/core.js';
import type { DeviceKind } from './prompts.js';
import type { ActionMap } from './map.js';
import { check, flag, shape } from './options.js';
import { start } from './wasm.js';

/** A recording that has been checked from end to end. */
export interface Tape {
  /** What to store, download or send. */
  readonly bytes: Uint8Array<ArrayBuffer>;
  /** Whether it was cut short, as by a crash. Up to a second at its end is then missing. */
  readonly cut: boolean;
  readonly seconds: number;
  /** How many ticks it has, fixed steps aside. */
  readonly ticks: number;
  readonly steps: number;
  readonly events: number;
  /** Whether the events were recorded beside the reads, as a rerun needs. */
  readonly hasEvents: boolean;
  /** The map at its start, with the player's rebinds. */
  readonly map: ActionMap;
  /** How many seats it has: 1, unless `createPlayers` recorded it. The counts are of the first. */
  readonly players: number;
  /** What the game noted with `labelRecording`. */
  readonly labels: Readonly<Record<string, string>>;
  /** What is on it, in order. */
  entries(seat?: number): TapeEntry[];
  /**
   * Sends its events through `map`, with contexts switched as they were, and tells where the reads
   * first differ from the recording's. That makes a tape a regression test.
   */
  rerun(map: ActionMap | string, seat?: number): Divergence | undefined;
}

/** One thing on a tape. `time` is in milliseconds, on the clock of the game that recorded it. */
export type TapeEntry = { readonly time: number } & (
  | { readonly type: 'start' | 'tick' | 'step' }
  | TapeEvent
  | { readonly type: 'context'; readonly name: string; readonly active: boolean }
  | { readonly type: 'map'; readonly map: ActionMap }
  | { readonly type: 'frozen'; readonly frozen: boolean }
  | { readonly type: 'facing'; readonly facing: 'left' | 'right' }
  | { readonly type: 'listening'; readonly listening: boolean }
  | { readonly type: 'toggle'; readonly action: string; readonly on: boolean }
  /** Code set an action, or with no value gave it back. A button is down if its x is not 0. */
  | { readonly type: 'drive'; readonly action: string; readonly value?: readonly [x: number, y: number] }
  | { readonly type: 'timeScale'; readonly scale: number }
);

/** One change of one control. */
export interface TapeEvent {
  readonly type: 'event';
  readonly device: DeviceKind;
  /** Which pad, if it is one. */
  readonly pad?: number;
  /** Such as `Space`, `Pad.South`, `Pad.Axis0`, `Mouse.Delta` or `Finger3`. */
  readonly control: string;
  readonly change: 'down' | 'up' | 'cancel' | 'resume' | 'value' | 'delta' | 'move';
  /** What a key typed, if the map binds that character. */
  readonly char?: string;
  readonly value?: number;
  readonly x?: number;
  readonly y?: number;
}

/** A tape, or its bytes. */
export type TapeSource = Tape | Uint8Array | ArrayBuffer;

export interface RecordOptions {
  /** Keeps only this many seconds, and up to a quarter more, for a bug report. */
  last?: number;
  /** With `false`, leaves the events out, as for a ghost or a demo. Such a tape cannot be rerun. */
  events?: boolean;
}

export interface PlayOptions {
  /** Sends the tape's events through today's game, and not its reads, to show what a change does. */
  rerun?: boolean;
}

/** Where a rerun first differed from its recording. Ticks count from 0. */
export interface Divergence {
  readonly firstTick: number;
  /** The same as `firstTick`, except on a tape of version 1, which can only tell the second. */
  readonly lastTick: number;
  /** The action that differed, which a tape of version 1 cannot tell either. */
  readonly action?: string;
}

/** @internal Has an input play one seat of a tape. */
export function playOn(input: number, bytes: Uint8Array, seat: number, options: PlayOptions): void {
  check('play', options, shape({ rerun: flag }));
  core.play(input, bytes, seat, options.rerun ?? false);
}

/** A copy of the bytes of `source`, which was given to `place`. */
export function bytesOf(place: string, source: TapeSource): Uint8Array<ArrayBuffer> {
  const bytes = (source as Partial<Tape> | undefined)?.bytes ?? source;
  if (typeof (bytes as ArrayBuffer | undefined)?.byteLength !== 'number') {
    throw new TypeError(`${place}: expected a tape, a Uint8Array or an ArrayBuffer`);
  }
  return new Uint8Array(bytes as Uint8Array).slice();
}

/** Opens a tape. One that was cut opens up to the cut; one that is damaged or newer throws. */
export function openTape(source: TapeSource): Tape {
  const bytes = bytesOf('openTape', source);
  start();
  const summary = core.read_tape(bytes) as Omit<Tape, 'bytes' | 'labels'> & { labels: [string, string][] };
  const methods: Pick<Tape, 'entries' | 'rerun'> = {
    entries: (seat = 0) => core.tape_entries(bytes, seat) as TapeEntry[],
    rerun: (map, seat = 0) => core.rerun_tape(bytes, seat, map) as Divergence | undefined,
  };
  // On the prototype, so that a tape can still be cloned and posted as plain data.
  return Object.assign(Object.create(methods) as Tape, { bytes, ...summary, labels: Object.fromEntries(summary.labels) });
}
