import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PointerProvider, createSampler, projectPointer } from 'keytick';
import { Target, canvas, down, edges, fire, record, withGlobals } from '../support/fakes.js';

const BUTTONS = { left: 'LMB', middle: 'MMB', right: 'RMB', back: 'Mouse.Back', forward: 'Mouse.Forward' };
const at = (clientX, clientY, fields) => ({ clientX, clientY, button: -1, ...fields });
const finger = (pointerId, x) => at(x, 0, { pointerId, pointerType: 'touch', button: 0, buttons: 1 });

function provider(options, target = canvas(800, 600, { left: 10, top: 20, width: 400, height: 300 })) {
  const windowTarget = new Target();
  const pointer = new PointerProvider({ target, windowTarget, ...options });
  return { target, windowTarget, pointer, heard: record(pointer) };
}

function sampler(t, actions = BUTTONS) {
  withGlobals(t, { window: new Target() });
  const target = canvas();
  const input = createSampler({ actions }, { target });
  /** Steps are `[type, button, buttons]`. */
  const play = (...steps) => {
    for (const [type, button, buttons] of steps) fire(target, `pointer${type}`, { button, buttons });
    return edges(input).join(', ');
  };
  return { target, input, play };
}

test('state starts at initialPosition, and follows the pointer in both spaces', () => {
  const { target, pointer } = provider({ initialPosition: { x: 1, y: 2 } });
  const { state } = pointer;
  fire(target, 'pointerenter');
  assert.deepEqual(state, { x: 1, y: 2, clientX: 0, clientY: 0, over: true });
  fire(target, 'pointermove', at(110.125, 70));
  fire(target, 'pointerleave');
  assert.deepEqual(state, { x: 200.25, y: 100, clientX: 110.125, clientY: 70, over: false });
  assert.deepEqual(projectPointer(at(110.125, 70), target), { x: 200.25, y: 100 });
});

test('an element with no bitmap is not scaled, and project replaces the projection', () => {
  const div = Object.assign(new Target(), { getBoundingClientRect: () => ({ left: 5, top: 5, width: 50, height: 50 }) });
  assert.deepEqual(projectPointer(at(15, 25), div), { x: 10, y: 20 });
  const { target, pointer } = provider({ project: (event, on) => ({ x: -event.clientX, y: on.width }) });
  let seen;
  pointer.subscribe(() => (seen = { ...pointer.state }));
  fire(target, 'pointerdown', at(30, 40, { button: 0 }));
  assert.deepEqual([seen.x, seen.y, seen.clientX], [-30, 800, 30]);
});

test('only the listed buttons are emitted, and a release counts on the window', () => {
  const { target, windowTarget, pointer, heard } = provider({ buttons: [0, 1] });
  for (const button of [0, 1, 2]) fire(target, 'pointerdown', { button });
  fire(windowTarget, 'pointerup', { button: 0 });
  fire(windowTarget, 'pointerdown', { button: 0 });
  assert.deepEqual(heard(), ['down Pointer.Left', 'down Pointer.Middle', 'up Pointer.Left']);
  pointer.dispose();
  assert.deepEqual([target.listeners, windowTarget.listeners], [0, 0]);
});

test('the context menu is prevented when button 2 is reported, unless told otherwise', () => {
  const prevented = (options) => fire(provider(options).target, 'contextmenu');
  assert.deepEqual([{}, { buttons: [0] }, { preventContextMenu: false }].map(prevented), [true, false, false]);
});

test('two buttons at once each press and release once', (t) => {
  const played = sampler(t).play(['down', 0, 1], ['move', -1, 1], ['move', 2, 3], ['move', 2, 1], ['up', 0, 0]);
  assert.equal(played, 'press left, press right, release right, release left');
});

test('each button has its own bit', (t) => {
  const { play } = sampler(t);
  Object.keys(BUTTONS).forEach((name, button) => {
    const mask = [1, 4, 2, 8, 16][button];
    assert.equal(play(['down', button, mask], ['move', -1, mask]), `press ${name}`);
    assert.equal(play(['up', button, 0]), `release ${name}`);
  });
});

test('a lost up shows in the next move, and a drag that leaves and returns goes on', (t) => {
  const { play, input } = sampler(t);
  assert.equal(play(['move', -1, 1]), '');
  play(['down', 0, 1], ['leave']);
  fire(window, 'pointermove', at(900, 10, { buttons: 1 }));
  assert.deepEqual([play(['move', -1, 1]), input.mouse.x, input.mouse.over], ['', 900, false]);
  assert.equal(play(['move', -1, 0]), 'release left');
});

test('pointercancel cancels that pointer alone, and keeps its position', (t) => {
  const { target, input } = sampler(t);
  fire(target, 'pointerdown', at(50, 60, { button: 0, buttons: 1, pointerId: 1 }));
  fire(target, 'pointerdown', finger(7, 10));
  fire(target, 'pointercancel', finger(7, 0));
  fire(target, 'pointermove', { pointerId: 2, pointerType: 'pen', button: -1, buttons: 0 });
  assert.deepEqual([edges(input), input.fingers()[0].cancelled, input.fingers()[0].x], [['press left'], true, 10]);
  fire(target, 'pointercancel', at(0, 0, { pointerId: 1 }));
  assert.deepEqual([edges(input), input.mouse.x], [['cancel left'], 50]);
});

test('native drags, menus and history keep off the buttons that are bound', (t) => {
  const { target, play } = sampler(t, { fire: 'LMB', melee: 'Mouse.Back', crouch: 'Ctrl' });
  assert.deepEqual([3, 4].map((button) => fire(target, 'mouseup', { button })), [true, false]);
  down(window, 'ControlLeft');
  assert.equal(play(['down', 2, 1]), 'press crouch, press fire');
  assert.deepEqual([fire(target, 'contextmenu'), fire(target, 'dragstart'), fire(window, 'dragstart')], [true, true, false]);
  assert.equal(play(['up', 0, 0], ['down', 2, 2]), 'release fire');
  assert.equal(fire(target, 'contextmenu'), false);
});

test('a menu that opens cancels buttons', (t) => {
  const { play } = sampler(t);
  play(['down', 1, 4]);
  fire(window, 'contextmenu');
  assert.equal(play(), 'cancel middle');
});

test('a surface that vanishes keeps the position, and one that moves remaps it with no motion', (t) => {
  const { target, input, play } = sampler(t);
  fire(target, 'pointerdown', at(100, 100, { button: 0, buttons: 1 }));
  play();
  Object.assign(target.rect, { width: 0, height: 0 });
  fire(target, 'pointermove', at(100, 150, { buttons: 1 }));
  assert.deepEqual([play(['up', 0, 0]), input.mouse.y], ['release left', 100]);
  Object.assign(target.rect, { top: -50, width: 400, height: 300 });
  fire(window, 'scroll');
  assert.deepEqual([play(), input.mouse.x, input.mouse.y, input.mouse.dy], ['', 200, 400, 0]);
});

test('the wheel is in notches whatever its unit, and a pinch is no scroll', (t) => {
  const { target, input } = sampler(t, { zoom: 'Mouse.Wheel' });
  const turn = (fields) => [fire(target, 'wheel', fields), (input.tick(), input.mouse.wheelY)];
  const units = [{ deltaY: 100 }, { deltaY: 3, deltaMode: 1 }, { deltaY: 1, deltaMode: 2 }, { deltaY: 120, wheelDeltaY: -120, isTrusted: true }];
  for (const fields of units) assert.deepEqual(turn(fields), [true, 1]);
  assert.deepEqual(turn({ deltaY: 0.5 }), [true, Math.fround(0.005)]);
  assert.deepEqual([turn({ deltaY: 100, ctrlKey: true }), input.keyboard.down('Ctrl')], [[false, 0], false]);
  down(window, 'ControlLeft', { ctrlKey: true });
  assert.deepEqual(turn({ deltaY: 100, ctrlKey: true }), [true, 1]);
});

test('a touch is one finger and no mouse press, and a real mouse after it still is one', (t) => {
  const { target, input, play } = sampler(t);
  fire(target, 'pointerdown', finger(5, 30));
  fire(target, 'mousedown', { button: 0 });
  assert.deepEqual([play(), input.fingers().map(({ id, x, pressed }) => [id, x, pressed])], ['', [[5, 30, true]]]);
  fire(target, 'pointerup', finger(5, 30));
  assert.deepEqual([play(['down', 0, 1]), input.fingers()[0].down], ['press left', false]);
});

test('to a PointerProvider the first finger is the left button', () => {
  const { target, pointer, heard } = provider();
  fire(target, 'pointerdown', finger(5, 30));
  fire(target, 'pointerdown', finger(6, 90));
  fire(target, 'pointerup', finger(6, 90));
  assert.deepEqual([heard(), pointer.state.clientX], [['down Pointer.Left'], 30]);
  fire(target, 'pointerup', finger(5, 30));
  assert.deepEqual(heard(), ['up Pointer.Left']);
});

test('touch-action is restored when the last source leaves', () => {
  const target = Object.assign(canvas(), { style: { touchAction: 'pan-y' } });
  const [first, second] = [provider({}, target), provider({}, target)];
  first.pointer.dispose();
  assert.equal(target.style.touchAction, 'none');
  second.pointer.dispose();
  assert.equal(target.style.touchAction, 'pan-y');
});

test('a second button that only the mask shows presses once, and a drag from elsewhere presses none', (t) => {
  const { play } = sampler(t);
  assert.equal(play(['down', 0, 1], ['move', -1, 3], ['move', -1, 3], ['move', 2, 1], ['up', 0, 0]), 'press left, press right, release right, release left');
  assert.equal(play(['move', -1, 1], ['move', -1, 3]), '');
});

test('a real down with no buttons is a side button on Linux, and a tap of the trackpad on macOS', async (t) => {
  for (const [platform, expected] of [['Linux', []], ['MacIntel', ['press left', 'release left']]]) {
    await t.test(platform, (t) => {
      withGlobals(t, { navigator: { platform } });
      const { target, input } = sampler(t);
      for (const type of ['pointerdown', 'pointerup']) fire(target, type, { button: 0, buttons: 0, isTrusted: true });
      assert.deepEqual(edges(input), expected);
    });
  }
});

test('a finger whose moves report no buttons, as on iOS, holds the left button until its up', () => {
  const { target, pointer, heard } = provider();
  fire(target, 'pointerdown', finger(5, 30));
  fire(target, 'pointermove', { ...finger(5, 60), button: -1, buttons: 0 });
  assert.deepEqual([heard(), pointer.state.clientX], [['down Pointer.Left'], 60]);
  fire(target, 'pointerup', { ...finger(5, 60), buttons: 0 });
  assert.deepEqual(heard(), ['up Pointer.Left']);
});

test('a primary finger shows that those before it are gone, and a second finger does not', (t) => {
  const { target, input, play } = sampler(t);
  const { target: other, heard } = provider();
  const land = (id, isPrimary) => [target, other].forEach((on) => fire(on, 'pointerdown', { ...finger(id, 30), isPrimary }));
  const down = () => (play(), input.fingers().flatMap(({ id, down }) => (down ? [id] : [])));
  land(5, true);
  land(6, false);
  assert.deepEqual(down(), [5, 6]);
  land(7, true);
  assert.deepEqual([down(), heard()], [[7], ['down Pointer.Left', 'up Pointer.Left', 'down Pointer.Left']]);
});

test('an up at a new place moves the state, and one that is not ours does not', () => {
  const { target, windowTarget, pointer } = provider();
  fire(target, 'pointerdown', at(30, 40, { button: 0 }));
  fire(windowTarget, 'pointerup', at(110, 70, { button: 0 }));
  fire(windowTarget, 'pointerup', at(900, 900, { button: 0 }));
  assert.deepEqual([pointer.state.x, pointer.state.clientX], [200, 110]);
});

test('the detents of a fine wheel are notches, and a trackpad is still measured in pixels', (t) => {
  const { target, input } = sampler(t, { next: 'Mouse.WheelDown' });
  for (let part = 0; part < 80; part++) fire(target, 'wheel', { deltaY: 15, wheelDeltaY: -15, isTrusted: true });
  assert.equal(edges(input).filter((edge) => edge === 'press next').length, 10);
  fire(target, 'wheel', { deltaY: 50, wheelDeltaY: -150, isTrusted: true });
  input.tick();
  assert.equal(input.mouse.wheelY, 0.5);
});

test('on macOS, the sideways wheel that Shift makes is the plain one', async (t) => {
  for (const [platform, shiftKey, expected] of [['MacIntel', true, [0, 1]], ['MacIntel', false, [1, 0]], ['Win32', true, [1, 0]]]) {
    await t.test(`${platform}, Shift ${shiftKey}`, (t) => {
      withGlobals(t, { navigator: { platform } });
      const { target, input } = sampler(t);
      fire(target, 'wheel', { deltaX: 100, shiftKey });
      input.tick();
      assert.deepEqual([input.mouse.wheelX, input.mouse.wheelY], expected);
    });
  }
});

test('with no frames, the surface is measured once a tick', (t) => {
  const { target, input } = sampler(t);
  const measure = t.mock.method(target, 'getBoundingClientRect');
  for (let move = 0; move < 1000; move++) fire(target, 'pointermove', at(100, 0));
  target.rect.width = 400;
  input.tick();
  fire(target, 'pointermove', at(100, 0));
  input.tick();
  assert.deepEqual([measure.mock.callCount(), input.mouse.x], [2, 200]);
});

test("the press that Safari reports only as a mousedown, after a drag, counts once", (t) => {
  const { target, play } = sampler(t);
  const mouseDown = () => fire(target, 'mousedown', { button: 0, buttons: 1 });
  fire(window, 'dragend');
  mouseDown();
  assert.equal(play(['up', 0, 0]), 'press left, release left');
  fire(window, 'dragend');
  fire(window, 'pointerdown');
  mouseDown();
  assert.equal(play(), '');
});

test('a fake element that has only a nodeType hears its own moves', () => {
  const { target, pointer } = provider({}, Object.assign(canvas(), { nodeType: 1 }));
  fire(target, 'pointermove', at(30, 40));
  assert.deepEqual([pointer.state.clientX, pointer.state.clientY], [30, 40]);
});
