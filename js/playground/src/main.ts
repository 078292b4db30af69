/** The playground: the workbench makes maps, one sampler runs them, and the display shows that or a tape. */

import { type ActionMap, createSampler } from 'keytick';
import { ControlsScreen } from '../controls/screen.js';
import { Deck } from './deck.js';
import { Display } from './display.js';
import { byId, setText, toast } from './dom.js';
import { shareKeyboard } from './focus.js';
import { Workbench } from './workbench.js';

const TICK_MILLIS = 1000 / 60;

const live = createSampler<ActionMap>({}, {
  target: byId('surface'),
  onLockError: () => toast('The browser refused to lock the pointer. Try again in a moment.'),
});
const display = new Display(live);
const deck = new Deck(live, display);
const screen = new ControlsScreen(live);
const workbench = new Workbench((map, preset) => {
  deck.eject();
  live.setMap(map);
  screen.restore(`keytick-playground.rebinds.${preset.name}`);
  markRebinds();
});
let due = 0;

shareKeyboard();
byId('open-controls').onclick = () => screen.open();
byId('lock').onclick = () => live.requestLock();
await workbench.open();
requestAnimationFrame(frame);

/** Ticks once a frame, but no more than 60 times a second, so that the timeline has one pace on any screen. */
function frame(now: number): void {
  requestAnimationFrame(frame);
  if (now < due - TICK_MILLIS / 4) return;
  due = Math.max(due + TICK_MILLIS, now);
  live.tick();
  screen.tick();
  if (screen.isOpen) return markRebinds();
  deck.tick();
  display.draw();
  setText(byId('hint'), hint());
}

/** Rebinds win over the editor's text, which would puzzle someone who had forgotten them. */
function markRebinds(): void {
  const count = live.bindings.slots().filter((slot) => slot.control !== slot.default).length;
  setText(byId('open-controls'), count > 0 ? `Rebind (${count})` : 'Rebind');
}

function hint(): string {
  if (deck.showsTape) return 'This is a tape, under the map that it was recorded with.';
  if (workbench.editor.hasFocus) return 'Typing is never an action. Press Esc to play.';
  return live.focused ? workbench.preset.hint : 'Focus was lost, so every hold was cancelled.';
}
