import * as core from '../generated/core.js';
import type { AnyProvider } from '../wiring.js';
import { GamepadProvider } from './gamepad.js';
import { KeyboardProvider } from './keyboard.js';
import { LockProvider } from './lock.js';
import { BuiltInProvider } from './provider.js';

interface Options {
  target?: EventTarget;
  touchTarget?: EventTarget;
  touchClicks?: boolean;
  providers?: readonly AnyProvider[];
  onLockError?: (error: unknown) => void;
}

/** The keyboard, the pointer and the pads. Defaults are prevented only for what the map binds. */
export function defaultProviders({ target, touchTarget, touchClicks = false }: Options): BuiltInProvider[] {
  const page = (target as Partial<Node> | undefined)?.ownerDocument?.defaultView ?? (globalThis as { window?: Window }).window;
  const surface = target ?? page;
  if (!surface) return [new GamepadProvider()];
  // Keys never reach an element that has no focus. Any other target, as in a test, may be sent them.
  const keysOn = new Set([page, 'nodeType' in surface && page ? page : surface]);
  return [
    new BuiltInProvider(core.new_pointer(surface, undefined, touchTarget, [0, 1, 2, 3, 4], undefined, touchClicks, false)),
    ...[...keysOn].flatMap((on) => (on ? [new KeyboardProvider({ target: on, surface: target })] : [])),
    new GamepadProvider({ windowTarget: page ?? surface }),
  ];
}

/** The lock of the target. With none, the default providers still see a lock that the page has taken. */
export function lockOf({ target, providers: given, onLockError }: Options, providers: readonly AnyProvider[]): LockProvider | undefined {
  const surface = target ?? (given ? undefined : (globalThis as { window?: Window }).window);
  return surface && new LockProvider(surface, !target, providers, onLockError);
}
