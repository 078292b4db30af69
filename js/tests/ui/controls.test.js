// Keys, clicks and the wheel are real. Pads are simulated, and the phone is emulated.
/* global keytick, ui, play, focused, input, presses, pad, nextFrames, controlsScreen, $, nameOf, controls, named */

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { BROWSERS, launch } from '../support/browser.js';
import { serve } from '../support/server.js';
import { eventually, inEachBrowser } from './harness.js';

const PAGE = '<h1>Game</h1><keytick-controls storage-key="controls"><button>Controls</button></keytick-controls>';
const MAP = {
  actions: {
    jump: ['Space', 'Pad.South'],
    fire: ['LMB', 'Pad.RightTrigger'],
    use: { bind: ['E', 'Pad.West'], label: 'Talk' },
    look: { bind: ['Mouse.Delta', { bind: 'Pad.RightStick', outer: 0.6 }], group: 'Camera' },
    zoom: { bind: 'Mouse.Wheel', group: 'Camera' },
    move: ['WASD', 'Pad.LeftStick'],
    scores: 'Tab',
    pause: { bind: 'P', rebindable: false },
  },
};

/** Runs in the page: starts the game, and defines what the tests look at the screen with. */
function setUp(map, saved, seats) {
  localStorage.clear();
  if (saved) localStorage.setItem('controls', saved);
  play(seats ? keytick.createPlayers(map, { seats }) : keytick.createSampler(map));
  const screen = document.querySelector('keytick-controls');
  const nameOf = (control) => control.getAttribute('aria-label') ?? (control.labels?.[0]?.firstChild ?? control).textContent;
  const $ = (selector) => screen.shadowRoot.querySelector(selector);
  const controls = () => [...screen.shadowRoot.querySelectorAll('button, input, select')].filter((each) => !each.closest('[inert]'));
  Object.assign(globalThis, { controlsScreen: screen, $, nameOf, controls, named: (name, at = 0) => controls().filter((each) => nameOf(each) === name)[at] });
}

const JUMP = 'Jump, Keyboard and mouse: Space';

inEachBrowser('<keytick-controls>', (stage) => {
  const click = async (name) => {
    await stage.sees((name) => named(name) !== undefined, true, name);
    await stage.click((name) => named(name), name);
  };
  const focusIs = (name) => stage.sees(() => nameOf(focused()), name);
  const says = (message) => stage.sees(() => $('[role=status][part]').textContent, message);
  const listens = () => stage.sees(() => (input.seats ?? [input]).some((seat) => seat.bindings.listening), true);
  const isOpen = (open) => stage.sees(() => controlsScreen.open, open);
  const open = async (...args) => {
    await stage.show(PAGE, setUp, MAP, ...args);
    await stage.click(() => document.querySelector('button'));
    await isOpen(true);
    await stage.run(() => nextFrames(3));
  };

  test('neither the click on a picture that opens it fires, nor one on the screen inside a mark for the game', async () => {
    await stage.show('<keytick-controls><span>Gear</span></keytick-controls>', setUp, MAP);
    await stage.click(() => document.querySelector('span'));
    await isOpen(true);
    await stage.run(() => void (document.querySelector('main').dataset.keytick = 'game'));
    await click('Done');
    await isOpen(false);
    await stage.keys('space');
    await stage.sees(() => presses, ['jump']);
  });

  for (const create of ['createInput', 'createEventInput']) {
    test(`it rebinds and calibrates what ${create} returns`, async () => {
      await stage.show(PAGE, setUp, MAP);
      await stage.run((map, create) => {
        Object.assign(pad(0, '1234-5678-Retro'), { mapping: '' });
        globalThis.live = keytick[create](map, [new keytick.KeyboardProvider(), new keytick.GamepadProvider()]);
        controlsScreen.input = globalThis.live;
        controlsScreen.show();
      }, MAP, create);
      // The notice moves the slots down.
      await stage.sees(() => $('.notice')?.textContent.slice(0, 18), 'A pad is not known');
      await click(JUMP);
      await stage.sees(() => globalThis.live.bindings.listening, true);
      await stage.keys('j');
      await says('Jump: J.');
      await stage.click(() => $('[data-id=pads]'));
      await stage.click(() => $('[data-id="calibrate 0"]'));
      await stage.pad('North');
      await stage.run(async () => {
        while ($('[data-id=skip]')) await nextFrames(($('[data-id=skip]').click(), 1));
      });
      const calibrations = () => globalThis.live.bindings.padMappings.length;
      await stage.sees(calibrations, 1);
      await stage.sees(() => !!$('[data-id="forget 0"]'), true);
      await stage.click(() => $('[data-id="forget 0"]'));
      await stage.sees(calibrations, 0);
    });
  }

  test('a keyboard alone rebinds, swaps, undoes, clears and binds Esc, and each change is saved', async () => {
    await open();
    await focusIs(JUMP);
    await stage.checkWithAxe();
    await stage.keys('Return');
    await listens();
    await stage.checkWithAxe();
    await stage.keys('e');
    await focusIs('Swap: Space for Talk');
    await stage.checkWithAxe();
    await stage.keys('Return');
    await says('Jump: E. Talk: Space.');
    await focusIs('Jump, Keyboard and mouse: E');
    assert.match(await stage.run(() => localStorage.getItem('controls')), /"to":"KeyE"/);
    await click('Undo');
    await focusIs(JUMP);

    await stage.keys('Return');
    await listens();
    await stage.keys('p');
    await says('P is kept for Pause. Choose another.');
    await stage.keys('Delete');
    await says('Jump no longer has Space.');
    await stage.keys('space');
    await listens();
    await stage.keys('Escape');
    await says('Cancelled.');
    await click('Use Esc');
    await says('Jump: Esc.');
    await stage.keys('Escape');
    await isOpen(false);
    await stage.run(() => nextFrames(3));
    assert.deepEqual(await stage.run(() => presses), []);
    await stage.keys('Escape');
    await stage.sees(() => presses, ['jump']);
  });

  test('the wheel and Tab work though the game binds them, and Space does not open it again', async () => {
    await open();
    await stage.keys('Tab');
    await focusIs('Add to Jump, Keyboard and mouse');
    await stage.run(() => void ($('dialog').style.height = '400px'));
    await stage.click(() => $('.name'));
    await stage.desktop.x('click', 5);
    await stage.sees(() => $('.list').scrollTop > 0, true);
    await stage.keys('Escape');
    await isOpen(false);
    await stage.run(() => nextFrames(3));
    await stage.keys('space');
    await stage.sees(() => [presses, controlsScreen.open], [['jump'], false]);
  });

  test('a mouse alone binds a button, cancels, clears and closes, and the game sees none of it', async () => {
    await open();
    await click(JUMP);
    await listens();
    await click('Cancel');
    await says('Cancelled.');
    await click(JUMP);
    await listens();
    await stage.desktop.x('click', 3);
    await says('Jump: Right Click.');
    await click('Jump, Keyboard and mouse: Right Click');
    await listens();
    await click('Clear');
    await says('Jump no longer has Right Click.');

    await click('Look, Keyboard and mouse: Mouse');
    await listens();
    for (const x of [40, 160, 280]) await stage.desktop.moveTo(x, 300);
    await says('Nothing changed.');
    await click('Clear');
    await says('Look no longer has Mouse.');

    // The whole wheel cannot be swapped for one of its directions.
    await click('Talk, Keyboard and mouse: E');
    await listens();
    await stage.desktop.x('click', '--repeat', 2, 4);
    await stage.sees(() => controls().map(nameOf), ['Take Wheel away from Zoom', 'Use it for both', 'Cancel']);
    await click('Use it for both');
    await stage.sees(() => controls().filter((each) => each.matches('.conflict')).length, 2);
    await click('Done');
    await isOpen(false);
    await stage.run(() => nextFrames(3));
    assert.deepEqual(await stage.run(() => presses), []);
  });

  test('a pad alone keeps to its column, cancels on a key slot, rebinds, sets a toggle and closes', async () => {
    await stage.show(PAGE, setUp, MAP);
    await stage.pad('North');
    await stage.run(() => controlsScreen.show());
    await focusIs('Jump, Pad: A');
    for (let row = 0; row < 9; row++) {
      await stage.pad('Down');
      assert.match(await stage.run(() => nameOf(focused())), /, Pad/);
    }
    await stage.run((name) => named(name).focus(), JUMP);
    await stage.pad('South');
    await listens();
    await stage.pad('East');
    await says('Cancelled.');
    await stage.pad('Right', 'Right', 'South');
    await listens();
    await stage.pad('East');
    await says('Jump: B.');

    await stage.pad('RightBumper', 'RightBumper');
    await focusIs('Time for holds, double taps and combos');
    await stage.pad('Right', 'Down', 'Down', 'Right');
    await stage.sees(() => [input.bindings.accessibility.moreTime, input.bindings.actions()[0].pressMode], [1.25, 'toggle']);
    await stage.checkWithAxe();
    await stage.pad('East');
    await isOpen(false);
    assert.deepEqual(await stage.run(() => presses), []);
  });

  test('a dead zone stops below the outer edge, and what is shown is what is set', async () => {
    await open();
    await click('Sensitivity');
    await stage.checkWithAxe();
    await stage.run(() => named('Dead zone').focus());
    await stage.keys('End');
    await stage.sees(() => [input.bindings.tuning('look', 'pad').deadzone, focused().valueAsNumber], [0.59, 0.59]);
    await click('Invert up and down');
    await stage.sees(() => input.bindings.tuning('look', 'mouse').invertY, true);
  });

  test("a later version, a misfit and a displaced default are told in the player's words and language", async () => {
    const notices = () => [...controlsScreen.shadowRoot.querySelectorAll('.notice')].map((each) => each.textContent.split(/[.:]/)[0]);
    await open('{"version":7}');
    await stage.sees(notices, ['Your controls were saved by a newer version of this game']);
    await open('{"version":1,"rebinds":[{"action":"gone","to":"J"},{"action":"jump","from":"Space","to":"E","shared_with":[]}]}');
    await stage.sees(notices, ['Some of your saved changes are for another version of this game', 'Some of your choices clash with the usual controls, so choose another control for']);
    await stage.checkWithAxe();

    await stage.run(() => {
      ui.setWords(Object.fromEntries(Object.keys(ui.defaultWords).map((key) => [key, '字'])));
      keytick.setTranslations(() => '字');
    });
    await stage.sees(() => $('dialog').innerHTML.replace(/<[^>]*>/g, '').match(/[a-z]+/gi), null);
  });

  test('a menu that holds it hears none of its commands', async () => {
    await stage.show(`<keytick-menu>${PAGE}</keytick-menu>`, setUp, MAP);
    await stage.run(() => {
      const menu = document.querySelector('keytick-menu');
      for (const type of ['keytick-command', 'keytick-back']) menu.addEventListener(type, () => presses.push(type));
      controlsScreen.show();
      return nextFrames(3);
    });
    await stage.keys('Down', 'Escape');
    await isOpen(false);
    assert.deepEqual(await stage.run(() => presses), []);
  });

  test('it listens while the game has stopped ticking', async () => {
    await open();
    await stage.run(() => void (globalThis.input = keytick.createSampler({ actions: { jump: 'Space' } })));
    await stage.run(() => {
      controlsScreen.input = input;
      controlsScreen.show();
    });
    await click(JUMP);
    await listens();
    await stage.keys('j');
    await says('Jump: J.');
  });

  test('each couch player has controls of their own', async () => {
    await stage.show(PAGE, setUp, MAP, undefined, 3);
    await stage.run(() => {
      pad(0);
      input.assign(0, 'keyboard');
      input.assign(1, 'pad0');
      controlsScreen.show();
    });
    await click('Player 2');
    await stage.sees(() => controls().map(nameOf).filter((name) => /^(Jump|Player)/.test(name)), ['Player 1', 'Player 2', 'Jump, Pad: A']);
    await stage.checkWithAxe();
    await click('Jump, Pad: A');
    await listens();
    await stage.pad('North');
    await says('Jump: Y.');
    assert.deepEqual(await stage.run(() => [input.seats.map((seat) => seat.prompt('jump', 'pad')), Object.keys(localStorage)]), [['A', 'Y', 'A'], ['controls.player2']]);
  });

  test('a pad that is not known is calibrated, and then has no guessed labels', async () => {
    await open();
    await stage.run(() => void Object.assign(pad(0, 'Retro Stick (Vendor: 1234 Product: 5678)'), { mapping: '' }));
    await stage.sees(() => [$('.notice')?.textContent.slice(0, 18), named('Jump, Pad: Pad Button') !== undefined], ['A pad is not known', true]);
    await click('Pads');
    await stage.checkWithAxe();
    await click('Calibrate');
    const asks = (control) => stage.sees(() => $('.step p')?.textContent, `Press and let go: ${control}`);
    await asks('South');
    await stage.checkWithAxe();
    await stage.pad('North');
    await asks('East');
    await stage.run(async () => {
      while (named('Skip')) {
        named('Skip').click();
        await nextFrames();
      }
    });
    await says('This pad is calibrated.');
    assert.match(await stage.run(() => localStorage.getItem('controls')), /a:b3/);
    await click('Forget calibration');
    await stage.sees(() => [input.connectedPads()[0].layout, input.bindings.padMappings], ['guessed', []]);
  });
});

describe('<keytick-controls> in a headless Chromium', { skip: !BROWSERS.includes('chromium') }, () => {
  async function start(t) {
    const server = await serve({ '/keytick/': 'dist', '/': 'js/tests/ui/page' });
    const browser = await launch('chromium');
    t.after(async () => {
      await browser.close();
      server.close();
    });
    return async (viewport) => {
      const page = await browser.newPage();
      await page.setViewport(viewport);
      await page.goto(`${server.url}/`);
      await page.waitForFunction(() => 'play' in globalThis);
      await page.evaluate((html) => document.querySelector('main').setHTMLUnsafe(html), PAGE);
      await page.evaluate(setUp, MAP);
      await page.evaluate(() => controlsScreen.show());
      return page;
    };
  }

  test('on a narrow phone every target is 44 pixels, nothing sticks out, and a finger cancels and clears', async (t) => {
    const page = await (await start(t))({ width: 320, height: 568, isMobile: true, hasTouch: true });
    const tap = async (name) => (await page.waitForFunction((name) => named(name), {}, name)).tap();
    const says = (message) => page.waitForFunction((message) => $('[role=status][part]').textContent === message, {}, message);
    for (const tab of ['Sensitivity', 'Accessibility', 'Buttons']) {
      await tap(tab);
      await page.waitForFunction((tab) => $('[aria-selected=true]').textContent === tab, {}, tab);
      const misfits = await page.evaluate(() => controls().filter((each) => {
        const { width, height, left, right } = (each.type === 'checkbox' ? each.labels[0] : each).getBoundingClientRect();
        return width < 44 || height < 44 || left < 0 || right > innerWidth;
      }).map(nameOf));
      assert.deepEqual(misfits, []);
    }
    await tap(JUMP);
    await tap('Cancel');
    await says('Cancelled.');
    await tap(JUMP);
    await tap('Clear');
    await says('Jump no longer has Space.');
  });

  test('a change in one tab shows in another', async (t) => {
    const visit = await start(t);
    const [one, other] = [await visit({ width: 900, height: 700 }), await visit({ width: 900, height: 700 })];
    await one.evaluate(() => void input.bindings.set(input.bindings.slots('jump')[0], 'J'));
    await eventually(async () => assert.ok(await other.evaluate(() => named('Jump, Keyboard and mouse: J') !== undefined)));
  });
});
