// Fingers, through Chromium's input protocol.
/* global keytick, canvas, start, input, log */

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eventually, launch } from '../support/browser.js';
import { serve } from '../support/server.js';

test('fingers are followed each by itself, press no mouse button, and pan only off the canvas', async (t) => {
  const server = await serve({ '/keytick/': 'target/packed/package', '/': 'js/tests/browser/page' });
  const browser = await launch('chromium');
  t.after(() => (server.close(), browser.close()));
  const page = await browser.newPage();
  await page.setViewport({ width: 800, height: 600, hasTouch: true });
  await page.goto(server.url);
  await page.evaluate(() => {
    start({ actions: { fire: 'LMB' } });
    window.heard = [];
    new keytick.PointerProvider({ target: canvas }).subscribe(({ kind, code }) => window.heard.push(`${kind} ${code}`));
  });
  const session = await page.createCDPSession();
  const touch = (type, ...points) => session.send('Input.dispatchTouchEvent', { type, touchPoints: points.map(([id, x, y]) => ({ id, x, y })) });
  const expect = (reader, expected) => eventually(async () => assert.deepEqual(await page.evaluate(reader), expected));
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
});
