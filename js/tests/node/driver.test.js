import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createBot, createDriver, createInput, createPlayers, createSampler } from 'keytick';
import * as lite from 'keytick/lite';

const sampler = (binding, more) => createSampler({ actions: { it: binding }, ...more }, { providers: [] });

test('control() presses every kind of button that a map can bind', () => {
  const names = [
    'Space', 'Shift', 'Ctrl+S', 'LMB', 'Pad.South', 'Pad.LeftTrigger', 'Pad.RawButton3', 'Custom.lever', 'Any', 'Mouse.Any', 'Pad.Any',
    'Mouse.WheelUp', 'Mouse.WheelDown', 'Mouse.WheelLeft', 'Mouse.WheelRight', 'Ctrl+Mouse.WheelUp', 'Mouse.LockLost',
    'Pad.LeftStickUp', 'Pad.RightStickLeft', 'Pad.RawAxis5Negative', 'Char.g', 'Char.G', 'Char.>', 'Char.é', 'Touch.Jump', 'Touch.LeftStickUp',
  ];
  for (const name of names) {
    const input = sampler(name, name === 'Touch.Jump' && { touch: { Jump: { at: [0.8, 0.8] } } });
    const control = input.control(name);
    for (const start of [0, 100]) {
      control.press(start + 1);
      control.release(start + 2);
      input.tick(start + 50);
      assert.deepEqual([input.button('it').presses, input.button('it').completed, input.down('it')], [1, true, false], name);
    }
  }
});

test('control() moves every kind of axis, and the action reads what it was given', () => {
  for (const name of ['Pad.LeftStickX', 'Pad.RightStickY', 'Pad.RawAxis4', 'Mouse.Wheel', 'Mouse.WheelX', 'Shift+Mouse.Wheel', 'Mouse.DeltaY', 'Mouse.LookX', 'Touch.Pinch', 'Touch.DragY', 'Touch.LeftStickY']) {
    const input = sampler(name);
    input.control(name).set(0, 1);
    input.control(name).set(-1, 2);
    input.tick(10);
    assert.equal(input.axis('it').value, -1, name);
  }
  for (const name of ['WASD', 'Pad.Dpad', 'Pad.LeftStick', 'Mouse.Delta', 'Mouse.Look', 'Mouse.WheelXY', 'Touch.LeftStick', 'Touch.Drag', 'Pad.Gyro', 'Pad.Touchpad']) {
    for (const [x, y] of [[0, 1], [-1, 0]]) {
      const input = sampler(name);
      input.control(name).move(x, y, 1);
      input.tick(10);
      assert.deepEqual(input.axis2('it').value.map((value) => value + 0), [x, y], name);
    }
  }
});

test('what does not suit a control is refused, with what does', () => {
  const input = sampler('Space');
  assert.throws(() => input.control('Pad.LeftStick').press(), /Pad.LeftStick has two dimensions/);
  assert.throws(() => input.control('Mouse.Wheel').press(), /is an axis/);
  assert.throws(() => input.control('Space').move(1, 0), /is a button/);
  assert.throws(() => input.control('Pad.LeftStickX').set(NaN), /finite/);
  assert.throws(() => createDriver({}).press('Spcae'), /Space/);
  assert.throws(() => createDriver({}).wait(-1), /seconds/);
  assert.throws(() => createDriver({}).onPad(16), /0 to 15/);
});

const MAP = {
  actions: {
    holster: { bind: 'R', hold: 0.4 }, quit: 'Char.q', jump: ['Space', 'Pad.South', 'Touch.Jump'], pause: 'Mouse.LockLost',
    gas: { axis: 'Pad.RT' }, move: 'Pad.LeftStick', look: 'Mouse.Look', zoom: 'Mouse.Wheel',
  },
  touch: { Jump: { at: [0.75, 0.75], radius: 0.1 } },
  contexts: { menu: { exclusive: true, actions: { confirm: 'Space' } } },
};

test('a driver keeps its own time, and works keys, characters and contexts', () => {
  const driver = createDriver(MAP);
  assert.equal(driver.press('R').tick().pressed('holster'), false);
  assert.equal(driver.wait(0.4).tick().pressed('holster'), true);
  assert.equal(Math.round(driver.now), 433);
  assert.ok(driver.cancel('R').tick().button('holster').cancelled);
  assert.ok(driver.typeChar('A', 'q').tick().pressed('quit'));
  assert.ok(driver.press('Space').tick().blur().tick().released('jump'));
  driver.focus().release('Space').context('menu').tap('Space').tick();
  assert.deepEqual([driver.pressed('confirm'), driver.pressed('jump')], [true, false]);
});

test('a driver works pads, the mouse and fingers', () => {
  const driver = createDriver(MAP);
  driver.onPad(2).stick('Pad.LeftStick', [0, 1]).set('Pad.RT', 1).press('Pad.South').tick();
  assert.deepEqual([driver.axis2('move').y, driver.axis('gas').value, driver.down('jump'), driver.input.pads()[0].index], [1, 1, true, 2]);
  assert.deepEqual([driver.unplug().tick().down('jump'), driver.axis2('move').y], [false, 0]);

  driver.pointAt(30, 40).lock().moveMouse(3, 4).scroll(2).tick();
  assert.deepEqual([driver.input.mouse.cssY, { ...driver.axis2('look') }, driver.axis('zoom').value], [40, { x: 3, y: -4 }, -2]);
  assert.ok(driver.lock(false).tick().pressed('pause'));

  assert.ok(driver.resize(400, 400).touch(7, 'start', 300, 300).tick().down('jump'));
  assert.ok(driver.touch(7, 'end', 300, 300).tick().button('jump').completed);
});

test("a driver plays the game's own sampler", () => {
  const input = createSampler(MAP);
  createDriver(input).tap('Space').tick();
  assert.ok(input.pressed('jump'));
});

test("a driver goes on from its sampler's last tick", () => {
  for (const now of [200, 5000]) {
    const input = sampler({ bind: 'R', hold: 0.1 });
    input.tick(now);
    const driver = createDriver(input);
    assert.deepEqual([driver.now, driver.press('R').wait(0.15).tick().pressed('it')], [now, true]);
  }
});

test('an input that cannot be driven or copied is refused as such', () => {
  const map = { actions: { jump: 'Space' } };
  const [players, foreign] = [createPlayers(map, { providers: [] }), lite.createSampler(map, { providers: [] })];
  for (const input of [players, foreign, createInput(map, [])]) assert.throws(() => createDriver(input), /createDriver: expected a map, or a sampler/);
  for (const input of [players, foreign]) assert.throws(() => createBot(input), /createBot: expected a map, or a sampler/);
});
