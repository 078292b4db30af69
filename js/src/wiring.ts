/** Connects an input to its providers. */

import type { Flat } from './flat.js';
import * as core from './generated/core.js';
import { guarded } from './handlers.js';
import type { Input } from './input.js';
import { BuiltInProvider, type CustomRawEvent, type InputProvider } from './providers/provider.js';

export type AnyProvider = InputProvider<CustomRawEvent>;

/** What takes a provider's events: an input, or a couch of them. */
export interface Inlet {
  /** A new port, for a built-in provider. */
  port(): number;
  /** The control that a custom provider's code stands for. */
  control(code: string): number;
  send(provider: number, control: number, change: number, level: number, time: number): void;
  /** Cancels what a custom provider holds. */
  cancel(provider: number): void;
}

function lookUp(input: Input, code: string): number {
  const control = core.provider_control(input.id, code) | 0;
  if (input.controls.size < MOST_CODES) input.controls.set(code, control);
  return control;
}

export const inletOf = (input: Input): Inlet => ({
  port: () => core.input_port(input.id),
  control: (code) => input.controls.get(code) ?? lookUp(input, code),
  send: (provider, control, change, level, time) => core.send(input.id, provider, control, change, level, time),
  cancel: (provider) => core.cancel_provider(input.id, provider),
});

/** The core's number for a kind of change, or -1. */
const changeOf = (kind?: string): number => (kind === 'up' ? 0 : kind === 'down' ? 1 : kind === 'cancel' ? 2 : kind === 'value' ? 3 : -1);
/** How many codes are remembered. */
const MOST_CODES = 1024;

/** A provider that overrides `subscribe` wants to be heard through it. */
export const isBuiltIn = (provider: AnyProvider): provider is BuiltInProvider =>
  provider instanceof BuiltInProvider && provider.subscribe === BuiltInProvider.prototype.subscribe;

/** Ends the subscriptions of an owner that was collected. Held strongly, they could lead back to it. */
const forgotten = new FinalizationRegistry<WeakRef<() => void>>((stop) => guarded(() => stop.deref()?.()));

/**
 * Feeds `input` from `providers` for as long as `owner` lives, and returns what ends that and
 * cancels what they held. If one of them throws, none is left connected.
 */
export function connect(owner: object, input: Inlet, providers: readonly AnyProvider[], flat: Flat | false): () => void {
  const ends: (() => void)[] = flat ? [() => flat.disconnect()] : [];
  const disconnect = (): void => ends.splice(0).forEach(guarded);
  try {
    for (const [place, provider] of providers.entries()) {
      if (isBuiltIn(provider)) {
        if (flat && provider.byMeaning) continue;
        const link = provider.link(input.port(), false);
        ends.push(() => link.free());
      } else {
        const stop = subscribe(input, provider, place, flat);
        forgotten.register(owner, new WeakRef(stop));
        ends.push(stop, () => input.cancel(place));
      }
    }
  } catch (error) {
    disconnect();
    throw error;
  }
  return disconnect;
}

/** Disposes of every provider, even if one throws. */
export function disposeOf(providers: readonly Partial<Pick<AnyProvider, 'dispose'>>[]): void {
  for (const provider of providers) guarded(() => provider.dispose?.());
}

/** A provider may outlive an input that was never disposed of, so its handler knows only the core's part. */
function subscribe(input: Inlet, provider: AnyProvider, place: number, flat: Flat | false): () => void {
  let unsubscribe: (() => void) | undefined = undefined;
  // The handler reads this, and so keeps it alive for as long as the provider has the handler.
  let stop: (() => void) | undefined = () => {
    if (!stop) return;
    stop = undefined;
    unsubscribe?.();
  };
  unsubscribe = provider.subscribe((raw: CustomRawEvent | undefined) => {
    const change = changeOf(raw?.kind);
    if (!stop || change < 0 || typeof raw?.code !== 'string') return;
    const level = raw.kind === 'value' ? Number(raw.value) : 0;
    const time = flat && flat.isPlain ? 0 : Number.isFinite(raw.time) ? raw.time! : performance.now();
    input.send(place, input.control(raw.code), change, level, time);
  });
  return stop;
}
