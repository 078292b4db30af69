/** Keyboard, pointer, touch and gamepad events in, named actions out, once per tick. */

import { Key } from './generated/keys.js';

export { Key };
export type KeyboardCode = (typeof Key)[keyof typeof Key];

export { createSampler, type LoopOptions, type RumbleOptions, type Sampler, type SamplerOptions } from './sampler.js';
export { createEventInput, createInput } from './live.js';
export type { EventInput, InputEvent, InputState, LiveInput, PushedInput } from './live.js';
export type { ActionKind, ActionMap, ActionName, Binding, BindingTable, Context, ContextName, InputMap, TouchPlace } from './map.js';
export type { Axis2Handle, AxisHandle, ButtonHandle } from './handles.js';
export type { Edge } from './reader.js';
export type { Camera, Finger, KeyboardSnapshot, MouseSnapshot, PadSnapshot } from './devices.js';
export type { VirtualControl } from './control.js';
export { createPlayers } from './players.js';
export type { DeviceName, Notice, Players, PlayersClock, PlayersOptions, SeatStatus } from './players.js';
export type { Bindings, DeviceKind, Heard, ListenOptions, Loaded, OnConflict, Part, Slot, Tuning } from './bindings.js';
export type { PadFamily, Prompt, TouchControl } from './prompts.js';
export { type Divergence, openTape, type RecordOptions, type Tape, type TapeSource } from './tape.js';
export type { FixedStep } from './steps.js';
export { type GuestInput, type GuestPad, type GuestPointer, inputState, type KeyWords } from './guest.js';

export type { CustomRawEvent, InputProvider, InputRawEvent } from './providers/provider.js';
export { KeyboardProvider, type KeyboardProviderOptions } from './providers/keyboard.js';
export { Pointer, PointerProvider, projectPointer } from './providers/pointer.js';
export type { Point, PointerCode, PointerProjector, PointerProviderOptions, PointerState } from './providers/pointer.js';
export { type LockSource, MouseLookProvider, type MouseLookProviderOptions } from './providers/look.js';
export { GamepadProvider, type GamepadProviderOptions, type GamepadState, Pad, type PadCode } from './providers/gamepad.js';
