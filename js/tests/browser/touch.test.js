// Fingers, through Chromium's input protocol.
/* global keytick, canvas, start, input, log */

import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { eventually, launch } from '../support/browser.js';
import { serve } from '../support/server.js';
import { MOUNTS, taps } from './stage.js';

let server, browser, page, session;
const touch = (type, ...points) => session.send('Input.dispatchTouchEvent', { type, touchPoints: points.map(([id, x, y]) => ({ id, x, y })) });
const expect = (reader, expected) => eventually(async () => assert.deepEqual(await page.evaluate(reader), expected));

before(async () => {
  server = await serve(MOUNTS);
  browser = await launch('chromium');
});
after(() => (server.close(), browser?.close()));

/** Opens the page, runs `setUp` there, and waits for a tick. */
async function open(setUp) {
  await page?.close();
  page = await browser.newPage();
  await page.setViewport({ width: 800, height: 600, hasTouch: true });
  session = await page.createCDPSession();
  await page.goto(server.url);
  await page.evaluate(setUp);
  await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
}

/** Lands a finger and drags it, in steps that a browser takes for a pan. */
async function drag([x, y], [dx, dy]) {
  await touch('touchStart', [1, x, y]);
  for (const share of [0.25, 0.5, 0.75, 1]) await touch('touchMove', [1, x + dx * share, y + dy * share]);
}

const stick = () => input.axis2('move').value.map((part) => Math.round(part) + 0);

test('fingers are followed each by itself, press no mouse button, and pan only off the canvas', async () => {
  await open(() => {
    start({ actions: { fire: 'LMB' } });
    window.heard = [];
    new keytick.PointerProvider({ target: canvas }).subscribe(({ kind, code }) => window.heard.push(`${kind} ${code}`));
  });
  const fingers = () => input.fingers().map(({ x, y }) => [x, y]);

  await touch('touchStart', [1, 100, 300]);
  await touch('touchStart', [1, 100, 300], [2, 300, 300]);
  await touch('touchMove', [1, 100, 100], [2, 320, 300]);
  await expect(fingers, [[50, 50], [270, 250]]);
  await touch('touchEnd', [1, 100, 100]);
  await expect(fingers, [[270, 250]]);
  await touch('touchCancel');
  await expect(fingers, []);
  await touch('touchStart', [1, 100, 100]);
  await touch('touchEnd');
  const tap = ['down Pointer.Left', 'up Pointer.Left'];
  await expect(() => [window.heard, log, scrollY], [[...tap, ...tap], [], 0]);

  await page.mouse.click(100, 100);
  await expect(() => log, ['press fire', 'release fire']);
  await touch('touchStart', [1, 700, 500]);
  for (const y of [450, 400, 300]) await touch('touchMove', [1, 700, y]);
  await expect(() => scrollY > 0, true);
  await touch('touchEnd');
});

test('with no target, a finger on the stick moves it, and one elsewhere pans the page', async () => {
  await open(() => void start({ actions: { move: 'Touch.LeftStick' } }, { target: null }));
  assert.equal(await page.evaluate(() => input.device), 'touch');
  await drag([200, 550], [0, -200]);
  await expect(stick, [0, 1]);
  assert.equal(await page.evaluate(() => scrollY), 0);
  await touch('touchEnd');
  await drag([700, 550], [0, -200]);
  await expect(() => scrollY > 0, true);
  await touch('touchEnd');
});

test('a thumb beside the canvas works the stick, if it is on the touchTarget', async () => {
  await open(() => void start({ actions: { move: 'Touch.LeftStick' } }, { touchTarget: 'body' }));
  await drag([20, 450], [0, -150]);
  await expect(stick, [0, 1]);
  await touch('touchEnd');
});

test('a stick on a canvas that is turned to landscape follows the picture', async () => {
  await open(() => {
    canvas.style.transform = 'rotate(90deg)';
    start({ actions: { move: 'Touch.LeftStick' } });
  });
  await drag([200, 80], [0, 150]);
  await expect(stick, [1, 0]);
  await touch('touchEnd');
});

test('a pen is a finger on an on-screen button, and a mouse elsewhere', async () => {
  await open(() => void start({ actions: { jump: 'Touch.Jump', fire: 'LMB' }, touch: { Jump: { at: [0.8, 0.8], radius: 0.1 } } }));
  for (const [x, y] of [[370, 290], [100, 100]]) {
    for (const type of ['mousePressed', 'mouseReleased']) {
      await session.send('Input.dispatchMouseEvent', { type, x, y, button: 'left', clickCount: 1, pointerType: 'pen' });
    }
  }
  await expect(() => log, taps('jump', 'fire'));
});

test('the tap that opens a menu does not click the button that comes up under the finger', async () => {
  await open(() => {
    start({ actions: { pause: 'Touch.Pause' }, touch: { Pause: { at: [0.5, 0.5], radius: 0.2 } } });
    window.clicks = 0;
    window.quit = Object.assign(document.createElement('button'), { style: 'left: 200px; top: 180px', onclick: () => window.clicks++ });
  });
  await touch('touchStart', [1, 250, 200]);
  await expect(() => log, ['press pause']);
  await page.evaluate(() => document.body.append(window.quit));
  await touch('touchEnd');
  await expect(() => log, taps('pause'));
  await page.evaluate(() => document.body.append(Object.assign(window.quit.cloneNode(), { style: '', onclick: () => (window.isDone = true) })));
  await page.touchscreen.tap(550, 165);
  await expect(() => [window.isDone, window.clicks], [true, 0]);
});

test('a touch drag brings focus back into a frame', async () => {
  await open(async () => {
    const frame = Object.assign(document.createElement('iframe'), { src: '/', style: 'position: fixed; left: 0; top: 0; border: 0', width: 480, height: 400 });
    await new Promise((loaded) => document.body.append(Object.assign(frame, { onload: loaded })));
    window.log = frames[0].start({ actions: { jump: 'Space' } });
    document.querySelector('input').focus();
  });
  await drag([200, 200], [100, 0]);
  await touch('touchEnd');
  await expect(() => frames[0].input.focused, true);
  await page.keyboard.press('Space');
  await expect(() => log, taps('jump'));
});

test('a document as the target is the whole window', async () => {
  await open(() => {
    window.input = keytick.createSampler({ actions: { jump: 'Touch.Jump' }, touch: { Jump: { at: [0.5, 0.5] } } }, { target: document });
  });
  await touch('touchStart', [1, 400, 300]);
  await expect(() => (input.tick(), [input.down('jump'), input.touchControls().map(({ x, y }) => [x, y])]), [true, [[400, 300]]]);
  await touch('touchEnd');
  await page.mouse.move(100, 120);
  await expect(() => (input.tick(), [input.mouse.x, input.mouse.y, input.mouse.over]), [100, 120, true]);
});
