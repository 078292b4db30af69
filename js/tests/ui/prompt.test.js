/* global keytick, play, input, pad */

import { test } from 'node:test';
import { inEachBrowser } from './harness.js';

const PAGE = `<p>Press <keytick-prompt action="jump"></keytick-prompt> to jump, <keytick-prompt action="move" direction="up"></keytick-prompt> to walk
  and <keytick-prompt action="save">nothing</keytick-prompt> to save. On a pad: <keytick-prompt action="jump" device="pad"></keytick-prompt></p>`;

const start = () => play(keytick.createSampler({ actions: { jump: ['Space', 'Pad.South'], move: ['WASD', 'Pad.LeftStick'], save: 'Ctrl+LMB' } }));

/** For each prompt: what a screen reader hears, and what is drawn. */
const shown = () => [...document.querySelectorAll('keytick-prompt')].map(({ shadowRoot, innerText }) => {
  const parts = [...shadowRoot.querySelectorAll('[part]')].map((each) => each.getAttribute('part'));
  return parts.length > 0 ? `${shadowRoot.firstChild.getAttribute('aria-label')}: ${parts}` : innerText;
});

inEachBrowser('<keytick-prompt>', (stage) => {
  test('follows the device in hand, a rebind and the language', async () => {
    await stage.show(PAGE, start);
    await stage.sees(shown, ['Space: key key-space', 'W: key key-w', 'Ctrl+Left Click: key key-ctrl,icon mouse-left', 'A: icon xbox-south']);
    await stage.checkWithAxe();

    await stage.run(() => void pad(0, 'DualSense (STANDARD GAMEPAD Vendor: 054c Product: 0ce6)'));
    await stage.pad('North');
    await stage.sees(shown, ['Cross: icon playstation-south', 'Left Stick Up: icon playstation-left-stick-up', 'nothing', 'Cross: icon playstation-south']);
    await stage.checkWithAxe();

    await stage.keys('x');
    await stage.run(() => {
      input.bindings.set(input.bindings.slots('jump')[0], 'Enter');
      keytick.setTranslations({ Enter: '<b>Entrée</b>' });
    });
    await stage.sees(() => document.querySelector('keytick-prompt').shadowRoot.textContent, '<b>Entrée</b>');
  });

  test('one with an unknown action is reported, and keeps no other element from starting', async () => {
    await stage.show('<keytick-prompt action="jmup">nothing</keytick-prompt><keytick-prompt action="jump"></keytick-prompt>', () => {
      addEventListener('error', (event) => (event.preventDefault(), (globalThis.reported = event.message)));
    });
    await stage.run(start);
    await stage.sees(() => [/jmup/.test(globalThis.reported), document.querySelector('[action=jump]').shadowRoot.textContent], [true, 'Space']);
  });
});
