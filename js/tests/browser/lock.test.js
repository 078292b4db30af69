// Whose pointer lock an input sees, whoever asked for it and whenever.
/* global keytick, canvas, input, start, sums */

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eventually } from '../support/browser.js';
import { inEachBrowser, taps } from './stage.js';

inEachBrowser((stage) => {
  const { x, read, expect, edges, hover } = stage;
  const MAP = { actions: { look: 'Mouse.Look', pause: 'Mouse.LockLost', jump: 'Space' } };
  const open = async (setUp) => {
    await stage.desktop.open(stage.server.url);
    await read(setUp, MAP);
  };
  const lockByClick = async (selector = 'canvas') => {
    await hover(selector);
    await x('click', 1);
    await expect(() => !!document.pointerLockElement, true);
  };
  const lockByPage = () => read(() => void (canvas.onclick = () => canvas.requestPointerLock())).then(() => lockByClick());
  const looks = (sum = () => sums.look) => eventually(async () => {
    await x('mousemove_relative', 20, 0);
    assert.notEqual(await read(sum), 0);
  });
  const isFreedWithNoLoss = async () => {
    await expect(() => [input.mouse.locked, document.pointerLockElement], [false, null]);
    await x('key', 'space');
    await edges(taps('jump'));
  };

  for (const target of ['canvas', 'body', null]) {
    test(`a sampler on ${target ?? 'no target'} sees a lock that the page took before it was made, and its loss`, async () => {
      await open(() => {});
      await lockByPage();
      await read((map, target) => void start(map, { target }), MAP, target);
      await looks();
      await read(() => document.exitPointerLock());
      await edges(taps('pause'));
    });
  }

  test("a lock inside the target or with no target is the page's: unlock ends it, and dispose does not", async () => {
    await open((map) => void start(map, { target: null }));
    await lockByPage();
    await read((map) => {
      for (const target of [undefined, document.body]) keytick.createSampler(map, { target }).dispose();
      new keytick.PointerProvider({ target: canvas }).dispose();
      window.beside = keytick.createSampler(map, { target: document.querySelector('main') });
    }, MAP);
    await looks();
    assert.deepEqual(await read(() => (window.beside.tick(), [input.mouse.locked, window.beside.mouse.locked])), [true, false]);
    await read(() => input.unlock());
    await isFreedWithNoLoss();
  });

  test('a sampler that replaces another does not lose the lock that the other gave up', async () => {
    await open((map) => void (window.first = keytick.createSampler(map, { target: canvas, lockOnClick: true })));
    await lockByClick();
    await read((map) => void (window.first.dispose(), start(map)), MAP);
    await isFreedWithNoLoss();
  });

  test('a click locks a target from a template, a window and a document', async () => {
    for (const kind of ['template', 'window', 'document']) {
      await open(() => {});
      await read((map, kind) => {
        const clone = Object.assign(document.createElement('template'), { innerHTML: '<canvas></canvas>' }).content.cloneNode(true);
        window.input = keytick.createSampler(map, { target: { template: clone.firstChild, window, document }[kind], lockOnClick: true });
        canvas.replaceWith(clone);
      }, MAP, kind);
      await lockByClick();
      await looks(() => (input.tick(), input.axis2('look').x));
      await read(() => input.unlock());
      await expect(() => document.pointerLockElement, null);
    }
  });

  test('a live input sees the lock through its PointerProvider', async () => {
    await open((map) => void (window.input = keytick.createInput(map, [new keytick.PointerProvider({ target: canvas })])));
    await lockByPage();
    await looks(() => input.axis2('look').x);
  });

  test('a seat locks the target of its couch', async () => {
    await open((map) => {
      const players = (window.players = keytick.createPlayers(map, { target: canvas }));
      players.assign(1, 'mouse');
      canvas.onclick = () => players.seats[1].requestLock();
    });
    await lockByClick();
    await looks(() => (window.players.tick(), window.players.seats[1].axis2('look').x));
  });
});
