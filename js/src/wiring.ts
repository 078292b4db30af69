/** Connects an input to its providers. */

import type { Input } from './generated/core.js';
import { guarded } from './handlers.js';
import { BuiltInProvider, type CustomRawEvent, type InputProvider } from './providers/provider.js';

export type AnyProvider = InputProvider<CustomRawEvent>;

/** What takes a provider's events: an input, or a couch of them. */
type Inlet = Pick<Input, 'port' | 'control' | 'send' | 'cancel'>;

/** The core's number for a kind of change, or -1. */
const changeOf = (kind?: string): number => (kind === 'up' ? 0 : kind === 'down' ? 1 : kind === 'cancel' ? 2 : kind === 'value' ? 3 : -1);
/** How many of a provider's codes are remembered. */
const MOST_CODES = 1024;

/** A provider that overrides `subscribe` wants to be heard through it. */
export const isBuiltIn = (provider: AnyProvider): provider is BuiltInProvider =>
  provider instanceof BuiltInProvider && provider.subscribe === BuiltInProvider.prototype.subscribe;

/** Feeds `input` from `provider`, and returns what ends that and cancels what it held. */
export function connect(input: Inlet, provider: AnyProvider, place: number, flat: boolean): () => void {
  if (isBuiltIn(provider)) {
    const port = input.port();
    const link = provider.source.connect(port, flat && provider.byMeaning);
    port.free();
    return () => link.close();
  }
  const stop = subscribeWeakly(new WeakRef(input), provider, place, flat);
  return () => {
    guarded(stop);
    input.cancel(place);
  };
}

/** A provider may outlive an input that was never disposed of, and must not keep it alive. */
function subscribeWeakly(weak: WeakRef<Inlet>, provider: AnyProvider, place: number, flat: boolean): () => void {
  const controls = new Map<string, number>();
  let listening = true;
  let unsubscribe: (() => void) | undefined = undefined;
  const stop = (): void => {
    if (listening) unsubscribe?.();
    listening = false;
  };
  unsubscribe = provider.subscribe((raw: CustomRawEvent | undefined) => {
    const input = weak.deref();
    const change = changeOf(raw?.kind);
    if (!input) stop();
    else if (listening && change >= 0 && typeof raw?.code === 'string') {
      const level = raw.kind === 'value' ? Number(raw.value) : 0;
      // Under a flat map a code always means the same, and nothing is timed.
      let control = controls.get(raw.code);
      if (control === undefined) {
        control = input.control(raw.code) | 0;
        if (flat && controls.size < MOST_CODES) controls.set(raw.code, control);
      }
      input.send(place, control, change, level, flat ? 0 : performance.now());
    }
  });
  return stop;
}
