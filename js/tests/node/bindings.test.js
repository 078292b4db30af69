import assert from 'node:assert/strict';
import { test } from 'node:test';
import { GamepadProvider, KeyboardProvider, controlWords, createDriver, createEventInput, createSampler, setTranslations } from 'keytick';
import { Target, canvas, down, edges, fire, pad, record, up } from '../support/fakes.js';

const MAP = {
  actions: {
    jump: ['Space', 'Pad.South'],
    use: 'E',
    move: ['WASD', 'Pad.LeftStick'],
    look: { bind: 'Pad.RightStick', deadzone: 0.2 },
  },
};

function game(map = MAP, window = new Target()) {
  const pads = [];
  const providers = [new KeyboardProvider({ target: window }), new GamepadProvider({ getGamepads: () => pads, windowTarget: window })];
  const input = createSampler(map, { providers });
  return { input, bindings: input.bindings, window, pads };
}

const labels = (bindings, action) => bindings.slots(action).map(({ label }) => label);

test('the key that asks for a rebind is not heard, and the one that answers fires nothing', async () => {
  const { input, bindings, window } = game();
  down(window, 'Enter');
  const done = bindings.rebind(bindings.slots('jump')[0]);
  input.tick();
  assert.equal(bindings.listening, true);
  assert.equal(down(window, 'KeyE'), true);
  assert.deepEqual(edges(input), []);

  const { control, conflicts } = await done;
  assert.deepEqual([control, conflicts.map(({ action }) => action), bindings.listening], ['KeyE', ['use'], false]);
  assert.deepEqual([labels(bindings, 'jump'), labels(bindings, 'use')], [['E', 'A'], ['Space']]);
  up(window, 'KeyE');
  down(window, 'KeyE');
  assert.deepEqual(edges(input), ['press jump']);
});

test('Escape, a time-out, cancel and a newer listen each end the wait', async () => {
  const { input, bindings, window } = game();
  const [slot] = bindings.slots('use');
  const ends = [() => (down(window, 'Escape'), input.tick(2000)), () => input.tick(9000), () => bindings.cancel(), () => bindings.listen(slot), () => input.dispose()];
  input.tick(1000);
  for (const [at, end] of ends.entries()) {
    const heard = bindings.listen(slot);
    end();
    assert.deepEqual(await heard, { control: undefined, timedOut: at === 1, conflicts: [] });
  }
});

test('a game that ends in the tick that hears a control rebinds nothing', async () => {
  const { input, bindings, window } = game();
  const done = bindings.rebind(bindings.slots('use')[0]);
  down(window, 'KeyJ');
  input.tick();
  input.dispose();
  assert.deepEqual(await done, { control: undefined, timedOut: false, conflicts: [], changes: [] });
});

test('one listen can follow another under a fixed step', async () => {
  const { input, bindings, window } = game();
  const clock = input.fixedStep(60);
  for (const [at, slot] of bindings.slots('move').slice(0, 2).entries()) {
    const done = bindings.rebind(slot);
    down(window, ['KeyI', 'KeyK'][at]);
    while (clock.step(performance.now() + at * 50));
    await done;
  }
  assert.equal(input.prompt('move'), 'IAKD');
});

test('pushed input rebinds with no tick', async () => {
  const window = new Target();
  const input = createEventInput(MAP, [new KeyboardProvider({ target: window })]);
  const heard = record(input);
  const done = input.bindings.rebind(input.bindings.spare('use'));
  down(window, 'KeyF');
  await done;
  up(window, 'KeyF');
  down(window, 'KeyF');
  assert.deepEqual(heard(), ['down use']);
  input.dispose();
});

test('rebinds and settings survive saving, and an update that drops an action', () => {
  const { bindings } = game();
  bindings.set(bindings.slots('move')[0], 'I');
  bindings.clear(bindings.slots('use')[0]);
  bindings.tune('look', 'pad', { sensitivity: 1.5, invertY: true });
  const saved = bindings.save();

  const update = game({ actions: { dash: 'Q', move: MAP.actions.move, look: MAP.actions.look } });
  const { error, misfits } = update.bindings.load(`\ufeff${saved}\r\n`);
  assert.equal(error, undefined);
  assert.match(misfits.join(), /^rebinds\[1\]\.action: unknown action "use"/);
  assert.deepEqual(update.bindings.tuning('look', 'pad'), { deadzone: 0.2, sensitivity: 1.5, invertX: false, invertY: true });
  assert.equal(update.bindings.save(), saved);

  update.input.setMap(MAP);
  assert.deepEqual([update.input.prompt('move'), update.input.prompt('use'), update.bindings.misfits], ['IASD', '', []]);
  update.bindings.reset();
  assert.equal(update.input.prompt('use'), 'E');
});

test('damaged rebinds leave the defaults working', () => {
  const { input, bindings, window } = game();
  assert.deepEqual(bindings.load(null), { error: undefined, misfits: [], displaced: [] });
  for (const damaged of ['', 'null', '{"version":1,"rebi', '{"version":9}', 7]) assert.match(bindings.load(damaged).error, /^saved rebinds: /);
  down(window, 'Space');
  assert.deepEqual(edges(input), ['press jump']);
});

test('wrong arguments throw with their cause', () => {
  const { input, bindings } = game();
  assert.throws(() => bindings.slots('jmup'), /"jump"/);
  assert.throws(() => input.prompt('jmup'), /"jump"/);
  assert.throws(() => bindings.set(undefined, 'J'), /slot/);
  assert.throws(() => bindings.set(bindings.slots('jump')[0], 'Pad.LeftStick'), /a button is needed/);
  assert.throws(() => bindings.tune('look', 'pad', { sensitivity: 0 }), /0\.01 to 100/);
});

test("prompts follow the device in hand, in the player's layout and the pad's names", async () => {
  const getLayoutMap = async () => new Map([['KeyW', 'z'], ['KeyA', 'q']]);
  const { input, window, pads } = game(MAP, Object.assign(new Target(), { navigator: { keyboard: { getLayoutMap } } }));
  await getLayoutMap();
  pads.push(pad(0, { id: 'Wireless Controller (STANDARD GAMEPAD Vendor: 054c Product: 09cc)', axes: [0.22, 0, 0, 0] }));
  input.tick();
  assert.deepEqual([input.device, input.prompt('move'), input.prompt('jump', 'pad')], ['keyboard', 'ZQSD', 'Cross']);
  pads[0].axes[0] = 1;
  input.tick();
  assert.deepEqual(input.promptInfo('jump'), { label: 'Cross', glyphs: [{ text: 'Cross', icon: 'playstation-south', joiner: '' }], device: 'pad', family: 'playstation', controls: ['Pad.South'] });
  down(window, 'KeyE', { key: 'у' });
  input.tick();
  assert.equal(input.prompt('use'), 'У');
});

test('on-screen controls take fingers and say where to draw them', () => {
  const target = canvas(800, 400);
  const input = createSampler({ actions: { move: 'Touch.LeftStick', jump: 'Touch.Jump' }, touch: { Jump: { at: [0.75, 0.5], radius: 0.25 } } }, { target });
  const finger = (type, pointerId, clientX, clientY) => fire(target, type, { pointerType: 'touch', pointerId, clientX, clientY });
  finger('pointerdown', 1, 600, 200);
  finger('pointerdown', 2, 100, 100);
  finger('pointermove', 2, 132, 100);
  assert.deepEqual([edges(input), input.axis2('move').x, input.device], [['press jump'], 0.5, 'touch']);
  assert.deepEqual(input.touchControls(), [
    { name: 'Jump', label: 'Jump', kind: 'button', held: true, x: 600, y: 200, radius: 100, knobX: 600, knobY: 200, area: undefined },
    { name: 'LeftStick', label: 'LeftStick', kind: 'stick', held: true, x: 100, y: 100, radius: 64, knobX: 132, knobY: 100, area: { left: 0, top: 0, right: 400, bottom: 400 } },
  ]);
});

test('a change lists every slot that it changed, and a swap is offered only if it can be made', () => {
  const { bindings } = game();
  const told = (changes) => changes.map(({ slot, before }) => `${slot.action}: ${before} to ${slot.label}`);
  const [jump, padJump] = bindings.slots('jump');
  assert.deepEqual([bindings.canSwap(jump, 'E'), bindings.canSwap(padJump, 'Pad.LeftStickUp')], [true, false]);
  assert.deepEqual(told(bindings.set(jump, 'E')), ['jump: Space to E', 'use: KeyE to Space']);
  assert.deepEqual(bindings.resetConflicts('jump').map(({ action }) => action), ['use']);
  assert.deepEqual(told(bindings.reset('jump')), ['jump: KeyE to Space', 'use: Space to E']);
});

test('a context that is on conflicts, and a control that is not rebindable is not taken', async () => {
  const { input, bindings, window } = game({ actions: { jump: 'Space', pause: { bind: 'P', rebindable: false } }, contexts: { hud: { actions: { chart: 'M' } } } });
  const [jump] = bindings.slots('jump');
  assert.deepEqual(bindings.conflicts(jump, 'M'), []);
  input.setContext('hud');
  assert.equal(bindings.conflicts(jump, 'M')[0].action, 'chart');

  const done = bindings.rebind(jump);
  down(window, 'KeyP');
  input.tick();
  const { changes, conflicts } = await done;
  assert.deepEqual([changes, conflicts[0].rebindable, input.prompt('jump')], [[], false, 'Space']);
});

test('accessibility settings apply with no work by the game, and are saved', () => {
  const before = game().bindings;
  before.setPressMode('use', 'toggle');
  before.setAccessibility({ debounce: 0.5 });
  before.setAccessibility({ moreTime: 2 });
  assert.throws(() => before.setAccessibility({ moreTime: 50 }), /0\.5 to 5/);
  assert.throws(() => before.setPressMode('move', 'toggle'), /cannot be held/);

  const { input, bindings, window } = game();
  bindings.load(before.save());
  assert.deepEqual([bindings.accessibility, bindings.actions().map(({ pressMode }) => pressMode)], [{ moreTime: 2, debounce: 0.5 }, ['hold', 'toggle', undefined, undefined]]);
  down(window, 'KeyE');
  up(window, 'KeyE');
  assert.deepEqual([edges(input), input.down('use')], [['press use'], true]);
});

test('names of controls, labels and groups are translated', (t) => {
  const { input, bindings } = game({ actions: { next_weapon: 'Shift+LMB', use: { bind: 'E', label: 'Talk', group: 'World' }, constructor: 'C' } });
  t.after(() => setTranslations());
  setTranslations({ 'Left Click': 'Clic gauche', 'Next weapon': 'Arme suivante', World: 'Monde' });
  assert.deepEqual([input.prompt('next_weapon'), bindings.slots()[0].label], ['Shift+Clic gauche', 'Shift+Clic gauche']);
  assert.deepEqual(bindings.actions().map(({ label, group }) => [label, group]), [['Arme suivante', undefined], ['Talk', 'Monde'], ['Constructor', undefined]]);
  assert.ok(controlWords().includes('Left Click'));
  assert.throws(() => setTranslations({ Space: 1 }), /strings/);
});

test('a prompt can be for one direction of an axis', () => {
  const { input } = game({ actions: { move: ['WASD', 'Pad.LeftStick'], roll: [{ negative: 'Q', positive: 'E' }, 'Pad.RightStickX'] } });
  const asked = [['move', 'keyboard', 'up'], ['move', 'pad', 'left'], ['roll', 'keyboard', 'positive'], ['roll', 'pad', 'negative']];
  assert.deepEqual(asked.map((each) => input.promptInfo(...each).label), ['W', 'Left Stick Left', 'E', 'Right Stick Left']);
});

test('onChange hears of the device, a rebind, the map and the language, once each, and of nothing else', async (t) => {
  const { input, bindings, pads } = game();
  t.after(() => setTranslations());
  const { onChange } = input;
  const shown = [];
  const stop = onChange(() => shown.push(input.prompt('jump')));
  const changes = [
    () => bindings.set(bindings.slots('jump')[0], 'Enter'),
    () => setTranslations({ Enter: 'Entrée' }),
    () => pads.push(pad(0, { axes: [1, 0, 0, 0] })),
    () => input.setMap({ actions: { jump: ['Space', 'Pad.East'] } }),
    () => (stop(), bindings.reset()),
  ];
  for (const change of changes) {
    const before = input.revision;
    change();
    for (let frame = 0; frame < 3; frame++) await input.tick();
    assert.ok(input.revision > before && input.revision === input.revision);
  }
  assert.deepEqual(shown, ['Enter', 'Entrée', 'A', 'B']);
});

test('the player can rebind while a tape plays, and listening times out as ever', async () => {
  const game = createDriver({ actions: { jump: 'Space' } });
  const { input } = game;
  const { bindings } = input;
  input.record();
  for (let at = 0; at < 20; at++) game.tap('Space').tick();
  input.play(input.stopRecording());
  game.wait(60).tick();

  const rebinding = bindings.rebind(bindings.slots()[0]);
  game.tick().tap('J').tick();
  assert.deepEqual([(await rebinding).control, input.prompt('jump'), input.playing, input.pressed('jump')], ['KeyJ', 'J', true, true]);

  const listening = bindings.listen(bindings.slots()[0]);
  game.wait(6).tick();
  assert.deepEqual([bindings.listening, input.playing], [false, true]);
  assert.equal((await listening).timedOut, true);

  const pastTheEnd = bindings.listen(bindings.slots()[0]);
  while (input.playing) game.tick();
  game.tick().tap('K').tick();
  assert.equal((await pastTheEnd).control, 'KeyK');
});

test("tune keeps what is not given, and does not save the game's dead zone as the player's", () => {
  const { bindings } = game({ actions: { look: { bind: 'Pad.RightStick', deadzone: 7849 / 32767 } } });
  bindings.tune('look', 'pad', { invertY: true });
  bindings.tune('look', 'pad', { ...bindings.tuning('look', 'pad'), invertY: false });
  assert.deepEqual(JSON.parse(bindings.save()).rebinds, []);
  bindings.tune('look', 'pad', { sensitivity: 2, invertY: true, deadzone: 0.1 });
  bindings.tune('look', 'pad', { sensitivity: undefined, invertY: undefined, deadzone: undefined, invertX: true });
  assert.deepEqual(bindings.tuning('look', 'pad'), { deadzone: 0.1, sensitivity: 2, invertX: true, invertY: true });
});

test('listening after the loop has stopped gets its whole time, and leaves a tape where it is', async () => {
  const driver = createDriver({ actions: { jump: 'Space' } });
  const { input } = driver;
  input.record();
  for (let at = 0; at < 9; at++) driver.tick();
  input.play(input.stopRecording());
  driver.tick();

  const listenFor = (seconds, from) => {
    const heard = input.bindings.listen(input.bindings.slots()[0]);
    for (let at = 0; at < seconds * 10; at++) input.tickIfStopped(from + at * 100);
    return heard;
  };
  const first = listenFor(4, 60_000);
  driver.tap('J');
  input.tickIfStopped(64_000);
  assert.deepEqual([(await first).control, input.position], ['KeyJ', 1]);
  assert.equal((await listenFor(6, 64_100)).timedOut, true);
});
