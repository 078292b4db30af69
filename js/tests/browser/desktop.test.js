// Keys, buttons, the wheel and the surface, as each browser really reports them.
/* global keytick, canvas, input, sums */

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eventually } from '../support/browser.js';
import { inEachBrowser, taps } from './stage.js';

inEachBrowser((stage, name) => {
  const { x, read, expect, edges, play } = stage;

  test('on a French layout, keys go by place and characters by what is typed', async (t) => {
    await stage.desktop.run('setxkbmap', 'fr');
    t.after(() => stage.desktop.run('setxkbmap', 'us'));
    await play({ forward: 'W', quit: 'Char.q' });
    await read(() => new keytick.KeyboardProvider({ emit: 'key' }).subscribe(({ kind, code }) => kind === 'down' && (window.typed = [...(window.typed ?? []), code])));
    await x('key', 25, 38);
    await edges('press forward', 'release forward', 'press quit', 'release quit');
    await expect(() => window.typed, ['z', 'q']);
  });

  test('on a French layout, prompts show what keys type, and a rebind takes even F5', async (t) => {
    await stage.desktop.run('setxkbmap', 'fr');
    t.after(() => stage.desktop.run('setxkbmap', 'us'));
    await play({ forward: 'W' });
    // The others tell nothing of a key until it is pressed.
    if (name !== 'chromium') await x('key', 25).then(() => edges('press forward', 'release forward'));
    await expect(() => input.prompt('forward'), 'Z');
    await read(() => void input.bindings.rebind(input.bindings.slots('forward')[0]));
    // WebKitGTK's test browser takes F5 before the page sees it.
    const key = name === 'webkit' ? 'F2' : 'F5';
    await x('key', key);
    await expect(() => input.prompt('forward'), key);
    await x('key', key);
    await edges('press forward', 'release forward');
  });

  test('a held key presses once and does not scroll, and an unbound one still does', async () => {
    await play({ jump: 'Space' });
    await read(() => addEventListener('keydown', (event) => (window.repeated ||= event.repeat)));
    await x('keydown', 'space');
    await expect(() => window.repeated, true);
    await x('keyup', 'space');
    await edges('press jump', 'release jump');
    assert.equal(await read(() => scrollY), 0);
    await x('key', 'Next');
    await expect(() => scrollY > 0, true);
  });

  test('a blur cancels a held key', async () => {
    await play({ forward: 'W', jump: 'Space' });
    await x('keydown', 'w');
    await edges('press forward');
    await stage.desktop.blur();
    await x('keyup', 'w');
    await stage.desktop.focus();
    await edges('cancel forward');
    await x('key', 'space');
    await edges('press jump', 'release jump');
  });

  test('typing in a field, even in a shadow root, is text and no action', async () => {
    await play({ forward: 'W', jump: 'Space' });
    await x('keydown', 'w');
    await edges('press forward');
    await read(() => document.querySelector('input').focus());
    await x('keyup', 'w', 'key', 'space', 'w');
    await expect(() => document.querySelector('input').value.endsWith(' w'), true);
    await stage.desktop.moveTo(520, 110);
    await x('click', 1, 'key', 'w');
    await expect(() => document.querySelector('#host').shadowRoot.firstChild.value, 'w');
    await stage.desktop.moveTo(100, 100);
    await x('click', 1, 'key', 'space');
    await edges('cancel forward', 'press jump', 'release jump');
  });

  test('two buttons at once each press and release once, with no menu', async () => {
    await play({ fire: 'LMB', aim: 'RMB', ping: 'MMB' });
    await stage.desktop.moveTo(100, 100);
    await x('mousedown', 1, 'mousedown', 3, 'mouseup', 3, 'mouseup', 1, 'click', 2);
    await edges('press fire', 'press aim', 'release aim', 'release fire', 'press ping', 'release ping');
  });

  test('a press starts only on the canvas, and is followed and released off it', async () => {
    await play({ fire: 'LMB' });
    await x('click', 1);
    await stage.desktop.moveTo(100, 100);
    await x('mousedown', 1);
    await stage.desktop.moveTo(550, 300);
    await expect(() => [input.mouse.x, input.mouse.over, input.down('fire')], [1000, false, true]);
    await x('mousemove', 1279, 899, 'mouseup', 1);
    await edges('press fire', 'release fire');
  });

  test('the pointer is projected through scale, border, padding, object-fit and scrolling', async () => {
    await play({});
    const at = () => [input.mouse.x, input.mouse.y].map(Math.round);
    // A move that races a new layout can leave Firefox reporting the point before it, so each
    // layout is painted first, and the mouse arrives in two moves.
    const restyle = async (css) => {
      await read((css) => (canvas.style.cssText = css), css);
      await read(() => new Promise((painted) => requestAnimationFrame(() => requestAnimationFrame(() => painted()))));
      await stage.desktop.moveTo(140, 120);
    };
    await stage.desktop.moveTo(150, 100);
    await expect(at, [200, 100]);
    await restyle('width: 200px; height: 100px; border: 10px solid; padding: 5px; transform: scale(2); transform-origin: 0 0');
    await stage.desktop.moveTo(180, 130);
    await expect(at, [200, 150]);
    await restyle('width: 500px; object-fit: contain');
    await stage.desktop.moveTo(110, 200);
    await expect(at, [20, 300]);
    await read(() => scrollTo(0, 30));
    await expect(at, [20, 360]);
    await read(() => (canvas.height = 400));
    await expect(at, [96, 248]);
    await restyle('width: 500px; object-fit: none; object-position: right 10px top 0px');
    await stage.desktop.moveTo(120, 200);
    await expect(at, [380, 180]);
  });

  test('a click of the wheel is one notch, and scrolls the page only off the canvas', async () => {
    await play({ zoom: 'Mouse.Wheel' });
    await stage.desktop.moveTo(100, 100);
    await x('click', '--repeat', 3, 5, 'click', 4);
    await expect(() => [sums.wheelY, scrollY], [2, 0]);
    await play({ zoom: 'Mouse.Wheel' });
    await x('click', 5);
    await expect(() => [sums.wheelY, scrollY > 0], [0, true]);
  });

  test('a bound side button does not leave the page', { skip: name !== 'chromium' && 'only Chromium tells a page which side button it is' }, async () => {
    await play({ melee: 'Mouse.Back', jump: 'Space' });
    await read(() => history.pushState('here', ''));
    await stage.desktop.moveTo(100, 100);
    await x('click', 8, 'key', 'space');
    await edges('press melee', 'release melee', 'press jump', 'release jump');
    assert.equal(await read(() => history.state), 'here');
  });

  test('a click locks the pointer and fires nothing, motion is look, and Escape is a lost lock', async () => {
    await play({ fire: 'LMB', look: 'Mouse.Look', pause: 'Mouse.LockLost' }, { lockOnClick: true });
    await read(() => new keytick.MouseLookProvider({ target: canvas, sensitivity: 1 }).subscribe(({ x }) => (window.turned = (window.turned ?? 0) + x)));
    await stage.desktop.moveTo(200, 200);
    await x('click', 1);
    await expect(() => input.mouse.locked, true);
    // A browser may spend the first moves on centring the pointer.
    await eventually(async () => (await x('mousemove_relative', 20, 0), read(() => sums.look >= 40)));
    await expect(() => Math.abs(window.turned - sums.look) < 0.1, true);
    await x('click', 1);
    await edges('press fire', 'release fire');
    await x('key', 'Escape');
    await edges('press pause', 'release pause');
  });

  test('a side button is never the left one', async () => {
    await play({ fire: 'LMB', melee: 'Mouse.Forward', jump: 'Space' });
    await stage.desktop.moveTo(100, 100);
    await x('click', 9, 'key', 'space');
    await edges(name === 'chromium' ? taps('melee', 'jump') : taps('jump'));
  });

  test('a click while a key repeats makes no second press', async () => {
    await play({ forward: 'W' });
    await read(() => addEventListener('keydown', () => (window.downs = (window.downs ?? 0) + 1)));
    await stage.desktop.moveTo(100, 100);
    await x('keydown', 'w');
    await expect(() => window.downs > 2, true);
    await stage.click('canvas');
    await read(() => (window.downs = 0));
    await expect(() => window.downs > 1, true);
    await x('keyup', 'w');
    await edges(taps('forward'));
  });

  test('the menu that Firefox opens under Shift leaves nothing stuck', { skip: name !== 'firefox' && 'only Firefox has it' }, async () => {
    await play({ forward: 'W', sprint: 'Shift', aim: 'RMB' });
    await stage.desktop.moveTo(100, 100);
    await x('keydown', 'w', 'keydown', 'shift');
    await edges('press forward', 'press sprint');
    await x('click', 3);
    await expect(() => ['forward', 'sprint', 'aim'].some((action) => input.down(action)), false);
    await x('keyup', 'w', 'keyup', 'shift');
    // The menu takes every key until it is closed.
    await read(() => addEventListener('keyup', (event) => (window.isClosed = event.code === 'Escape')));
    await eventually(async () => (await x('key', 'Escape'), read(() => window.isClosed === true)));
    assert.deepEqual(await read(() => window.log.filter((edge) => !edge.endsWith('aim')).sort()), ['cancel forward', 'cancel sprint']);
  });

  test('the Esc that ends a lock leaves no key stuck, and a lock that the game ends stops none', async () => {
    await play({ forward: 'W', jump: 'Space' }, { lockOnClick: true });
    for (const byGame of [true, false]) {
      await stage.click('canvas');
      await expect(() => input.mouse.locked, true);
      await x('keydown', 'w');
      await edges('press forward');
      await (byGame ? read(() => input.unlock()) : x('key', 'Escape'));
      await expect(() => input.mouse.locked, false);
      await x('keyup', 'w');
      await edges(name === 'chromium' && !byGame ? 'cancel forward' : 'release forward');
    }
  });

  test('a key that is held into the full screen presses once, and one held out of it does not stick', async () => {
    await play({ forward: 'W' });
    await read(() => addEventListener('keydown', () => (document.fullscreenElement ? (window.repeated = true) : (window.asked ??= canvas.requestFullscreen()))));
    await x('keydown', 'w');
    await expect(() => window.repeated, true);
    await x('key', 'Escape');
    await expect(() => document.fullscreenElement, null);
    await x('keyup', 'w');
    await expect(() => [input.down('forward'), window.log.filter((edge) => edge === 'press forward').length], [false, 1]);
  });

  test("a menu of the browser's that a key opens leaves nothing stuck", { skip: name === 'webkit' && 'its test browser has no menu' }, async () => {
    for (const keys of name === 'firefox' ? ['F10', 'alt'] : ['alt+e']) {
      await play({ forward: 'W' });
      await read(() => addEventListener('keydown', (event) => (window.isClosed = event.code === 'Escape')));
      await x('keydown', 'w');
      await edges('press forward');
      await x('key', keys);
      await edges('cancel forward');
      await x('keyup', 'w');
      await eventually(async () => (await x('key', 'Escape'), read(() => window.isClosed)));
    }
  });

  test('Caps Lock that is remapped to Escape is Esc', async (t) => {
    await stage.desktop.run('setxkbmap', '-option', 'caps:escape');
    t.after(() => stage.desktop.run('setxkbmap', '-option', ''));
    await play({ pause: 'Esc', walk: 'CapsLock' });
    await x('key', 66);
    await edges(taps('pause'));
  });

  test('the wheel turns the same way under Shift', async () => {
    await play({ next: 'Mouse.WheelDown', sprint: 'Shift' });
    await stage.desktop.moveTo(100, 100);
    await x('keydown', 'shift', 'click', 5);
    await edges('press sprint', taps('next'));
  });

  test('a canvas that is rotated, by itself or by a parent, has its own positions and motion', async () => {
    await play({});
    const at = () => [input.mouse.x, input.mouse.y, input.mouse.clientX, input.mouse.clientY].map(Math.round);
    await read(() => (canvas.style.transform = 'rotate(90deg)'));
    // Its top left corner now shows at (400, 0), and its x runs down the page.
    await stage.desktop.moveTo(380, 50);
    await stage.desktop.moveTo(390, 100);
    await expect(at, [200, 20, 390, 100]);
    await read(() => (sums.dx = 0));
    await stage.desktop.moveTo(390, 130);
    await expect(() => sums.dx, 30);
    await read(() => {
      canvas.style.transform = '';
      document.body.style.cssText = 'rotate: 180deg; transform-origin: 250px 200px';
    });
    await stage.desktop.moveTo(430, 330);
    await stage.desktop.moveTo(440, 340);
    await expect(at, [20, 20, 440, 340]);
  });

  test('a sampler that is made while another window has focus hears no pad', async () => {
    await stage.desktop.open(stage.server.url);
    await stage.desktop.blur();
    const pressA = () => {
      const pad = { index: 0, id: 'Pad', mapping: 'standard', buttons: [{ value: 0 }], axes: [] };
      window.input ??= keytick.createSampler({ actions: { jump: 'Pad.South' } }, { providers: [new keytick.GamepadProvider({ getGamepads: () => [window.pad] })] });
      window.pad = pad;
      input.tick();
      pad.buttons[0].value = 1;
      input.tick();
      return [input.focused, input.pressed('jump')];
    };
    assert.deepEqual(await read(pressA), [false, false]);
    await stage.desktop.focus();
    await expect(pressA, [true, true]);
  });

  test("a frame's events are timed on the game's clock", async () => {
    await stage.desktop.open(stage.server.url);
    await expect(() => performance.now() > 1500, true);
    await read(async () => {
      const frame = Object.assign(document.createElement('iframe'), { srcdoc: 'A frame' });
      await new Promise((loaded) => document.querySelector('main').append(Object.assign(frame, { onload: loaded })));
      const keyboard = new keytick.KeyboardProvider({ target: frame.contentWindow });
      window.start({ actions: { jump: 'Space' } }, { providers: [keyboard] });
      // The frame's own stamps are 1.5 s behind, which would complete this hold at the down.
      window.other = keytick.createSampler({ actions: { hold: { bind: 'Space', hold: 1.2 } } }, { providers: [keyboard] });
      frame.contentWindow.addEventListener('keydown', () => queueMicrotask(() => (window.other.tick(), (window.wasHeld ??= window.other.down('hold')))));
      frame.contentWindow.focus();
    });
    await x('key', 'space');
    await edges(taps('jump'));
    assert.equal(await read(() => window.wasHeld), false);
  });

  test('1,000 moves in one frame measure the surface once', async () => {
    await play({});
    const reads = await read(() => {
      const counts = { rects: 0, styles: 0 };
      const [rect, style] = [canvas.getBoundingClientRect.bind(canvas), getComputedStyle.bind(window)];
      canvas.getBoundingClientRect = () => (counts.rects++, rect());
      window.getComputedStyle = (element) => (counts.styles++, style(element));
      input.tick();
      for (let at = 0; at < 1000; at++) canvas.dispatchEvent(new PointerEvent('pointermove', { bubbles: true, clientX: 51 + at / 4, clientY: 60 }));
      return { ...counts };
    });
    assert.deepEqual(reads, { rects: 1, styles: 0 });
  });

  test("a move is right at once after a change of style that leaves the surface's box as it was", async () => {
    await play({});
    const points = await read(() => {
      const { left, top } = canvas.getBoundingClientRect();
      [canvas.width, canvas.height] = [200, 100];
      return ['', 'scale: -1 1', 'rotate: 180deg', 'border-left: 50px solid', 'border-right: 100px solid', 'padding-left: 50px', 'object-fit: contain', 'object-fit: contain; object-position: 0 0'].map((css) =>
        ['', '', css].map((css, step) => {
          canvas.style.cssText = `box-sizing: border-box; width: 200px; height: 200px; ${css}`;
          canvas.dispatchEvent(new PointerEvent('pointermove', { bubbles: true, clientX: left + 40 * step, clientY: top + 30 * step }));
          input.tick();
          return [input.mouse.x, input.mouse.y].map(Math.round);
        })[2]);
    });
    assert.deepEqual(points, [[80, 30], [120, 30], [120, 70], [40, 30], [160, 30], [40, 30], [80, 10], [80, 60]]);
  });

  test('a surface that is moved into a closed shadow root still hears each move once', async () => {
    await play({});
    await stage.desktop.moveTo(10, 10);
    await read(() => {
      const host = document.createElement('div');
      const surface = (window.surface = canvas);
      surface.before(host);
      surface.style.cssText = 'position: fixed; left: 50px; top: 50px; width: 400px; height: 200px';
      host.attachShadow({ mode: 'closed' }).append(surface);
    });
    await stage.desktop.moveTo(100, 100);
    await stage.desktop.moveTo(150, 100);
    await expect(() => [input.mouse.cssX, input.mouse.over], [100, true]);
    const dx = await read(() => {
      input.tick();
      window.surface.dispatchEvent(new PointerEvent('pointermove', { bubbles: true, composed: true, clientX: 157, clientY: 100, movementX: 7 }));
      input.tick();
      return input.mouse.dx;
    });
    assert.equal(dx, 7);
  });

  test('the Rust example plays', async () => {
    await stage.desktop.open(`${stage.server.url}/catch/`);
    await expect(() => document.querySelector('canvas').title, 'Score 0');
    await x('keydown', 'd');
    await expect(() => document.querySelector('canvas').title, 'Score 1').finally(() => x('keyup', 'd'));
  });
});
