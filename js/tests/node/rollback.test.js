import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as plain from 'keytick';
import { createBot, createDriver, createLayout, createSampler } from 'keytick/rollback';
import { canvas, down, up } from '../support/fakes.js';

const FIGHTER = {
  actions: {
    fire: { bind: 'J', buffer: 0.1 },
    jump: 'K',
    move: 'WASD',
    fireball: { motion: '236', over: 'move', button: 'fire' },
  },
};

function link(options) {
  const target = canvas();
  const [input, layout] = [createSampler(FIGHTER, { target }), createLayout(FIGHTER, options)];
  const [packer, peer] = [layout.packer(), layout.unpacker()];
  /** Plays one tick of keys such as "+J -J", and packs it. */
  function pack(keys) {
    for (const [sign, letter] of keys.split(' ')) (sign === '+' ? down : up)(target, `Key${letter}`);
    input.tick();
    return packer.pack(input);
  }
  return { pack, peer, layout, packer };
}

test('a layout has the hash, and a packed value the bytes, that Rust gives them', () => {
  const { packer, layout } = link();
  assert.deepEqual([...packer.pack(createDriver(FIGHTER).press('J').press('A').tick().input)], [79, 0, 131, 0, 48, 21, 16, 0, 0, 0]);
  assert.equal(layout.hash, 2_986_759_024);
  assert.notEqual(link({ hz: 30 }).layout.hash, layout.hash);
});

test('a tap arrives once, a prediction invents no press, and a player who left lets go', () => {
  const { pack, peer } = link();
  const [fire, jump, move] = [peer.button('fire'), peer.button('jump'), peer.axis2('move')];
  const packed = pack('+J -J +K +D');
  peer.tick(packed);
  assert.deepEqual([fire.pressed, fire.down, jump.down, move.value], [true, false, true, [1, 0]]);
  peer.tick(packed);
  assert.deepEqual([peer.edges(), peer.down('jump')], [[], true]);
  peer.tick();
  assert.deepEqual([jump.cancelled, fire.pressed, move.value], [true, false, [0, 0]]);
});

test('a restore gives back the facing, the motion under way and a consumed press', () => {
  const { pack, peer } = link();
  const fireball = peer.button('fireball');
  for (const keys of ['+S', '+D', '-S']) peer.tick(pack(keys));
  peer.save(3);
  const punch = pack('+J');
  peer.facing = 'left';
  peer.tick(punch);
  peer.save(4);
  assert.deepEqual([fireball.pressed, peer.consume('fire'), peer.consume('fire')], [false, true, false]);

  peer.restore(4);
  assert.ok(peer.button('fire').buffered);
  peer.forget();
  assert.ok(!peer.consume('fire'));
  peer.restore(3);
  peer.tick(punch);
  assert.deepEqual([peer.facing, fireball.pressed], ['right', true]);
});

test('what cannot be packed, read or restored is refused with its cause', () => {
  const { peer, packer, layout } = link({ actions: ['jump'] });
  assert.equal(layout.bytes, 1);
  assert.throws(() => peer.tick([1, 2]), /expected an array of 1 bytes/);
  peer.save(0);
  peer.save(128);
  assert.throws(() => peer.restore(0), /frame 0 is not among the last 128/);
  assert.throws(() => packer.pack(plain.createSampler(FIGHTER)), /createSampler of 'keytick\/rollback'/);
  assert.throws(() => link({ actions: ['jmup'] }), /jump/);
  assert.throws(() => link({ hz: 59.9 }), /hz: expected a whole number/);
});

test('bytes come in any form that a socket gives, and nothing else passes for them', () => {
  const { pack, layout } = link({ actions: ['jump', 'move'] });
  const packed = pack('+K');
  for (const form of [packed.buffer, new DataView(packed.buffer), Buffer.from(packed), [...packed]]) {
    const peer = layout.unpacker();
    peer.tick(form);
    assert.ok(peer.pressed('jump'));
    peer.dispose();
    assert.throws(() => peer.save(0), /after dispose/);
  }
  for (const wrong of ['hell', '', 0, { length: 4 }, [1, 2, 3, 256], [1, 2, 3, '4'], new ArrayBuffer(5)]) {
    assert.throws(() => layout.unpacker().tick(wrong), /expected an array of 4 bytes/);
  }
});

test('a forged diagonal is clamped, and a server is told', () => {
  const forger = createDriver({ actions: { move: { bind: 'WASD', normalize: false } } });
  const forged = createLayout({ actions: { move: { bind: 'WASD', normalize: false } } }).packer().pack(forger.press('W').press('D').tick().input);
  const peer = createLayout({ actions: { move: 'WASD' } }).unpacker();
  peer.tick(forged);
  assert.ok(Math.abs(Math.hypot(...peer.axis2('move')) - 1) < 1e-6);
  assert.equal(peer.impossible, '"move" has a value that the map cannot give');
  peer.tick();
  assert.equal(peer.impossible, undefined);
});

test('values of the game, a sensitivity and a bot all pack', () => {
  const map = { actions: { aim: { type: 'axis2' }, move: ['WASD', 'Pad.LeftStick'] } };
  const layout = createLayout(map, { ranges: { aim: { min: -100, max: 100, step: 0.25 } }, maxSensitivity: { move: 2 } });
  const [packer, peer, bot] = [layout.packer(), layout.unpacker(), createBot(map)];
  bot.setAxis2('move', 5, 0).tickFor(1 / 60);
  packer.setAxis2('aim', 12.3, -400);
  peer.tick(packer.pack(bot));
  assert.deepEqual([peer.axis2('aim').value, peer.axis2('move').value], [[12.25, -100], [2, 0]]);
  assert.throws(() => createLayout(map, { ranges: { aim: { min: 0, max: 1 } } }), /ranges: aim: step: expected a number above 0/);
  assert.throws(() => createLayout(map, { maxSensitivity: { mvoe: 2 } }), /did you mean "move"/);
  assert.throws(() => packer.setAxis('aim', 1), /axis2/);
});

test("no member of a bot or an unpacker traps, and what is only a player's says so", () => {
  const calls = [[], ['jump'], ['jump', true], ['keyboard'], [FIGHTER], ['more', { actions: { duck: 'C' } }], [() => {}]];
  for (const input of [createBot(FIGHTER), createLayout(FIGHTER).unpacker()]) {
    const names = [];
    for (let on = input; on !== Object.prototype; on = Object.getPrototypeOf(on)) names.push(...Object.getOwnPropertyNames(on));
    for (const name of names.filter((it) => !['dispose', 'listenTo', 'missing'].includes(it))) {
      for (const given of calls) {
        try {
          input[name](...given);
        } catch (error) {
          assert.doesNotMatch(error.message, /unreachable|panicked/, name);
        }
      }
    }
    assert.throws(() => input.toggled('jump'), /toggled is for a player's own input, and this is (a bot|an unpacker)/);
    assert.throws(() => input.bindings, /bindings is for a player's own input/);
    input.frozen = true;
    assert.equal(input.frozen, true);
  }
});

test('an unpacker takes anything that is like an array of bytes', () => {
  const [bot, layout] = [createBot(FIGHTER), createLayout(FIGHTER)];
  const peer = layout.unpacker();
  bot.press('jump').tickFor(1 / 60);
  peer.tick({ length: layout.bytes, ...layout.packer().pack(bot) });
  assert.equal(peer.pressed('jump'), true);
  assert.throws(() => peer.tick('x'.repeat(layout.bytes)), /expected an array of/);
});
