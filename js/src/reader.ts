import { Consumer } from './consumer.js';
import * as core from './generated/core.js';
import { listEdge, viewTick } from './generated/layout.js';
import { type Axis2Handle, type AxisHandle, ButtonHandle } from './handles.js';
import type { ActionName, AnyMap } from './map.js';

/** The core's number for each is its place here. */
const EDGE_KINDS = ['press', 'repeat', 'resume', 'release', 'cancel'] as const;

/** One change of a button action. */
export interface Edge<Action extends string = string> {
  action: Action;
  kind: 'press' | 'repeat' | 'resume' | 'release' | 'cancel';
  /** On the clock of `performance.now()`. */
  time: number;
}

/** An input that the game polls. Each method throws, with the nearest match, for an unknown name. */
export abstract class Reader<M, Button extends string = ActionName<M, 'button'>> extends Consumer<M> {
  /** The button that was last looked up. At first it is one whose name no action can have. */
  #last = new ButtonHandle('\0', -1, this);

  /** The handle of a button action. Keep it: reading it is the quickest way. */
  button(name: Button): ButtonHandle {
    // A game asks in much the same order each tick, so the last answer mostly leads to the next.
    const last = this.#last;
    if (last.name === name) return last;
    if (last.next.name !== name) last.next = this.#findButton(name);
    return (this.#last = last.next);
  }

  /** The handle of an axis action. */
  axis(name: ActionName<M, 'axis'>): AxisHandle {
    return this.byName.axis.get(name) ?? this.missing(name, 'axis');
  }

  /** The handle of an axis2 action. */
  axis2(name: ActionName<M, 'axis2'>): Axis2Handle {
    return this.byName.axis2.get(name) ?? this.missing(name, 'axis2');
  }

  /** Takes a button's buffered press, and tells whether there was one. */
  consume(name: Button): boolean {
    return this.button(name).consume();
  }

  /** The edges of all button actions in this tick, in order. */
  edges(): Edge<Button>[] {
    return listEdge(core.edges(this.input.id)).map(({ action, kind, time }) => ({ action: this.handles[action]!.name as Button, kind: EDGE_KINDS[kind]!, time }));
  }

  override dispose(): void {
    super.dispose();
    // The next read by name then takes the slow way, which warns.
    this.#last = new ButtonHandle('\0', -1, this);
  }

  #findButton(name: string): ButtonHandle {
    this.input.noteUse();
    return this.byName.button.get(name) ?? this.missing(name, 'button');
  }
}

/** An input that is read once a tick. */
export abstract class TickReader<M> extends Reader<M> {
  /** Whether a button action is down at the tick's end. */
  down(name: ActionName<M, 'button'>): boolean {
    return this.button(name).down;
  }

  /** Whether a button action was pressed in this tick. */
  pressed(name: ActionName<M, 'button'>): boolean {
    return this.button(name).pressed;
  }

  /** Whether a button action was released in this tick. */
  released(name: ActionName<M, 'button'>): boolean {
    return this.button(name).released;
  }

  /** The tick's length in seconds. */
  get seconds(): number {
    return viewTick(core.shown_tick(this.input.id)).seconds;
  }
}

const OF_DEVICES = [
  'bindings', 'device', 'explain', 'giveToUi', 'onChange', 'prompt', 'promptInfo', 'revision',
  'setToggle', 'setUiHas', 'takeBack', 'toggled', 'touchControls',
] as const;

/** Types hide what only a player's input has, but plain JavaScript does not, and the core would trap. */
export function withoutDevices(prototype: object, what: string, ...more: string[]): void {
  for (const name of [...OF_DEVICES, ...more]) {
    const refuse = (): never => {
      throw new Error(`${name} is for a player's own input, and this is ${what}`);
    };
    const isGetter = Object.getOwnPropertyDescriptor(Consumer.prototype, name)!.get;
    Object.defineProperty(prototype, name, isGetter ? { get: refuse } : { value: refuse, writable: true });
  }
}

/** What a sampler, a bot and an unpacker share. Code that takes this reads any of them. */
export interface ActionInput<M = AnyMap>
  extends Pick<TickReader<M>, 'button' | 'axis' | 'axis2' | 'down' | 'pressed' | 'released' | 'consume' | 'edges' | 'seconds' | 'facing' | 'frozen'> {}
