// Which input is the page's and which the game's, case by case.
/* global canvas, input, start, log */

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eventually } from '../support/browser.js';
import { inEachBrowser, taps } from './stage.js';

inEachBrowser((stage, name) => {
  const { x, read, expect, edges, play, click, hover } = stage;
  const KEYS = { up: 'W', down: 'S', left: 'A', jump: 'Space', pause: 'Esc' };

  test('text entry of every kind keeps its keys', async () => {
    const html = '<p id="rich" contenteditable>-</p><p id="closed"></p><p id="editor" tabindex="0">An editor</p>';
    await play(KEYS, { html });
    await read(() => {
      window.hidden = document.querySelector('#closed').attachShadow({ mode: 'closed' }).appendChild(document.createElement('input'));
      window.hidden.focus();
    });
    await x('type', 'was it');
    await expect(() => window.hidden.value, 'was it');
    await click('#rich');
    await x('type', 'sad');
    await expect(() => document.querySelector('#rich').textContent, '-sad');
    if (await read(() => 'EditContext' in window)) {
      await read(() => void (document.querySelector('#editor').editContext = new window.EditContext()));
      await click('#editor');
      await x('type', 'was it sad');
      await expect(() => document.querySelector('#editor').editContext.text, 'was it sad');
    }
    await click('canvas');
    await x('key', 'space');
    await edges(taps('jump'));
  });

  test('after a choice from a select by mouse, keys move the game and not the choice', async () => {
    await play(KEYS, { html: '<select><option>north<option>west<option>south</select>' });
    await click('select');
    // Its list is a window of its own, which shows in its own time.
    await eventually(async () => {
      await x('key', 'Down', 'Return');
      await eventually(() => read(() => document.querySelector('select').value !== 'north'), 2000);
    });
    const choice = await read(() => document.querySelector('select').value);
    await expect(() => document.hasFocus(), true);
    await x('key', 'w', 's');
    await edges(taps('up', 'down'));
    assert.equal(await read(() => document.querySelector('select').value), choice);
  });

  test('a button that keeps focus, or is given it, while the player uses the mouse leaves Space to the game', async () => {
    await play(KEYS, { html: '<button id="open">Open</button> <button id="close">Close</button>' });
    await read(() => {
      window.opened = 0;
      canvas.onmousedown = (event) => event.preventDefault();
      document.querySelector('#open').onclick = () => window.opened++;
      document.querySelector('#close').onclick = () => document.querySelector('#open').focus();
    });
    await click('#open');
    for (const next of ['canvas', '#close']) {
      await click(next);
      await x('key', 'space');
      await edges(taps('jump'));
    }
    assert.equal(await read(() => window.opened), 1);
  });

  test('Space does not click a clicked button again even if nothing binds it, until Tab reaches that button', async () => {
    await play({ up: 'W' }, { html: '<button id="heal">Heal</button> <button id="next">Next</button>' });
    await read(() => void (document.querySelector('#heal').onclick = () => (window.heals = (window.heals ?? 0) + 1)));
    await click('#heal');
    await x('key', 'space', 'w');
    await edges(taps('up'));
    assert.equal(await read(() => window.heals), 1);
    await read(() => document.querySelector('#next').focus());
    await x('key', 'shift+Tab', 'space');
    await expect(() => window.heals, 2);
  });

  test('an unbound Space or Enter after a click is not prevented, and clicks nothing', async () => {
    await play({ up: 'W' }, { html: '<button id="heal">Heal</button> <a id="link" href="#away">Away</a>' });
    await read(() => {
      Object.assign(window, { clicks: 0, stopped: [] });
      addEventListener('click', () => window.clicks++);
      for (const type of ['keydown', 'keyup']) addEventListener(type, (event) => event.code !== 'KeyW' && setTimeout(() => window.stopped.push(event.defaultPrevented)));
    });
    for (const [target, key] of [['#heal', 'space'], ['#heal', 'Return'], ['#link', 'Return']]) {
      await click(target);
      await x('key', key, 'w');
      await edges(taps('up'));
    }
    // Nothing else stops WebKit's click on the up of Space.
    const stopped = [false, name === 'webkit', false, false, false, false];
    await expect(() => [window.clicks, window.stopped, document.querySelector('#heal').matches(':active')], [3, stopped, false]);
  });

  test('a panel that closes on a key gives focus back to a clicked button, and keys back to the game', async () => {
    await play({ jump: 'Space' }, { html: '<button id="shop">Shop</button><div id="panel" hidden><button id="buy">Buy</button></div>' });
    await read(() => {
      const [shop, panel, buy] = ['shop', 'panel', 'buy'].map((id) => document.getElementById(id));
      shop.onclick = () => ((panel.hidden = false), buy.focus());
      panel.onkeydown = (event) => event.key === 'Escape' && void ((panel.hidden = true), shop.focus());
    });
    const state = () => [document.activeElement.id, document.querySelector('#panel').hidden];
    await click('#shop');
    await expect(state, ['buy', false]);
    await x('key', 'Escape', 'space');
    await edges(taps('jump'));
    await expect(state, ['shop', true]);
    // A player who goes by Tab keeps the button.
    await click('#shop');
    await expect(state, ['buy', false]);
    await x('key', 'shift+Tab', 'Tab', 'Escape');
    await expect(state, ['shop', true]);
    await x('key', 'space');
    await expect(state, ['buy', false]);
  });

  test('of two games that can take focus, the one that was clicked gets the keys', async () => {
    await play({ jump: 'Space' }, { target: '#one', html: '<canvas id="one" tabindex="0"></canvas><canvas id="two" tabindex="0"></canvas><style>main canvas { position: static; width: 150px; height: 100px }</style>' });
    await read(() => void (window.logs = [log, start({ actions: { jump: 'Space' } }, { target: '#two' })]));
    await click('#two');
    await x('key', 'space');
    await expect(() => window.logs, [[], taps('jump')]);
    await click('#one');
    await click('body > button');
    await x('key', 'space');
    await expect(() => window.logs, [taps('jump'), taps('jump')]);
  });

  test('a mark gives an element to the page or to the game, whatever it would have been', async () => {
    const html = '<div id="panel" data-keytick="ui" tabindex="0">A panel</div><button id="trigger" data-keytick="game">Fire</button><p id="score">Score</p>';
    for (const target of [null, 'canvas']) {
      await play({ fire: 'LMB', next: 'Mouse.WheelUp', jump: 'Space', up: 'W' }, { target, html });
      await click('#panel');
      await x('click', 4, 'key', 'w');
      await click('#trigger');
      await edges(taps('fire'));
      await x('click', 4);
      await edges(taps('next'));
      await click('#score');
      await x('key', 'space');
      await edges(target ? [] : taps('fire'), taps('jump'));
    }
  });

  test('a game inside a modal dialog gets its keys, and one behind it gets none, wherever focus is', async () => {
    await play(KEYS, { html: '<dialog><button>Gone</button></dialog>' });
    await read(() => {
      document.querySelector('dialog').showModal();
      document.querySelector('dialog button').remove();
      addEventListener('keyup', () => (window.isUp = true));
    });
    await x('key', 'w');
    await expect(() => window.isUp, true);
    await read(() => document.querySelector('dialog').append(canvas));
    await x('key', 's');
    await edges(taps('down'));
  });

  test("the key with which a script closes its dialog is the dialog's", async () => {
    await play(KEYS, { html: '<dialog><button>Close</button></dialog>' });
    await read(() => {
      const dialog = document.querySelector('dialog');
      dialog.onkeydown = (event) => event.code === 'KeyW' && dialog.close();
      dialog.showModal();
    });
    await x('key', '--delay', 0, 'w', 'space');
    await edges(taps('jump'));
  });

  test('Esc closes a popover before it pauses', async () => {
    await play(KEYS, { html: '<div popover>A tip</div>' });
    await read(() => document.querySelector('[popover]').showPopover());
    await x('key', 'Escape', 'w', 'Escape');
    await edges(taps('up', 'pause'));
    assert.equal(await read(() => document.querySelector(':popover-open')), null);
  });

  test('a library that listens later, and skips what is prevented, still hears bound keys and the wheel', async () => {
    await play({ jump: 'Space', next: 'Mouse.WheelDown' });
    await read(() => {
      window.heard = [];
      addEventListener('keydown', (event) => event.defaultPrevented || window.heard.push(event.code));
      canvas.addEventListener('wheel', (event) => event.defaultPrevented || window.heard.push('wheel'));
    });
    await hover('canvas');
    await x('key', 'space', 'click', 5);
    await edges(taps('jump', 'next'));
    await expect(() => [window.heard, scrollY], [['Space', 'wheel'], 0]);
  });

  const SHOOTER = { fire: 'LMB', look: 'Mouse.Look', pause: 'Mouse.LockLost', jump: 'Space' };
  const isLocked = () => input.mouse.locked;

  test('a click locks neither under a menu, nor on a button, nor once the game says so', async () => {
    const html = '<div id="stage" style="width: 200px; height: 200px"><button>Child</button></div>';
    await play(SHOOTER, { target: '#stage', lockOnClick: true, html, contexts: { menu: { exclusive: true, actions: { choose: 'LMB' } } } });
    await click('#stage button');
    await read(() => input.setContext('menu'));
    await click('#stage');
    await edges(taps('choose'));
    await read(() => (input.setContext('menu', false), (input.lockOnClick = false)));
    await click('#stage');
    await edges(taps('fire'));
    assert.equal(await read(isLocked), false);
    await read(() => (input.lockOnClick = true));
    await click('#stage');
    await expect(isLocked, true);
  });

  test('a lock that the game gives up, or that a dialog ends, is not lost', async () => {
    await play(SHOOTER, { lockOnClick: true, html: '<dialog><button>Close</button></dialog>' });
    for (const free of [() => input.unlock(), () => document.querySelector('dialog').showModal()]) {
      await hover('canvas');
      await x('click', 1);
      await expect(isLocked, true);
      await read(free);
      await expect(isLocked, false);
    }
    await read(() => document.querySelector('dialog').close());
    await x('key', 'space');
    await edges(taps('jump'));
  });

  test('a lock that is asked for under Esc is kept, or refused with a word', async () => {
    await play({ ...SHOOTER, back: 'Esc' });
    await read(() => {
      input.dispose();
      start({ actions: { pause: 'Mouse.LockLost', back: 'Esc', jump: 'Space' } }, { lockOnClick: true, onLockError: () => (window.refused = true) });
      addEventListener('keydown', (event) => event.code === 'Escape' && requestAnimationFrame(() => (input.requestLock(), (window.asked = true))));
    });
    await click('canvas');
    await expect(isLocked, true);
    await read(() => input.unlock());
    await expect(isLocked, false);
    await x('keydown', 'Escape');
    await expect(() => window.asked, true);
    await x('keyup', 'Escape');
    await expect(() => input.mouse.locked || window.refused, true);
    await x('key', 'space');
    await edges(taps('back', 'jump'));
  });

  test('in a frame that may not lock, every click fires', async () => {
    await play({}, { html: '<iframe sandbox="allow-scripts allow-same-origin" src="/" width="500" height="400"></iframe>' });
    await eventually(() => read(() => ((window.log = frames[0].start({ actions: { fire: 'LMB' } }, { lockOnClick: true })), true)));
    await x('mousemove', stage.desktop.origin[0] + 800, stage.desktop.origin[1] + 200);
    for (let clicks = 0; clicks < 2; clicks++) {
      await x('click', 1);
      await edges(taps('fire'));
    }
  });

  /** A controls screen in a dialog. A click on the slot listens, and `state` tells how that went. */
  async function controlsScreen(options) {
    await play(SHOOTER, { ...options, html: '<dialog data-keytick="ui"><p>Controls</p><button id="slot">Jump</button> <button id="cancel">Cancel</button></dialog>' });
    await read(() => {
      const state = (window.state = { starts: 0, menus: 0 });
      document.querySelector('dialog').showModal();
      document.querySelector('#slot').onclick = () => (state.starts++, input.bindings.rebind(input.bindings.slots('jump')[0], { timeout: 60 }));
      document.querySelector('#cancel').onclick = () => input.bindings.cancel();
      addEventListener('contextmenu', (event) => (state.menus += !event.defaultPrevented));
      input.setMap({ actions: { jump: 'Space' } });
      history.pushState('here', '');
    });
  }
  const jump = () => input.bindings.slots('jump')[0].control;
  const listen = () => click('#slot').then(() => expect(() => !!input.bindings.listening, true));

  for (const target of [null, 'canvas']) {
    test(`while listening, with ${target ?? 'no target'}, the menu's clicks, wheel and keys are heard, but not Cancel`, async () => {
      await controlsScreen({ target });
      await listen();
      await click('#cancel');
      await expect(() => !!input.bindings.listening, false);
      assert.equal(await read(jump), 'Space');
      const choices = [[['click', 1], 'LMB'], [['click', 3], 'RMB'], [['click', 5], 'Mouse.WheelDown'], [['key', 'Return'], 'Enter']];
      if (name === 'chromium') choices.push([['click', 8], 'Mouse.Back']);
      for (const [gesture, control] of choices) {
        await listen();
        await x(...gesture);
        await expect(jump, control);
      }
      await click('#cancel');
      await expect(() => [window.state, history.state, scrollY, log], [{ starts: 1 + choices.length, menus: 0 }, 'here', 0, []]);
    });
  }

  test('listening frees a locked pointer, and the click that is heard does not lock it', async () => {
    await play({ look: 'Mouse.Look', pause: 'Mouse.LockLost', jump: 'Space' }, { lockOnClick: true });
    await click('canvas');
    await expect(isLocked, true);
    await read(() => void input.bindings.rebind(input.bindings.slots('jump')[0], { timeout: 60 }));
    await expect(isLocked, false);
    await stage.desktop.moveTo(120, 120);
    await click('canvas');
    await expect(jump, 'LMB');
    assert.deepEqual(await read(() => [document.pointerLockElement, log]), [null, []]);
  });

  test('a game that listens gets the keys and the wheel of another game on the page', async () => {
    await play({}, { html: '<canvas id="other" tabindex="0"></canvas>' });
    await read(() => {
      const target = document.querySelector('#other');
      canvas.tabIndex = 0;
      // It hears at once, and so has stopped listening when the first game is asked.
      window.other = window.keytick.createInput({ actions: { use: 'E' } }, [new window.keytick.KeyboardProvider({ surface: target }), new window.keytick.PointerProvider({ target })]);
      input.dispose();
      start({ actions: { jump: 'Space', next: 'Mouse.WheelDown', up: 'W' } });
    });
    await click('canvas');
    for (const [gesture, control] of [[['key', 'space'], 'Space'], [['click', 5], 'Mouse.WheelDown']]) {
      await read(() => void window.other.bindings.rebind(window.other.bindings.slots('use')[0], { timeout: 60 }));
      await x(...gesture);
      await expect(() => window.other.bindings.slots('use')[0].control, control);
    }
    await x('key', 'w');
    await edges(taps('up'));
  });
});
