import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createSampler, inputState } from 'keytick';
import { canvas, down, fire, up } from '../support/fakes.js';

test('input-state has the keys as bits, the pointer and the pads', () => {
  const target = canvas(800, 600, { left: 10, top: 20, width: 400, height: 300 });
  const input = createSampler({}, { target });
  const start = Math.ceil(performance.now());
  input.tick(start);
  down(target, 'Space');
  fire(target, 'pointerdown', { button: 2, buttons: 2, clientX: 110, clientY: 70 });
  input.control('Pad.East').press();
  input.tick(start + 16);

  const { pointer, ...state } = inputState(input);
  const held = [0, 0, 1, 0, 0, 0, 0, 1 << (250 & 31)];
  assert.deepEqual(state, {
    start: BigInt(start * 1000),
    end: BigInt((start + 16) * 1000),
    keys: held,
    pressed: held,
    released: Array(8).fill(0),
    cancelled: Array(8).fill(0),
    pads: [{ index: 0, buttons: Float32Array.of(0, 1), axes: Float32Array.of(), pressed: 2n, pushed: 0, cancelled: false }],
    focused: true,
  });
  assert.deepEqual([pointer.css, pointer.size, pointer.bitmap, pointer.origin], [[100, 50], [400, 300], [800, 600], [10, 20]]);

  up(target, 'Space');
  input.unsubscribe();
  input.tick(start + 32);
  assert.deepEqual([inputState(input).released, inputState(input).cancelled], [held, held.with(2, 0)]);
});
