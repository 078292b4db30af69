import { Bindings, DEVICE_KINDS, type DeviceKind } from './bindings.js';
import type { CompiledMap, Input } from './generated/core.js';
import { Axis2Handle, AxisHandle, ButtonHandle } from './handles.js';
import type { ActionKind, ActionMap, ActionName, ContextName } from './map.js';
import { check, flag, oneOf, text } from './options.js';
import { type Prompt, type TouchControl, prompt, touchControls } from './prompts.js';
import { core } from './wasm.js';
import { type AnyProvider, connect, disposeOf } from './wiring.js';

const CLASSES = { button: ButtonHandle, axis: AxisHandle, axis2: Axis2Handle };
type HandleOf<Kind extends ActionKind> = InstanceType<(typeof CLASSES)[Kind]>;

/** A string that has been a property's name compares with a literal by address alone. */
const interned = (name: string): string => Object.keys({ [name]: 0 })[0]!;

/** What every way of reading shares: providers, contexts, the map and its actions' handles. */
export abstract class Consumer<M> {
  /** @internal */
  readonly input: Input;
  /** @internal By the core's id. */
  readonly handles: HandleOf<ActionKind>[] = [];
  /** @internal */
  readonly byName = { button: new Map<string, ButtonHandle>(), axis: new Map<string, AxisHandle>(), axis2: new Map<string, Axis2Handle>() };
  /** @internal */
  protected providers: readonly AnyProvider[] = [];
  #disconnect: (() => void) | undefined;
  #bindings: Bindings<ActionName<M>> | undefined;

  /** @internal */
  constructor(input: Input) {
    this.input = input;
    // These are often handed on bare, as a component's or a hot reload's clean-up.
    this.unsubscribe = this.unsubscribe.bind(this);
    this.dispose = this.dispose.bind(this);
    this.relocate();
  }

  /** Switches a context on, at the top of the stack, or off. */
  setContext(name: ContextName<M>, active = true): void {
    check('setContext: name', name, text);
    check('setContext: active', active, flag);
    this.input.setContext(name, active);
  }

  /** The contexts that are on, from the lowest up. */
  get contexts(): ContextName<M>[] {
    return this.input.contexts() as ContextName<M>[];
  }

  /** Swaps in another map. Handles and rebinds stay valid, and only holds whose binding changed are cancelled. */
  setMap(map: M | ActionMap): void {
    this.input.setMap(this.compile(map));
    this.relocate();
  }

  /** Why an action is as it is: hidden by that context, taken by that chord, inside the dead zone. */
  explain(name: ActionName<M>): string {
    return this.input.explain(String(name));
  }

  /** The player's bindings, for a controls screen. */
  get bindings(): Bindings<ActionName<M>> {
    return (this.#bindings ??= new Bindings(this.input, () => this.relocate()));
  }

  /** What to press for an action, on the device last used or on the one given. Empty if it is not bound there. */
  prompt(name: ActionName<M>, device?: DeviceKind): string {
    return this.promptInfo(name, device)?.label ?? '';
  }

  /** The same with its controls and the pad's family, for a game that draws icons. */
  promptInfo(name: ActionName<M>, device?: DeviceKind): Prompt | undefined {
    return prompt(this.input, name, device);
  }

  /** The kind of device last used. A drifting stick or a nudged mouse does not change it. */
  get device(): DeviceKind {
    return DEVICE_KINDS[this.input.device()]!;
  }

  /** The on-screen controls that have a live binding, as they should be drawn. */
  touchControls(): TouchControl[] {
    return touchControls(this.input);
  }

  /** While true, holds, repeats, buffers and windows stand still, as for hit-stop. */
  get frozen(): boolean {
    return this.input.frozen();
  }

  set frozen(frozen: boolean) {
    this.input.setFrozen(frozen);
  }

  /** Which way is forward in a `motion`. */
  get facing(): 'left' | 'right' {
    return this.input.facesLeft() ? 'left' : 'right';
  }

  set facing(facing: 'left' | 'right') {
    check('facing', facing, oneOf('left', 'right'));
    this.input.setFacesLeft(facing === 'left');
  }

  /** Leaves the providers, which go on for others. What was held is cancelled. */
  unsubscribe(): void {
    this.#bindings?.cancel();
    this.#disconnect?.();
  }

  /** Leaves the providers, and disposes of them. */
  dispose(): void {
    const { providers } = this;
    this.providers = [];
    this.unsubscribe();
    disposeOf(providers);
  }

  /** @internal */
  protected compile(map: unknown): CompiledMap {
    return core().CompiledMap.full(map);
  }

  /** @internal */
  protected listenTo(providers: readonly AnyProvider[], flat: boolean): void {
    this.providers = [...providers];
    this.#disconnect = connect(this, this.input, providers, flat);
  }

  /** @internal Points each handle at its action, after the core has moved them. */
  relocate(): void {
    this.input.moved();
    (this.input.locate() as [string, ActionKind, number][]).forEach(([name, kind, at], id) => {
      const handle = (this.handles[id] ??= new CLASSES[kind](interned(name), id, this));
      handle.at = at;
      (this.byName[kind] as Map<string, typeof handle>).set(name, handle);
    });
  }

  /** @internal Throws, with the nearest match, for a name that `byName` lacks. */
  protected missing(name: unknown, kind: ActionKind): never {
    this.input.refuse(String(name), kind);
    throw new TypeError('expected the name of an action');
  }
}
