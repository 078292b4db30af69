import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Key, KeyboardProvider, Pointer, PointerProvider, createEventInput, createInput } from 'keytick';
import { eventually } from '../support/wait.js';
import { Target, canvas, custom, down, fire, record, up, withGlobals } from '../support/fakes.js';

const JUMP = { jump: [Key.Space, Key.ArrowUp] };
const state = (input, action = 'jump') => [input.isDown(action), input.justPressed(action), input.justReleased(action)];

function keyboard(options) {
  const target = new Target();
  return { target, keys: new KeyboardProvider({ target, ...options }) };
}

test('an action presses with its first key and releases with its last', () => {
  const { target, keys } = keyboard();
  const input = createInput(JUMP, [keys]);
  down(target, 'Space');
  assert.deepEqual(state(input), [true, true, false]);
  input.clearEdges();
  down(target, 'ArrowUp');
  down(target, 'ArrowUp', { repeat: true });
  up(target, 'Space');
  assert.deepEqual(state(input), [true, false, false]);
  up(target, 'ArrowUp');
  assert.deepEqual(state(input), [false, false, true]);
});

test('a tap shows both edges until they are cleared', () => {
  const { target, keys } = keyboard();
  const input = createInput(JUMP, [keys]);
  down(target, 'Space');
  up(target, 'Space');
  assert.deepEqual(state(input), [false, true, true]);
  input.clearEdges();
  assert.deepEqual(state(input), [false, false, false]);
});

test('the keyboard is heard on the window by default, and is silent with none', (t) => {
  assert.equal(createInput(JUMP, [new KeyboardProvider()]).isDown('jump'), false);
  withGlobals(t, { window: new Target() });
  const input = createInput(JUMP, [new KeyboardProvider()]);
  down(window, 'Space');
  assert.ok(input.isDown('jump'));
});

test('unsubscribe leaves a shared provider to the others, and dispose ends it', () => {
  const { target, keys } = keyboard();
  const [first, second] = [createInput(JUMP, [keys]), createInput(JUMP, [keys])];
  const pushed = record(createEventInput(JUMP, [keys]));
  down(target, 'Space');
  first.unsubscribe();
  assert.deepEqual([first.isDown('jump'), second.isDown('jump'), pushed()], [false, true, ['down jump']]);
  second.dispose();
  second.dispose();
  assert.deepEqual([pushed(), target.listeners], [['up jump'], 0]);
});

test('one key may drive two actions, and an action may have no key', () => {
  const { target, keys } = keyboard();
  const input = createInput({ a: ['KeyW'], actions: ['KeyW'], none: [] }, [keys]);
  down(target, 'KeyW');
  assert.deepEqual(['a', 'actions', 'none'].map(input.isDown), [true, true, false]);
});

test("a custom provider's codes match exactly, whatever they look like", () => {
  const codes = ['a', 'A', 'touch:fire', 'Ctrl+', 'two words', '火', 'WASD', 'Space', 'LMB', 'Gamepad.A', ''];
  const provider = custom();
  const input = createEventInput(Object.fromEntries(codes.map((code, at) => [`n${at}`, [code]])), [provider]);
  const heard = record(input);
  codes.forEach((code, at) => {
    for (const kind of ['down', 'down', 'up', 'up']) provider.emit(kind, code);
    assert.deepEqual(heard(), [`down n${at}`, `up n${at}`], code);
  });
  input.dispose();
  assert.deepEqual([provider.handlers.size, provider.disposed], [0, 1]);
});

test('two providers hold one code each for itself', () => {
  const [one, other] = [custom(), custom()];
  const input = createInput({ go: ['go'] }, [one, other]);
  one.emit('down', 'go');
  other.emit('down', 'go');
  one.emit('up', 'go');
  assert.ok(input.isDown('go'));
});

test('pointer buttons go by their codes and by their names in maps', () => {
  const target = canvas();
  const input = createInput({ fire: [Pointer.LeftButton], aim: ['RMB'] }, [new PointerProvider({ target })]);
  fire(target, 'pointerdown', { button: 0 });
  fire(target, 'pointerdown', { button: 2 });
  fire(target, 'pointerup', { button: 0 });
  assert.deepEqual([state(input, 'fire'), state(input, 'aim')], [[false, true, true], [true, true, false]]);
});

test('pushed edges are plain, synchronous and one for each press', () => {
  const { target, keys } = keyboard();
  const input = createEventInput(JUMP, [keys]);
  const heard = [];
  const off = input.subscribe((event) => heard.push(event));
  down(target, 'Space');
  down(target, 'Space', { repeat: true });
  down(target, 'ArrowUp');
  fire(target, 'blur');
  off();
  down(target, 'Space');
  assert.deepEqual(heard, [{ action: 'jump', kind: 'down' }, { action: 'jump', kind: 'up' }]);
  assert.equal(heard[1].cancelled, true);
  assert.equal(input.isDown, undefined);
});

test('a handler may throw, read, subscribe, send or dispose without harm to the others', (t) => {
  const errors = [];
  withGlobals(t, { reportError: (error) => errors.push(error.message) });
  const { target, keys } = keyboard();
  const map = { ...JUMP, duck: ['KeyS'] };
  const [doomed, input, polled] = [createEventInput(map, [keys]), createEventInput(map, [keys]), createInput(map, [keys])];
  let late;
  doomed.subscribe(() => doomed.unsubscribe());
  const last = record(doomed);
  const off = input.subscribe(() => {
    off();
    late = record(input);
    down(target, 'KeyS');
    throw new Error(`jump is ${polled.isDown('jump')}`);
  });
  const heard = record(input);
  down(target, 'Space');
  assert.deepEqual([heard(), late(), last(), errors], [['down jump', 'down duck'], ['down duck'], ['down jump'], ['jump is true']]);
  input.subscribe(() => input.dispose());
  up(target, 'Space');
  assert.deepEqual([heard(), polled.isDown('duck'), target.listeners], [['up jump'], false, 0]);
});

test('by character, a release is paired with what its own down emitted', () => {
  const { target, keys } = keyboard({ emit: 'key' });
  const [raw, heard] = [record(keys), record(createEventInput({ descend: ['>'], wait: ['.'], get: ['g'], drop: ['G'] }, [keys]))];
  down(target, 'Period', { key: '>' });
  up(target, 'Period', { key: '.' });
  down(target, 'KeyU', { key: 'g' });
  down(target, 'KeyG', { key: 'i' });
  up(target, 'KeyX', { key: 'q' });
  assert.deepEqual(raw(), ['down >', 'up >', 'down g', 'down i', 'up q']);
  assert.deepEqual(heard(), ['down descend', 'up descend', 'down get']);
  fire(target, 'blur');
  assert.deepEqual(heard(), ['up get']);
});

test('by character, two keys with one meaning are one input, and a code is not needed', () => {
  const { target, keys } = keyboard({ emit: 'key' });
  const heard = record(createEventInput({ run: ['Shift'], north: ['ArrowUp'] }, [keys]));
  down(target, 'ShiftLeft', { key: 'Shift' });
  down(target, 'ShiftRight', { key: 'Shift' });
  up(target, 'ShiftLeft', { key: 'Shift' });
  assert.deepEqual(heard(), ['down run']);
  up(target, 'ShiftRight', { key: 'Shift' });
  assert.equal(down(target, 'Numpad8', { key: 'ArrowUp' }), true);
  assert.equal(down(target, 'Numpad8', { key: 'ArrowUp', repeat: true }), true);
  up(target, 'Numpad8', { key: 'ArrowUp' });
  fire(target, 'keydown', { key: 'ArrowUp' });
  fire(target, 'keyup', { key: 'ArrowUp' });
  assert.deepEqual(heard(), ['up run', 'down north', 'up north', 'down north', 'up north']);
});

test('preventDefaultCodes lists what is emitted, or nothing, or all', () => {
  const prevented = (options, ...events) => {
    const { target, keys } = keyboard(options);
    createInput({ walk: ['KeyW'] }, [keys]);
    return events.map(([code, key]) => down(target, code, { key }));
  };
  assert.deepEqual(prevented({}, ['KeyW'], ['Tab']), [true, false]);
  assert.deepEqual(prevented({ preventDefaultCodes: ['Tab'] }, ['KeyW'], ['Tab']), [false, true]);
  assert.deepEqual(prevented({ preventDefaultCodes: [] }, ['KeyW']), [false]);
  assert.deepEqual(prevented({ preventDefaultCodes: 'all' }, ['F5']), [true]);
  assert.deepEqual(prevented({ emit: 'key', preventDefaultCodes: ['>'] }, ['Period', '>'], ['Comma', ',']), [true, false]);
});

test("a handler on the provider itself takes every key but the browser's shortcuts", () => {
  for (const emit of ['code', 'key']) {
    const { target, keys } = keyboard({ emit });
    assert.equal(down(target, 'KeyA', { key: 'a' }), false);
    const off = keys.subscribe(() => {});
    const events = [['KeyQ', { key: 'q' }], ['F5', { key: 'F5' }], ['KeyR', { key: 'r', ctrlKey: true }], ['KeyL', { key: 'l', metaKey: true }]];
    assert.deepEqual(events.map((event) => down(target, ...event)), [true, false, false, false]);
    off();
    assert.equal(down(target, 'KeyZ', { key: 'z' }), false);
  }
});

test('a full map brings contexts and axes to live input', () => {
  const { target, keys } = keyboard();
  const input = createInput({ actions: { jump: 'Space', move: 'WASD' }, contexts: { menu: { actions: { ok: 'Space' } } } }, [keys]);
  input.setContext('menu');
  down(target, 'Space');
  down(target, 'KeyA');
  assert.deepEqual([input.isDown('ok'), input.isDown('jump'), input.axis2('move').value], [true, false, [-1, 0]]);
});

test('holds and repeats fire in pushed mode with no tick', async () => {
  const { target, keys } = keyboard();
  const actions = { next: { bind: 'N', repeat: { delay: 0.02, every: 0.01 } }, stow: { bind: 'R', hold: 0.02 } };
  const input = createEventInput({ actions }, [keys]);
  const heard = [];
  input.subscribe((event) => heard.push(`${event.action}${event.repeat ? ' again' : ''}`));
  down(target, 'KeyN');
  down(target, 'KeyR');
  await eventually(() => heard.includes('stow') && heard.filter((name) => name === 'next again').length >= 3);
  assert.equal(heard[0], 'next');
  input.dispose();
});

test('a wrong map or option names its place and the nearest match', () => {
  const keys = new KeyboardProvider();
  assert.throws(() => createInput({ jump: ['Spcae'] }, [keys]), /jump\[0\].*did you mean "Space"/);
  assert.throws(() => createInput({ jump: [null] }, [keys]), /jump\[0\]: expected/);
  assert.throws(() => createInput({ move: ['WASD'] }, [keys]), /move\[0\].*only buttons/);
  assert.throws(() => createInput(JUMP), /createInput: providers: expected an array/);
  assert.throws(() => createInput(JUMP, [keys]).isDown('jmup'), /did you mean "jump"/);
  assert.throws(() => new KeyboardProvider({ emit: 'keys' }), /emit: .*did you mean "key"/);
  assert.throws(() => new KeyboardProvider({ preventDefault: [] }), /did you mean "preventDefaultCodes"/);
  assert.throws(() => new PointerProvider({ target: null }), /target: expected an EventTarget/);
  assert.doesNotThrow(() => createInput({ fire: ['TouchPad.Fire'] }, [keys]));
});

test('a held rate sets no timers, and its reads add up to the time that it was held', async (t) => {
  const { target, keys } = keyboard();
  const input = createInput({ actions: { turn: { positive: 'D', per_second: 1000 } } }, [keys]);
  const timers = t.mock.method(globalThis, 'setTimeout');
  const before = performance.now();
  down(target, 'KeyD');
  let turned = 0;
  while (turned < 20) {
    await new Promise(setImmediate);
    input.clearEdges();
    turned += input.axis('turn').value;
  }
  assert.ok(turned <= performance.now() - before + 0.1, `${turned}`);
  assert.equal(timers.mock.callCount(), 0);
});

const labels = (input) => input.bindings.slots().map(({ label, device }) => `${label} on ${device}`);

function type(target, code, key) {
  down(target, code, { key });
  up(target, code, { key });
}

test("a flat map's codes show as the game wrote them, in one slot each", () => {
  const provider = custom();
  const input = createInput({ jump: ['Space', 'LMB', 'Gamepad.A'], fire: ['touch:Fire'] }, [provider]);
  provider.emit('down', 'Space');
  assert.deepEqual(labels(input), ['Space on keyboard', 'Left Click on mouse', 'A on pad', 'touch:Fire on custom']);
  assert.deepEqual([input.prompt('jump'), input.prompt('fire'), input.explain('fire')], ['Space', 'touch:Fire', 'touch:Fire: at rest']);

  const turns = createEventInput({ get: ['g', 'RMB'], north: ['ArrowUp'], wait: [' '] }, [keyboard({ emit: 'key' }).keys]);
  assert.deepEqual(labels(turns), ['g on keyboard', 'Right Click on mouse', 'Up Arrow on keyboard', 'Space on keyboard']);
  assert.deepEqual([turns.prompt('get'), turns.promptInfo('north').device, turns.promptInfo('get').glyphs[0].icon], ['g', 'keyboard', 'key-g']);
});

test("what a player of release 0.1.0 put in a code's second slot still works", () => {
  const provider = custom();
  const input = createInput({ jump: ['Space'] }, [provider]);
  const { misfits } = input.bindings.load('{"version":1,"rebinds":[{"action":"jump","from":"Custom.__fdpace","to":"KeyJ"}]}');
  provider.emit('down', 'KeyJ');
  assert.deepEqual([misfits, input.isDown('jump')], [[], true]);
});

test('by character, a rebind hears what a key types, and that press fires nothing', async () => {
  const { target, keys } = keyboard({ emit: 'key' });
  const map = { get: ['g'], descend: ['>'] };
  const input = createEventInput(map, [keys]);
  const [heard, { bindings }] = [record(input), input];
  const rebind = (...strokes) => {
    const result = bindings.rebind(bindings.slots('get')[0]);
    for (const [code, key] of strokes) down(target, code, { key });
    for (const [code, key] of strokes.reverse()) up(target, code, { key });
    return result;
  };
  assert.equal(bindings.label((await rebind(['KeyJ', 'h'])).control), 'h');
  assert.equal((await rebind(['Escape', 'Escape'])).control, undefined);
  const { conflicts } = await rebind(['ShiftLeft', 'Shift'], ['Period', '>']);
  assert.deepEqual([conflicts[0].action, labels(input), heard()], ['descend', ['> on keyboard', 'h on keyboard'], []]);
  type(target, 'KeyG', 'g');
  type(target, 'KeyX', 'h');
  assert.deepEqual(heard(), ['down descend', 'up descend']);

  const later = createInput(map, [keys]);
  later.bindings.load(bindings.save());
  type(target, 'Period', '>');
  assert.equal(later.justPressed('get'), true);
  heard();
  input.unsubscribe();
  later.unsubscribe();
  assert.equal(down(target, 'KeyJ', { key: 'h' }), false);
});

test('by character, set takes a character or the place of a key', () => {
  for (const control of ['h', 'Char.h', 'KeyH']) {
    const { target, keys } = keyboard({ emit: 'key' });
    const input = createInput({ get: ['g'], walk: ['KeyW'] }, [keys]);
    input.bindings.set(input.bindings.slots('get')[0], control);
    type(target, 'KeyH', 'h');
    type(target, 'KeyW', 'w');
    assert.deepEqual(['get', 'walk'].map(input.justPressed), [true, false], control);
  }
});

test("a player's debounce and press mode are timed under a flat map", async () => {
  const provider = custom();
  const input = createInput({ jump: ['Space'], fire: ['lever'] }, [provider]);
  input.bindings.setAccessibility({ debounce: 0.02 });
  for (let tap = 0; tap < 2; tap++) {
    for (const kind of ['down', 'up']) provider.emit(kind, 'Space');
    await new Promise((resolve) => setTimeout(resolve, 40));
  }
  assert.equal(input.button('jump').presses, 2);
  input.bindings.setPressMode('fire', 'repeat');
  provider.emit('down', 'lever');
  await eventually(() => input.button('fire').presses > 1);
  input.dispose();
});

test('a full map and a plugin work on an input that began with a flat map', () => {
  const plugin = { actions: { zoom: 'Z', brake: 'Custom.lever' } };
  for (const change of [(input) => input.setMap(plugin), (input) => input.addPlugin('car', plugin)]) {
    const [{ target, keys }, provider] = [keyboard({ emit: 'key' }), custom()];
    const input = createEventInput({ get: ['g'] }, [keys, provider]);
    const heard = record(input);
    change(input);
    down(target, 'KeyZ', { key: 'y' });
    provider.emit('down', 'lever');
    assert.deepEqual(heard(), ['down zoom', 'down brake']);
  }
});

test('the time-out of listening counts from its start, however long nothing was pressed', async () => {
  const { target, keys } = keyboard();
  const { bindings } = createInput(JUMP, [keys]);
  type(target, 'Space', ' ');
  await new Promise((resolve) => setTimeout(resolve, 300));
  const result = bindings.listen(bindings.slots()[0], { timeout: 0.25 });
  type(target, 'KeyJ', 'j');
  assert.equal((await result).control, 'KeyJ');
});

test('one flat map takes keys by place and by character from two keyboards, and rebinds by place', async () => {
  const { target, keys } = keyboard({ emit: 'key' });
  const input = createEventInput({ descend: ['>'], walk: ['KeyW'] }, [new KeyboardProvider({ target }), keys]);
  const heard = record(input);
  type(target, 'KeyW', 'z');
  type(target, 'Period', '>');
  assert.deepEqual(heard(), ['down walk', 'up walk', 'down descend', 'up descend']);
  const result = input.bindings.rebind(input.bindings.slots('descend')[0]);
  type(target, 'KeyW', 'z');
  await result;
  type(target, 'KeyW', 'z');
  assert.deepEqual(heard(), ['down descend', 'up descend']);
});
