import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createSampler, defineCondition, defineProcessor } from 'keytick';
import { canvas, down, up, withGlobals } from '../support/fakes.js';

defineCondition('burst', (shots) => {
  if (!(shots >= 1)) throw new Error('expected at least 1 shot');
  let left = 0;
  return {
    onEdge(edge, out) {
      if (edge !== 'press' || out.actionIsDown('safety')) return;
      left = shots;
      this.onTimer(out);
    },
    onTimer(out) {
      out.tap();
      if (--left > 0) out.startTimer(0.1);
    },
  };
});

defineProcessor('accelerate', ({ seconds = 1 }) => {
  let since;
  return ([x, y], moment) => {
    since = x || y ? (since ?? moment.now) : undefined;
    if (since === undefined) return [0, 0];
    moment.runUntil(since + seconds);
    const gain = 1 + Math.min(1, (moment.now - since) / seconds);
    return [x * gain, y * gain];
  };
});

/** A sampler, and a function that lets seconds pass and ticks. */
function game(map) {
  const target = canvas();
  const input = createSampler(map, { target });
  let now = performance.now() + 60_000;
  input.tick(now);
  return { target, input, pass: (seconds) => input.tick((now += seconds * 1000)) };
}

test('a condition of the game\'s own acts in the same tick, and keeps its state through a swap of maps', () => {
  const actions = { fire: { bind: 'F', conditions: { burst: 3 } }, safety: 'S' };
  const { target, input, pass } = game({ actions });
  down(target, 'KeyF');
  pass(0.01);
  assert.equal(input.button('fire').presses, 1);
  input.setMap({ actions: { jump: 'J', ...actions } });
  pass(1);
  assert.equal(input.button('fire').presses, 2);

  up(target, 'KeyF');
  down(target, 'KeyS');
  down(target, 'KeyF');
  pass(1);
  assert.equal(input.pressed('fire'), false);
});

test('a processor of the game\'s own runs with time, before the scale', () => {
  const { target, input, pass } = game({ actions: { move: { bind: 'WASD', processors: 'accelerate', scale: 10 } } });
  down(target, 'KeyD');
  pass(0.5);
  assert.deepEqual(input.axis2('move').value, [15, 0]);
  pass(2);
  assert.deepEqual(input.axis2('move').value, [20, 0]);
});

test('an unknown name and bad settings are errors with their place', () => {
  assert.throws(() => createSampler({ actions: { a: { bind: 'A', conditions: 'brust' } } }), /actions\.a.*did you mean "burst"/);
  assert.throws(() => createSampler({ actions: { a: { bind: 'A', conditions: { burst: 0 } } } }), /actions\.a.*"burst": expected at least 1 shot/);
});

test('what a condition or a processor throws is reported, and the input goes on', async (t) => {
  const reported = t.mock.method(console, 'error', () => {});
  defineCondition('broken', () => ({ onEdge: (edge, out) => out.send('pres') }));
  defineProcessor('broken', () => () => undefined);
  const { target, input, pass } = game({ actions: { a: { bind: 'D', conditions: 'broken' }, b: 'D', move: { bind: 'WASD', processors: 'broken' } } });
  down(target, 'KeyD');
  pass(0.1);
  assert.deepEqual([input.down('a'), input.down('b'), input.axis2('move').x], [false, true, 1]);
  await null;
  assert.equal(reported.mock.callCount(), 2);
});

test('a condition that calls an input is told that it cannot, and the input goes on', async (t) => {
  const reported = t.mock.method(console, 'error', () => {});
  const calls = [() => input.setContext('menu'), () => input.tick(), () => input.dispose()];
  defineCondition('meddling', () => ({ onEdge: () => calls.pop()() }));
  const { target, input, pass } = game({ actions: { a: { bind: 'D', conditions: 'meddling' }, b: 'D' }, contexts: { menu: { exclusive: true } } });
  for (const change of [down, up, down]) {
    change(target, 'KeyD');
    pass(0.1);
  }
  await null;
  assert.deepEqual([input.down('b'), input.contexts, reported.mock.callCount()], [true, [], 3]);
  for (const { arguments: [error] } of reported.mock.calls) assert.match(error.message, /runs inside the tick, so it cannot call an input/);
});

test('events that a condition sets off are heard after it, in order', async () => {
  defineCondition('echo', () => ({ onEdge: (edge) => edge === 'press' && down(target, 'KeyE') }));
  const { target, input, pass } = game({ actions: { a: { bind: 'D', conditions: 'echo' }, echo: 'E' } });
  down(target, 'KeyD');
  pass(0.1);
  await null;
  pass(0.1);
  assert.equal(input.down('echo'), true);
  for (const code of ['KeyD', 'KeyE']) up(target, code);
  down(target, 'KeyD');
  pass(0.1);
  up(target, 'KeyE');
  await null;
  pass(0.1);
  assert.deepEqual([input.pressed('echo'), input.down('echo')], [true, false]);
});

test('a plugin\'s actions outlive setMap, and a clash names both sides', () => {
  const { target, input, pass } = game({ actions: { jump: 'Space' } });
  input.addPlugin('camera', { actions: { photo: 'P' } });
  input.setMap({ actions: { jump: 'J' } });
  down(target, 'KeyP');
  pass(0.1);
  assert.equal(input.pressed('photo'), true);
  assert.throws(() => input.addPlugin('gun', { actions: { jump: 'G' } }), /"jump" is in both the game's map and the plugin "gun"/);
});

test('a toggle comes back after a menu, and the game can clear it', () => {
  const { target, input, pass } = game({ actions: { crouch: { bind: 'C', toggle: true } }, contexts: { menu: { exclusive: true } } });
  const state = () => (pass(0.1), [input.down('crouch'), input.toggled('crouch')]);
  down(target, 'KeyC');
  assert.deepEqual(state(), [true, true]);
  input.setContext('menu');
  assert.deepEqual(state(), [false, true]);
  input.setContext('menu', false);
  assert.deepEqual([...state(), input.pressed('crouch')], [true, true, false]);
  input.setToggle('crouch', false);
  assert.deepEqual(state(), [false, false]);
});

test('fixed steps run their own copy of a condition', () => {
  const { target, input } = game({ actions: { fire: { bind: 'F', conditions: { burst: 3 } }, safety: 'S' } });
  const clock = input.fixedStep(50);
  const shots = { steps: 0, frames: 0 };
  for (let frame = 0, now = performance.now() + 60_000; frame < 60; frame++) {
    if (frame === 5) down(target, 'KeyF');
    while (clock.step(now + frame * 16)) shots.steps += input.button('fire').presses;
    shots.frames += input.button('fire').presses;
  }
  assert.deepEqual(shots, { steps: 3, frames: 3 });
});

test("the page's error listener can take the tape when a condition asks for an unknown action", async (t) => {
  const reports = [];
  withGlobals(t, { reportError: (error) => reports.push([error.message, input.tape().ticks]) });
  defineCondition('typo', () => ({ onEdge: (edge, out) => out.actionIsDown('jmup') }));
  const { target, input, pass } = game({ actions: { a: { bind: 'D', conditions: 'typo' }, jump: 'Space' } });
  input.record();
  down(target, 'KeyD');
  pass(0.1);
  await null;
  assert.deepEqual(reports.map(([, ticks]) => ticks), [1]);
  assert.match(reports[0][0], /^actionIsDown: .*did you mean "jump"/);
});

test('what makes a processor is told that it cannot call an input, in a step and in a rebind', async (t) => {
  const reported = t.mock.method(console, 'error', () => {});
  let meddle;
  defineProcessor('nosy', () => (meddle?.(), (value) => value));
  const { target, input, pass } = game({ actions: { move: { bind: 'WASD', processors: 'nosy' }, jump: 'Space' } });
  meddle = () => (input.frozen = true);
  input.fixedStep().step(performance.now() + 60_000);
  await null;
  assert.match(reported.mock.calls[0].arguments[0].message, /cannot call an input/);
  assert.throws(() => input.bindings.set(input.bindings.slots('jump')[0], 'J'), /cannot call an input/);
  down(target, 'Space');
  pass(0.1);
  assert.deepEqual([input.down('jump'), input.frozen], [true, false]);
});
