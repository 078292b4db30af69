import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { JSDOM } from 'jsdom';
import { createSampler } from 'keytick';
import { eventually } from '../support/wait.js';
import { canvas, custom, down, edges, fire, up, withGlobals } from '../support/fakes.js';

function play(map, options) {
  const target = canvas(800, 600, { left: 10, top: 20, width: 400, height: 300 });
  return { target, input: createSampler(map, { target, ...options }) };
}

test('reads change only in tick, and a tap inside one is counted', () => {
  const { target, input } = play({ actions: { jump: 'Space' } });
  const jump = input.button('jump');
  for (const send of [down, up, down, up]) send(target, 'Space');
  assert.equal(jump.pressed, false);
  input.tick();
  assert.deepEqual([jump.down, jump.presses, jump.releases, jump.completed, input.pressed('jump')], [false, 2, 2, true, true]);
  input.tick();
  assert.deepEqual([jump.pressed, input.released('jump')], [false, false]);
});

test('axes read keys, the wheel and motion, with y up', () => {
  const { target, input } = play({ actions: { move: 'WASD', zoom: 'Mouse.Wheel', aim: { bind: 'Mouse.Delta', scale: 0.5 } } });
  down(target, 'KeyW');
  fire(target, 'wheel', { deltaY: -200 });
  fire(target, 'pointermove', { movementX: 4, movementY: 2 });
  input.tick();
  assert.deepEqual([[...input.axis2('move')], input.axis('zoom').value, input.axis2('aim').value], [[0, 1], 2, [2, -1]]);
});

test('with no map it samples the keyboard and the mouse, and prevents nothing', () => {
  const { target, input } = play();
  const prevented = [down(target, 'Space'), down(target, 'ShiftRight'), fire(target, 'wheel', { deltaY: 100 })];
  fire(target, 'pointerdown', { button: 2, clientX: 310, clientY: 170 });
  input.tick();
  const { keyboard, mouse } = input;
  assert.deepEqual([prevented, keyboard.held().sort(), keyboard.down('Shift'), keyboard.pressed('W')], [[false, false, false], ['ShiftRight', 'Space'], true, false]);
  assert.deepEqual([mouse.x, mouse.y, mouse.cssX, mouse.clientX, mouse.right, mouse.left, mouse.wheelY], [600, 300, 300, 310, true, false, 1]);
  assert.deepEqual(mouse.world({ x: 1000, y: 500, zoom: 2 }), { x: 1050, y: 500 });
  assert.ok(Math.abs(mouse.world({ x: 0, y: 0, angle: Math.PI / 2 }).y - 100) < 1e-3);
  assert.equal(fire(target, 'contextmenu'), false);
});

test('each press shows in one fixed step and in one frame', () => {
  const input = createSampler({ actions: { jump: 'Space' } });
  const clock = input.fixedStep(50);
  input.control('Space').press(3);
  const seen = [7, 14, 25, 70].map((now) => {
    const steps = [];
    while (clock.step(now)) steps.push(input.pressed('jump'));
    return [steps, input.pressed('jump')];
  });
  assert.deepEqual(seen, [[[], true], [[], false], [[true], false], [[false, false], false]]);
  assert.deepEqual([clock.overstep, clock.seconds], [0.5, 0.02]);
});

test('loop runs steps and draws on animation frames until it is disposed of', (t) => {
  const frames = [];
  withGlobals(t, { requestAnimationFrame: (frame) => frames.push(frame) });
  const [input, log] = [createSampler(), []];
  input.loop({ hz: 100, update: (seconds) => log.push(seconds), draw: () => log.push('draw') });
  frames.pop()(25);
  input.dispose();
  frames.pop()(50);
  assert.deepEqual([log, frames], [[0.01, 0.01, 'draw'], []]);
});

test('the key that closes a menu does not also jump, and explain says why', () => {
  const { target, input } = play({ actions: { jump: 'Space' }, contexts: { menu: { active: true, actions: { close: 'Space' } } } });
  down(target, 'Space');
  assert.deepEqual([edges(input), input.contexts], [['press close'], ['menu']]);
  assert.match(input.explain('jump'), /menu/);
  input.setContext('menu', false);
  assert.deepEqual([edges(input), input.down('jump')], [['cancel close'], false]);
});

test('holds, buffers and hit-stop run on event times', () => {
  const input = createSampler({ actions: { stow: { bind: 'R', hold: 0.4 }, jump: { bind: 'Space', buffer: 0.15 } } });
  const [stow, jump] = [input.button('stow'), input.button('jump')];
  input.control('R').press(0);
  input.control('Space').press(75);
  input.tick(100);
  assert.deepEqual([stow.progress, jump.pressedAt, jump.share], [0.25, 75, 0.25]);
  input.frozen = true;
  input.tick(1000);
  assert.deepEqual([stow.down, jump.buffered, jump.consume(), input.consume('jump')], [false, true, true, false]);
  input.frozen = false;
  input.tick(1800);
  assert.deepEqual([stow.pressed, stow.heldFor], [true, 0.5]);
});

test('a motion is mirrored by facing', () => {
  const input = createSampler({ actions: { move: 'WASD', punch: 'J', fireball: { motion: '236', over: 'move', button: 'punch' } } });
  input.facing = 'left';
  input.control('S').press(10);
  input.control('A').press(30);
  input.control('S').release(50);
  input.control('J').press(70);
  input.tick(100);
  assert.ok(input.pressed('fireball'));
});

test('handles outlive a swap of maps and the growth of memory', () => {
  const { target, input } = play({ actions: { gone: 'G', jump: 'Space' } });
  const [gone, jump] = [input.button('gone'), input.button('jump')];
  down(target, 'KeyG');
  input.tick();
  const many = Object.fromEntries(Array.from({ length: 4000 }, (_, at) => [`action${at}`, 'F1']));
  input.setMap({ actions: { ...many, jump: 'J' } });
  down(target, 'KeyJ');
  input.tick();
  assert.deepEqual([jump.pressed, gone.cancelled, gone.down, input.down('action3999')], [true, true, false, false]);
});

test('handles read on when another input makes memory grow', () => {
  const { target, input } = play({ actions: { jump: 'Space', move: 'WASD' } });
  const [jump, move] = [input.button('jump'), input.axis2('move')];
  down(target, 'Space');
  down(target, 'KeyD');
  input.tick();
  const actions = Object.fromEntries(Array.from({ length: 4000 }, (_, at) => [`action${at}`, 'F1']));
  const others = Array.from({ length: 8 }, () => createSampler({ actions }, { providers: [] }));
  assert.deepEqual([jump.pressed, move.x, input.keyboard.down('D')], [true, 1, true]);
  for (const other of others) other.dispose();
});

test('a custom provider drives custom controls, keys and levels', () => {
  const provider = custom();
  const input = createSampler({ actions: { a: 'Custom.a', jump: 'Space', gas: { axis: 'Custom.pedal' } } }, { providers: [provider] });
  provider.emit('down', 'a');
  provider.emit('down', 'Space');
  provider.emit('value', 'pedal', 1);
  provider.emit('nonsense');
  assert.deepEqual([edges(input), input.axis('gas').value], [['press a', 'press jump'], 1]);
  input.unsubscribe();
  assert.deepEqual([edges(input).sort(), provider.disposed], [['cancel a', 'cancel jump'], 0]);
});

test('it works in jsdom, fields included', () => {
  const { window } = new JSDOM('<canvas></canvas><input><p contenteditable="true"></p>');
  const [target, ...fields] = window.document.body.children;
  const input = createSampler({ actions: { jump: 'Space', fire: 'LMB' } }, { target });
  const press = (on) => on.dispatchEvent(new window.KeyboardEvent('keydown', { code: 'Space', bubbles: true }));
  fields.forEach(press);
  assert.deepEqual(edges(input), []);
  press(window.document.body);
  target.dispatchEvent(new window.MouseEvent('pointerdown', { clientX: 5, clientY: 6 }));
  assert.deepEqual([edges(input), input.mouse.x], [['press jump', 'press fire'], 5]);
  input.dispose();
});

test('no event throws, whatever it lacks or holds', () => {
  const { target, input } = play({ actions: { jump: 'Space', fire: 'LMB' } }, { lockOnClick: true });
  const types = 'keydown keyup focusin blur focus contextmenu wheel mousemove mouseup dragstart scroll gamepaddisconnected'.split(' ');
  types.push(...'down move up cancel enter leave'.split(' ').map((name) => `pointer${name}`));
  const fields = 'code key button buttons clientX clientY movementX deltaY deltaMode pointerId timeStamp composedPath gamepad'.split(' ');
  for (const value of [undefined, null, NaN, -Infinity, 1e308, -7, '', 'Mouse0', '\ud800', {}, 10n, Symbol()]) {
    for (const type of types) {
      for (const pointerType of ['touch', value]) fire(target, type, { pointerType, ...Object.fromEntries(fields.map((name) => [name, value])) });
    }
    input.tick();
    assert.ok(Number.isFinite(input.mouse.x + input.mouse.dx + input.mouse.wheelY));
  }
  down(target, 'Space');
  assert.ok(edges(input).includes('press jump'));
});

test('a sampler that is forgotten leaves the page, and one whose handle is kept does not', async () => {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  const [forgotten, kept, provider] = [canvas(), canvas(), custom()];
  const jump = (() => {
    for (let reload = 0; reload < 3; reload++) createSampler({}, { target: forgotten, lockOnClick: true });
    createSampler({}, { providers: [provider] });
    return createSampler({ actions: { jump: 'Space' } }, { target: kept }).button('jump');
  })();
  await eventually(() => (collect(), provider.emit('down', 'x'), forgotten.listeners + provider.handlers.size === 0));
  assert.deepEqual([down(kept, 'Space'), jump.down, forgotten.style.touchAction], [true, false, '']);
});

test('a wrong map, option or name says where, and gives the nearest match', () => {
  const loop = { actions: {} };
  loop.actions.self = loop;
  assert.throws(() => createSampler({ actions: { jump: ['Space', 'Pad.Suoth'] } }), /actions.jump\[1\].*"Pad.South"/);
  assert.throws(() => createSampler({ actions: { jump: { bind: 'Space', bufer: 1 } } }), /actions.jump.*"buffer"/);
  assert.throws(() => createSampler({ actions: { jump: () => {} } }), /actions.jump: expected/);
  assert.throws(() => createSampler(loop), /contains itself/);
  assert.throws(() => createSampler({}, { traget: canvas() }), /createSampler: .*did you mean "target"/);
  assert.throws(() => createSampler({}, { lockOnClick: true }), /lockOnClick: needs a target/);
  const input = createSampler({ actions: { move: 'WASD' }, contexts: { menu: {} } });
  assert.throws(() => input.button('move'), /is an axis2/);
  assert.throws(() => input.axis2('mvoe'), /did you mean "move"/);
  assert.throws(() => input.setContext('meun'), /did you mean "menu"/);
  assert.throws(() => input.keyboard.down('Spce'), /did you mean "Space"/);
  assert.throws(() => input.fixedStep(0), /rate/);
});

test('a menu is judged after every listener of the page, even one that hides it', async () => {
  const { window } = new JSDOM('<canvas></canvas><p></p>');
  const [target, text] = window.document.body.children;
  const input = createSampler({ actions: { run: 'Shift' } }, { target });
  const menu = () => text.dispatchEvent(new window.MouseEvent('contextmenu', { bubbles: true, cancelable: true }));
  window.dispatchEvent(new window.KeyboardEvent('keydown', { code: 'ShiftLeft' }));
  window.addEventListener('contextmenu', (event) => event.preventDefault());
  menu();
  assert.deepEqual(edges(input), ['press run']);
  text.addEventListener('contextmenu', (event) => event.stopPropagation());
  menu();
  await eventually(() => edges(input).includes('cancel run'));
  input.dispose();
});

test('reads by name are right in any order, and after a wrong name', () => {
  const input = createSampler({ actions: { a: 'A', b: 'B', c: 'C', ['__proto__']: 'D' } });
  for (const name of [...'abcabcacbbaac', '__proto__', 'a']) {
    assert.equal(input.button(name).name, name);
    if (name === 'c') assert.throws(() => input.button(''), /unknown action/);
  }
});

test('a map that was not awaited, or that holds a Map, is an error and changes nothing', async () => {
  const map = { actions: { jump: 'Space' } };
  const { target, input } = play(await import('data:text/javascript,export const actions = { jump: "Space" }'));
  assert.throws(() => createSampler(Promise.resolve(map)), /the map: .*Promise.*await/);
  assert.throws(() => input.setMap(Promise.resolve(map)), /the map: .*Promise.*await/);
  assert.throws(() => input.setMap({ actions: new Map([['jump', 'J']]) }), /actions: expected a plain object/);
  down(target, 'Space');
  assert.deepEqual(edges(input), ['press jump']);
});

test('frozen takes only true or false', () => {
  assert.throws(() => (play({}).input.frozen = 0.1), /frozen: expected true or false/);
});
