import { Consumer } from './consumer.js';
import { type Axis2Handle, type AxisHandle, ButtonHandle } from './handles.js';
import type { ActionName } from './map.js';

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
    if (last.next.name !== name) last.next = this.byName.button.get(name) ?? this.missing(name, 'button');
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
    const rows = this.input.edges() as [number, Edge['kind'], number][];
    return rows.map(([id, kind, time]) => ({ action: this.handles[id]!.name as Button, kind, time }));
  }
}
