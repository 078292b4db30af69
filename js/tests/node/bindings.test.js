import assert from 'node:assert/strict';
import { test } from 'node:test';
import { GamepadProvider, KeyboardProvider, createEventInput, createSampler } from 'keytick';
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
  assert.deepEqual(bindings.load(null), { error: undefined, misfits: [] });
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
  assert.deepEqual(input.promptInfo('jump'), { label: 'Cross', device: 'pad', family: 'playstation', controls: ['Pad.South'] });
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
