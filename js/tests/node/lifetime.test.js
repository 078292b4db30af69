import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as settled } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { GamepadProvider, KeyboardProvider, MouseLookProvider, PointerProvider, createEventInput, createInput, createPlayers, createSampler } from 'keytick';
import { Target, custom, down, withGlobals } from '../support/fakes.js';
import { eventually } from '../support/wait.js';

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc');
const JUMP = { jump: ['Space'] };
const MAKERS = [(providers) => createInput(JUMP, providers), (providers) => createEventInput(JUMP, providers), (providers) => createSampler({ actions: JUMP }, { providers })];

test('dispose and unsubscribe work when they are handed on bare', () => {
  for (const make of MAKERS) {
    const provider = custom();
    const { unsubscribe, dispose } = make([provider]);
    unsubscribe();
    assert.deepEqual([provider.handlers.size, provider.disposed], [0, 0]);
    dispose();
    assert.equal(provider.disposed, 1);
  }
});

test('a provider whose dispose throws, or is missing, keeps no other from being disposed of', (t) => {
  const reported = [];
  withGlobals(t, { reportError: (error) => reported.push(error.message) });
  const last = custom();
  createInput(JUMP, [{ ...custom(), dispose: () => assert.fail('stuck') }, { subscribe: () => () => {} }, last]).dispose();
  assert.deepEqual([last.disposed, reported], [1, ['stuck']]);
});

test('a provider whose subscribe throws leaves no other connected', () => {
  for (const make of MAKERS) {
    const [first, target] = [custom(), new Target()];
    const broken = { ...custom(), subscribe: () => assert.fail('not ready') };
    assert.throws(() => make([first, new KeyboardProvider({ target }), broken]), /not ready/);
    assert.deepEqual([first.handlers.size, down(target, 'Space')], [0, false]);
  }
});

test('a forgotten input leaves a silent provider, and a pushed one stays only while it has a handler', async () => {
  const [silent, left, kept, heard] = [custom(), new Target(), new Target(), []];
  (() => {
    for (const make of MAKERS) make([silent, new KeyboardProvider({ target: left })]);
    createEventInput(JUMP, [new KeyboardProvider({ target: left })]).subscribe(() => {})();
    createEventInput(JUMP, [new KeyboardProvider({ target: kept })]).subscribe(({ action }) => heard.push(action));
  })();
  await eventually(() => (collect(), silent.handlers.size + left.listeners === 0));
  down(kept, 'Space');
  assert.deepEqual(heard, ['jump']);
});

test('dispose frees at once, so memory stays flat with no turn of the event loop', () => {
  const rounds = (count) => {
    for (let round = 0; round < count; round++) {
      const input = createSampler({ actions: JUMP }, { target: new Target() });
      input.control('Space').press();
      input.tick();
      input.dispose();
      createInput(JUMP, [new KeyboardProvider({ target: new Target() }), custom()]).dispose();
    }
    collect();
    return process.memoryUsage();
  };
  const [warm, later] = [rounds(200), rounds(500)];
  assert.ok(later.external - warm.external < 1 << 20);
  // What a WeakRef points to stays until the loop turns: a few small objects for each input.
  assert.ok(later.heapUsed - warm.heapUsed < 3 << 20, `${later.heapUsed - warm.heapUsed} bytes`);
});

test('use after dispose gives one warning, and an error once the input is freed', (t) => {
  const warn = t.mock.method(console, 'warn', () => {});
  const uses = [(input) => input.isDown('jump'), (input) => input.subscribe(() => {}), (input) => input.tick()];
  const inputs = MAKERS.map((make, at) => {
    const input = make([custom()]);
    uses[at](input);
    input.dispose();
    input.dispose();
    assert.equal(warn.mock.callCount(), at);
    uses[at](input);
    uses[at](input);
    assert.equal(warn.mock.callCount(), at + 1);
    assert.match(warn.mock.calls[at].arguments[0].message, /used after dispose\(\)/);
    return input;
  });
  const [sampler, jump] = [inputs[2], inputs[2].button('jump')];
  for (let round = 0; round < 30; round++) createSampler().dispose();
  const other = createSampler({ actions: JUMP });
  other.control('Space').press();
  other.tick();
  assert.throws(() => sampler.tick(), /used after dispose\(\)/);
  assert.deepEqual([jump.down, sampler.keyboard.down('Space')], [false, false]);
});

test("a couch's and a provider's dispose work when they are handed on bare", () => {
  const target = new Target();
  const owners = [createPlayers({ actions: JUMP }, { target }), new KeyboardProvider({ target }), new PointerProvider({ target }), new GamepadProvider({ windowTarget: target }), new MouseLookProvider({ target })];
  for (const { dispose } of owners) dispose();
  assert.equal(target.listeners, 0);
});

test('a provider that was disposed of warns whoever would listen to it', (t) => {
  const warn = t.mock.method(console, 'warn', () => {});
  const [keyboard, look] = [new KeyboardProvider({ target: new Target() }), new MouseLookProvider({ target: new Target() })];
  createSampler({}, { providers: [keyboard] }).unsubscribe();
  createSampler({}, { providers: [keyboard] }).dispose();
  look.dispose();
  assert.equal(warn.mock.callCount(), 0);
  for (const make of MAKERS) make([keyboard]);
  for (const provider of [keyboard, look]) provider.subscribe(() => {});
  assert.deepEqual(warn.mock.calls.map((call) => /provider is used after dispose\(\)/.test(call.arguments[0].message)), Array(5).fill(true));
});

test('a seat keeps its couch alive, and a couch with no seat kept leaves the page', async () => {
  const [kept, left] = [new Target(), new Target()];
  const seat = (() => {
    createPlayers({ actions: JUMP }, { target: left });
    const players = createPlayers({ actions: JUMP }, { target: kept });
    players.assign(0, 'keyboard');
    return players.seats[0];
  })();
  await eventually(() => (collect(), left.listeners === 0));
  collect();
  await settled();
  down(kept, 'Space');
  seat.tick();
  assert.equal(seat.pressed('jump'), true);
});
