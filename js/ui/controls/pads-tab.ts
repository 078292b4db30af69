/** The connected pads, and the calibration of one. */

import { element, onFrame } from '../dom.js';
import { glyphsElement } from '../icons/glyphs.js';
import { word } from '../words.js';
import type { Screen } from './screen.js';
import { button, group, note } from './widgets.js';

export function padsTab(screen: Screen): Node[] {
  const pads = screen.pads.connectedPads().map(({ index, name, layout }) => group(name,
    note(word(layout === 'guessed' ? 'padGuessed' : layout === 'calibrated' ? 'padCalibrated' : 'padKnown')),
    element('div', { class: 'buttons' },
      button(`calibrate ${index}`, {}, () => calibrate(screen, index, name), word('calibrate')),
      layout === 'calibrated' ? button(`forget ${index}`, {}, () => screen.change(() => screen.pads.clearCalibration(index, screen.input.bindings), word('forgotten')), word('forget')) : '')));
  return pads.length > 0 ? pads : [note(word('noPads'))];
}

/** A control by its place on a pad, since what is printed on it is not known yet. */
function placed(screen: Screen, control: string): { label: string; icon: string } {
  const words = control.slice('Pad.'.length).replace(/^(Up|Down|Left|Right)$/, 'D-pad $1').replace(/([a-z])([A-Z])/g, '$1 $2');
  return { label: screen.input.bindings.translate(words), icon: `pad-${words.replace('-', '').replaceAll(' ', '-').toLowerCase()}` };
}

function calibrate(screen: Screen, index: number, name: string): void {
  const calibration = screen.pads.calibrate(index, screen.input.bindings);
  const [step, progress] = [element('div', { class: 'step', role: 'status' }), element('progress', { max: calibration.steps, 'aria-label': word('calibrate') })];
  const cancel = (): void => calibration.cancel();
  const uncover = screen.cover(name, [step, progress, element('div', { class: 'buttons' },
    button('skip', {}, () => calibration.skip(), word('skip')),
    button('back', {}, () => calibration.back(), word('previous')),
    button('cancel', {}, cancel, word('cancel')))], cancel);

  const running = new AbortController();
  let drawn = '';
  const draw = (): void => {
    const { step: wanted, skipControl, alreadyUsed, position } = calibration;
    const state = `${wanted} ${skipControl} ${alreadyUsed}`;
    if (!wanted || state === drawn) return;
    drawn = state;
    const { label, icon } = placed(screen, wanted);
    const hint = (key: 'alreadyUsed' | 'skipWith', control: string | undefined): Node | string => (control ? note(word(key, { control: placed(screen, control).label })) : '');
    const picture = Object.assign(glyphsElement({ label, glyphs: [{ text: label, icon, joiner: '' }] }), { ariaHidden: 'true' });
    step.replaceChildren(picture, element('p', {}, word('pressAndRelease', { control: label })), hint('alreadyUsed', alreadyUsed), hint('skipWith', skipControl));
    progress.value = position;
  };
  draw();
  onFrame(draw, running.signal);
  void calibration.finished.then((mapping) => {
    running.abort();
    uncover();
    screen.say(word(mapping ? 'padCalibrated' : 'cancelled'));
  });
}
