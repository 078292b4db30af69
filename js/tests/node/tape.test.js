import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createPlayers, createSampler, openTape } from 'keytick';
import { canvas, down, edges } from '../support/fakes.js';

const MAP = { actions: { jump: 'Space', move: 'WASD' }, contexts: { menu: { exclusive: true } } };

/** Six ticks that start in a hold of D, and press Space in the third. */
function recording() {
  const input = createSampler(MAP, { providers: [] });
  input.control('D').press(1);
  input.tick(10);
  input.record();
  input.labelRecording('seed', '42');
  for (let tick = 0; tick < 6; tick++) {
    if (tick === 2) input.control('Space').press(35);
    input.tick(20 + 10 * tick);
  }
  return input.stopRecording();
}

test('a tape replays through handles that were made before it, whatever the player does', () => {
  const { bytes, ...summary } = structuredClone(recording());
  assert.deepEqual(summary, { cut: false, seconds: 0.06, ticks: 6, steps: 0, events: 1, hasEvents: true, map: MAP, players: 1, labels: { seed: '42' } });
  const target = canvas();
  const input = createSampler(MAP, { target });
  const [jump, move] = [input.button('jump'), input.axis2('move')];
  input.play(bytes.buffer);
  const seen = [];
  while (input.playing) {
    down(target, 'KeyA');
    input.setContext('menu', seen.length < 3);
    input.tick();
    seen.push([jump.pressed, move.x]);
  }
  assert.deepEqual(seen, [false, false, true, false, false, false].map((pressed) => [pressed, 1]));
  assert.equal(input.divergence, undefined);
  assert.deepEqual(edges(input), ['cancel jump']);
  assert.deepEqual([jump.down, move.x, input.keyboard.down('KeyD')], [false, 0, false]);
});

test('a tape can be scrubbed and stopped, even by a sampler with no map', () => {
  const input = createSampler({}, { providers: [] });
  input.play(recording());
  for (const position of [3, 6, 1, 3]) {
    input.seek(position);
    assert.deepEqual([input.position, input.pressed('jump'), input.down('jump')], [position, position === 3, position >= 3]);
  }
  input.stopPlaying();
  assert.deepEqual([input.playing, input.down('jump')], [false, false]);
});

test('fixed steps replay as they were recorded', () => {
  const run = (input, frames, act) => {
    const [clock, seen] = [input.fixedStep(50), []];
    for (const now of frames) {
      act(now);
      while (clock.step(now)) seen.push(`step ${input.pressed('jump')}`);
      seen.push(`frame ${input.pressed('jump')}`);
    }
    return seen;
  };
  const [game, replay] = [0, 1].map(() => createSampler(MAP, { providers: [] }));
  game.record();
  const seen = run(game, [7, 14, 70, 75], (now) => now === 14 && game.control('Space').press(9));
  replay.play(game.tape());
  assert.deepEqual(run(replay, [1, 2, 3, 4], () => {}), seen);
  assert.equal(seen.filter((read) => read.endsWith('true')).length, 2);
});

test('couch play goes on one tape, and its seats are free again afterwards', () => {
  const target = canvas();
  const [game, replay] = [{ target }, { providers: [] }].map((options) => createPlayers(MAP, { seats: 2, ...options }));
  const tick = (players) => (players.tick(), [players.notices, players.status(1), players.seats.map((seat) => seat.down('jump'))]);
  game.record();
  game.assign(1, 'keyboard');
  down(target, 'Space');
  const seen = tick(game);
  assert.deepEqual(seen, [[{ player: 1, kind: 'joined', device: 'keyboard' }], 'playing', [false, true]]);
  replay.play(game.stopRecording());
  assert.deepEqual([tick(replay), replay.playing, tick(replay)], [seen, false, [[], 'free', [false, false]]]);
  assert.throws(() => replay.play(recording()), /2 seats, and the tape 1/);
});

test('a window keeps only the last seconds', () => {
  const input = createSampler(MAP, { providers: [] });
  input.record({ last: 4 });
  for (let now = 0; now < 60_000; now += 16) input.tick(now);
  const { seconds } = input.tape();
  assert.ok(seconds >= 4 && seconds < 5.2 && input.recording, `${seconds} s`);
});

test('a cut tape opens, and anything else that is wrong throws with its cause', () => {
  const input = createSampler(MAP, { providers: [] });
  const { bytes } = recording();
  assert.equal(openTape(bytes.subarray(0, -3)).cut, true);
  assert.throws(() => input.play(bytes.with(30, bytes[30] ^ 1)), /damaged in the block at byte 10/);
  assert.throws(() => openTape(new TextEncoder().encode('{"t":0}')), /not a Keytick tape/);
  assert.throws(() => input.play('bug.tape'), /play: expected a tape/);
  assert.throws(() => input.tape(), /nothing is being recorded/);
  assert.throws(() => input.record({ lats: 3 }), /last/);
  assert.throws(() => input.seek(-1), /seek: expected/);
});

test('a rerun tells the first tick and action that differ, and playing does not', () => {
  const tape = recording();
  const slower = { actions: { jump: { bind: 'Space', hold: 0.02 }, move: 'WASD' } };
  assert.equal(tape.rerun(MAP), undefined);
  assert.deepEqual(tape.rerun(slower), { firstTick: 2, lastTick: 2, action: 'jump' });
  for (const rerun of [false, true]) {
    const input = createSampler(slower, { providers: [] });
    input.play(tape, { rerun });
    while (input.playing && !input.pressed('jump')) input.tick();
    assert.deepEqual([input.position, input.divergence?.action], rerun ? [5, 'jump'] : [3, undefined]);
  }
});

test('a tape lists its entries, and may leave its events out', () => {
  const entries = recording().entries().filter(({ type }) => type !== 'tick');
  const press = { type: 'event', control: 'Space', device: 'keyboard', change: 'down', time: 35 };
  assert.deepEqual(entries, [{ type: 'start', time: 10 }, press]);

  const input = createSampler(MAP, { providers: [] });
  input.record({ events: false });
  input.control('Space').press(1);
  input.tick(10);
  const ghost = input.stopRecording();
  assert.throws(() => input.play(ghost, { rerun: true }), /no events/);
  input.play(ghost);
  input.tick();
  assert.deepEqual([ghost.events, ghost.hasEvents, input.pressed('jump')], [0, false, true]);
});

test('a game that has gained an action and a rebind keeps both while a tape plays', () => {
  const input = createSampler({ actions: { ...MAP.actions, dash: 'E' }, contexts: { car: {} } }, { providers: [] });
  input.bindings.set(input.bindings.slots('jump')[0], 'J');
  const saved = input.bindings.save();
  input.play(recording());
  input.setContext('car');
  input.seek(3);
  assert.deepEqual([input.pressed('jump'), input.pressed('dash'), input.prompt('jump'), input.contexts], [true, false, 'J', ['car']]);
  assert.deepEqual(input.bindings.save(), saved);
});

test('unbound keys stay off a tape, unless the game reads the keyboard', () => {
  for (const reads of [false, true]) {
    const input = createSampler(MAP, { providers: [] });
    input.record();
    input.control('K').press(1);
    input.tick(10);
    assert.equal(reads ? input.keyboard.down('K') : !input.mouse.left, true);
    assert.equal(input.tape().events, Number(reads));
  }
});

test("an action that came in mid-tape has edges only where the map has it, or where there is no map", () => {
  const input = createSampler(MAP, { providers: [] });
  input.record();
  input.tick(10);
  input.addPlugin('photo', { actions: { snap: 'P' } });
  input.control('P').press(15);
  input.tick(20);
  const [mapped, bare] = [MAP, undefined].map((map) => createSampler(map, { providers: [] }));
  for (const player of [mapped, bare]) {
    player.play(input.tape());
    player.tick();
  }
  assert.deepEqual([edges(mapped), edges(bare), bare.pressed('snap'), bare.pressed('jump')], [[], ['press snap'], true, false]);
});
