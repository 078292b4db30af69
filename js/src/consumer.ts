import { Bindings } from './bindings.js';
import { Flat } from './flat.js';
import * as core from './generated/core.js';
import { listPlace } from './generated/layout.js';
import { Axis2Handle, AxisHandle, ButtonHandle } from './handles.js';
import type { Input } from './input.js';
import { type ActionKind, type ActionMap, type ActionName, type ContextName, isFull } from './map.js';
import { check, flag, oneOf, text } from './options.js';
import { refuseInExtension } from './owned.js';
import { DEVICE_KINDS, type DeviceKind, type Part, type Prompt, type TouchControl, prompt, touchControls } from './prompts.js';
import { Revisions } from './revisions.js';
import { Sharing, type UiDevices } from './sharing.js';
import { type AnyProvider, connect, disposeOf, inletOf, isBuiltIn } from './wiring.js';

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
  /** @internal */
  protected flat: Flat | undefined;
  readonly #sharing: Sharing;
  #disconnect: (() => void) | undefined;
  #revisions: Revisions | undefined;
  #bindings: Bindings<ActionName<M>> | undefined;

  /** @internal */
  constructor(input: Input) {
    this.input = input;
    this.#sharing = new Sharing(input);
    input.handles = new WeakRef(this.handles);
    // These are often handed on bare, as a component's or a hot reload's clean-up.
    this.unsubscribe = this.unsubscribe.bind(this);
    this.dispose = this.dispose.bind(this);
    this.onChange = this.onChange.bind(this);
    this.follow();
  }

  /** Switches a context on, at the top of the stack, or off. */
  setContext(name: ContextName<M>, active = true): void {
    check('setContext: name', name, text);
    check('setContext: active', active, flag);
    core.set_context(this.input.id, name, active);
  }

  /** The contexts that are on, from the lowest up. */
  get contexts(): ContextName<M>[] {
    return core.contexts(this.input.id) as ContextName<M>[];
  }

  /**
   * Says whether a UI that the game draws itself has the pointer, the keyboard or the pads. While it
   * does, new presses, the wheel and typed characters are no actions. Holds that began in the game go on.
   */
  setUiHas(devices: UiDevices, has = true): void {
    this.#sharing.set('setUiHas', this, devices, has);
  }

  /** Gives devices to a UI until the function that it returns is called, whatever else is given or set meanwhile. */
  giveToUi(...devices: UiDevices[]): () => void {
    const set = (has: boolean): void => devices.forEach((each) => this.#sharing.set('giveToUi', devices, each, has));
    set(true);
    return () => set(false);
  }

  /** Whether a UI has these devices. */
  uiHas(devices: UiDevices): boolean {
    return this.#sharing.has(devices);
  }

  /** Takes back this frame's presses, for a UI that learns late that it was hit: those that wait for a tick or, if none do, those of the last. */
  takeBack(devices: UiDevices): void {
    this.#sharing.takeBack(devices);
    this.follow();
  }

  /** Swaps in another map. Handles, plugins and rebinds stay, and only holds whose binding changed are cancelled. */
  setMap(map: M | ActionMap | string): void {
    core.set_map(this.input.id, map);
    if (isFull(map)) this.flat?.widen();
    this.follow();
  }

  /** Adds the actions, contexts and on-screen controls of another map, in place of any added under that name. */
  addPlugin(name: string, map: ActionMap | string): void {
    check('addPlugin: name', name, text);
    core.add_plugin(this.input.id, name, map);
    this.flat?.widen();
    this.follow();
  }

  /** Turns an action's `toggle` on or off, with no press. It does nothing to an action that has no toggle. */
  setToggle(name: ActionName<M, 'button'>, on: boolean): void {
    check('setToggle: on', on, flag);
    core.set_toggle(this.input.id, String(name), on);
  }

  /** Whether an action's `toggle` is on, even while a menu or a blur makes it read as up. */
  toggled(name: ActionName<M, 'button'>): boolean {
    return core.toggled(this.input.id, String(name));
  }

  /** Why an action is as it is: hidden by that context, taken by that chord, inside the dead zone. */
  explain(name: ActionName<M>): string {
    return core.explain(this.input.id, String(name));
  }

  /** The player's bindings, for a controls screen. */
  get bindings(): Bindings<ActionName<M>> {
    return (this.#bindings ??= new Bindings(this.input, () => this.follow(), this.flat));
  }

  /** What to press for an action, on the device last used or on the one given. Empty if it is not bound there. */
  prompt(name: ActionName<M>, device?: DeviceKind): string {
    return this.promptInfo(name, device)?.label ?? '';
  }

  /** The same with its icons and controls. `part` asks for one direction of an axis. */
  promptInfo(name: ActionName<M>, device?: DeviceKind, part?: Part): Prompt | undefined {
    return prompt(this.input, name, device, part);
  }

  /**
   * Calls `listener` just after bindings, prompts, the language or the device in hand change. Returns
   * what stops that. It is what React's `useSyncExternalStore` takes first.
   */
  onChange(listener: () => void): () => void {
    return (this.#revisions ??= new Revisions(this.input)).subscribe(listener);
  }

  /** A number that grows with each such change. */
  get revision(): number {
    return (this.#revisions ??= new Revisions(this.input)).count;
  }

  /** The kind of device last used. A drifting stick or a nudged mouse does not change it. */
  get device(): DeviceKind {
    return DEVICE_KINDS[core.last_device(this.input.id)]!;
  }

  /** The on-screen controls that have a live binding, as they should be drawn. */
  touchControls(): TouchControl[] {
    return touchControls(this.input);
  }

  /** While true, holds, repeats, buffers and windows stand still, as for hit-stop. */
  get frozen(): boolean {
    return core.frozen(this.input.id);
  }

  set frozen(frozen: boolean) {
    check('frozen', frozen, flag);
    core.set_frozen(this.input.id, frozen);
  }

  /** Which way is forward in a `motion`. */
  get facing(): 'left' | 'right' {
    return core.faces_left(this.input.id) ? 'left' : 'right';
  }

  set facing(facing: 'left' | 'right') {
    check('facing', facing, oneOf('left', 'right'));
    core.set_faces_left(this.input.id, facing === 'left');
  }

  /** Leaves the providers, which go on for others. What was held is cancelled. */
  unsubscribe(): void {
    refuseInExtension();
    this.#bindings?.cancel();
    this.#disconnect?.();
  }

  /** Leaves the providers, disposes of them and frees the input. To use it afterwards gives a warning or an error. */
  dispose(): void {
    if (this.input.disposed) return;
    refuseInExtension();
    const { providers } = this;
    this.providers = [];
    this.unsubscribe();
    disposeOf(providers);
    this.#bindings?.close();
    this.#revisions?.stop();
    this.input.dispose();
  }

  /** @internal */
  protected listenTo(providers: readonly AnyProvider[], flat: boolean): void {
    this.providers = [...providers];
    if (flat) this.flat = new Flat(this.input, providers.filter(isBuiltIn).filter((each) => each.byMeaning));
    this.#disconnect = connect(this, inletOf(this.input), providers, this.flat ?? false);
  }

  /** @internal Has the handles read what the core now shows. Call it after whatever may change the map or the snapshot. */
  follow(): void {
    this.shown(core.follow(this.input.id));
  }

  /** @internal The same, after a call that has returned what the core's `follow` would. */
  shown(placesChanged: boolean): void {
    const { input } = this;
    const { buttons, axes } = input;
    input.readShown();
    if (placesChanged) this.#place();
    else if (input.buttons !== buttons || input.axes !== axes) this.#move(input.buttons - buttons, input.axes - axes);
  }

  /** Frames, fixed steps and tapes each have a snapshot of their own, with the actions in the same order. */
  #move(buttons: number, axes: number): void {
    for (const handle of this.handles) {
      if (handle instanceof ButtonHandle) handle.at += buttons;
      else handle.at += axes;
    }
  }

  #place(): void {
    const { handles, input } = this;
    input.controls.clear();
    for (const { name, kind } of core.actions_from(input.id, handles.length) as { name: string; kind: ActionKind }[]) {
      const handle = new CLASSES[kind](interned(name), handles.length, this);
      handles.push(handle);
      (this.byName[kind] as Map<string, typeof handle>).set(name, handle);
    }
    listPlace(core.places(input.id)).forEach(({ at }, id) => (handles[id]!.at = at | 0));
  }

  /** @internal Throws, with the nearest match, for a name that `byName` lacks. */
  protected missing(name: unknown, kind: ActionKind): never {
    core.check_action(this.input.id, String(name), kind);
    throw new TypeError('expected the name of an action');
  }
}
