/** Moves focus through a dialog, by keys or by a pad. Its map is fixed, so no rebind locks a player out. */

import { type ActionKind, type DeviceKind, type Heard, createSampler } from 'keytick';

const repeating = (...bind: string[]): { bind: string[]; repeat: true } => ({ bind, repeat: true });

const MAP = {
  actions: {
    open: ['F2', { bind: 'Pad.Select', hold: 0.5 }],
    // Unbound actions of each type, to listen with.
    button: { type: 'button', bind: [] },
    axis: { type: 'axis', bind: [] },
    axis2: { type: 'axis2', bind: [] },
  },
  contexts: {
    menu: {
      exclusive: true,
      actions: {
        up: repeating('Up', 'Pad.Up', 'Pad.LeftStickUp'),
        down: repeating('Down', 'Pad.Down', 'Pad.LeftStickDown'),
        left: repeating('Left', 'Pad.Left', 'Pad.LeftStickLeft'),
        right: repeating('Right', 'Pad.Right', 'Pad.LeftStickRight'),
        choose: ['Enter', 'Space', 'Pad.South'],
        clear: ['Delete', 'Backspace', 'Pad.West'],
        back: ['Escape', 'Pad.East'],
      },
    },
  },
} as const;

export class Menu {
  readonly input = createSampler(MAP);

  /** Waits for the player's next control. The game's input cannot: the dialog covers its surface. */
  listen(kind: ActionKind, device: DeviceKind): Promise<Heard> {
    const { bindings } = this.input;
    return bindings.listen(bindings.spare(kind), { device });
  }

  /** Acts on the last tick, among the widgets inside `scope`. */
  steer(scope: HTMLElement): void {
    for (const { action, kind } of this.input.edges()) {
      // Choosing waits for the release, so that the game never starts with that button down.
      if (action === 'choose' ? kind !== 'release' : kind !== 'press' && kind !== 'repeat') continue;
      const widgets = widgetsIn(scope);
      const focused = widgets.find((widget) => widget === document.activeElement);
      if (!focused) moveTo(widgets[0]);
      else if (action === 'choose') focused.click();
      else if (action === 'up' || action === 'down') moveTo(nearest(widgets, focused, action === 'up' ? -1 : 1));
      else if (action === 'left' || action === 'right') sideways(widgets, focused, action === 'left' ? -1 : 1);
    }
  }

  /** Notes where focus is, and returns what puts it back after `scope` has been drawn anew. */
  bookmark(scope: HTMLElement): () => void {
    const widgets = widgetsIn(scope);
    const place = widgets.findIndex((widget) => widget === document.activeElement);
    // A reset button keeps its name while slots come and go; a slot keeps its place, but not its name.
    const name = widgets[place]?.matches('.reset') && widgets[place].ariaLabel;
    return () => {
      const now = widgetsIn(scope);
      if (place >= 0) moveTo(now.find((widget) => widget.ariaLabel === name) ?? now[place] ?? now.at(-1));
    };
  }
}

const widgetsIn = (scope: HTMLElement): HTMLElement[] => [...scope.querySelectorAll<HTMLElement>('button, input')];

function moveTo(widget: HTMLElement | undefined): void {
  widget?.focus({ preventScroll: true });
  widget?.scrollIntoView({ block: 'nearest' });
}

function sideways(widgets: HTMLElement[], focused: HTMLElement, step: number): void {
  if (!(focused instanceof HTMLInputElement && focused.type === 'range')) return moveTo(widgets[widgets.indexOf(focused) + step]);
  focused.stepUp(step);
  focused.dispatchEvent(new Event('input'));
}

/** The widget on the next line up or down that is most in line with `from`. Past the last comes the first. */
function nearest(widgets: HTMLElement[], from: HTMLElement, step: number): HTMLElement | undefined {
  const lineOf = (widget: HTMLElement): Element | null => widget.closest('[data-line]');
  const lines = [...new Set(widgets.map(lineOf))];
  const next = lines.at((lines.indexOf(lineOf(from)) + step) % lines.length);
  const distance = (widget: HTMLElement): number => Math.abs(widget.getBoundingClientRect().left - from.getBoundingClientRect().left);
  return widgets.filter((widget) => lineOf(widget) === next).sort((a, b) => distance(a) - distance(b))[0];
}
