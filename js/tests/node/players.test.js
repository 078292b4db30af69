import assert from 'node:assert/strict';
import { test } from 'node:test';
import { GamepadProvider, KeyboardProvider, createPlayers, createSampler } from 'keytick';
import { Target, custom, down, pad } from '../support/fakes.js';

const MAP = {
  actions: { jump: ['Pad.South', 'Custom.buzzer'] },
  contexts: { left: { actions: { move: 'WASD' } }, right: { actions: { move: 'Arrows' } } },
};

function couch(options) {
  const [window, pads, buzzer] = [new Target(), [pad(0), pad(1)], custom()];
  const providers = [new KeyboardProvider({ target: window }), new GamepadProvider({ getGamepads: () => pads, windowTarget: window }), buzzer];
  const players = createPlayers(MAP, { seats: 2, providers, ...options });
  const tick = () => (players.tick(), players.notices.map(({ player, kind, device }) => `${player} ${kind} ${device}`));
  const south = (index, value) => ((pads[index].buttons[0].value = value), tick());
  return { players, window, pads, buzzer, tick, south };
}

test('two pads join, one drops out and it returns to its seat', () => {
  const { players, pads, tick, south } = couch();
  assert.deepEqual([south(1, 1), south(0, 1)], [['0 joined pad1'], ['1 joined pad0']]);
  const jumps = players.seats.map((seat) => seat.button('jump'));
  assert.deepEqual(jumps.map(({ down }) => down), [false, false]);
  for (const value of [0, 1]) for (const index of [0, 1]) south(index, value);

  pads[1] = null;
  assert.deepEqual([tick(), players.status(0), jumps.map(({ down }) => down)], [['0 dropped pad1'], 'dropped', [false, true]]);
  pads[2] = pad(2);
  assert.deepEqual([tick(), players.devices(0)], [['0 returned pad2'], ['pad2']]);
  players.leave(0);
  assert.deepEqual([tick(), players.status(0)], [[], 'free']);
});

test('two players share a keyboard, under a fixed step', () => {
  const { players, window } = couch();
  players.seats[0].setContext('left');
  players.seats[1].setContext('right');
  down(window, 'KeyD');
  down(window, 'ArrowLeft');
  const clock = players.fixedStep(60);
  while (clock.step());
  assert.deepEqual([players.notices.length, players.seats.map((seat) => seat.axis2('move').x)], [2, [1, -1]]);
});

test("a custom provider is one player's device", () => {
  const { players, buzzer, tick } = couch();
  players.assign(1, 'custom3');
  buzzer.emit('down', 'buzzer');
  assert.deepEqual([tick(), players.seats.map((seat) => seat.pressed('jump'))], [['1 joined custom3'], [false, true]]);
  assert.throws(() => players.assign(2, 'pad0'), /from 0 to 1/);
  assert.throws(() => players.assign(0, 'keybord'), /"keyboard"/);
});

test("rumble reaches a player's own pad, and one that cannot is quiet", async () => {
  const { players, pads, tick } = couch({ padPerSeat: true });
  const played = [];
  pads[1].vibrationActuator = { playEffect: (...effect) => (played.push(effect), Promise.reject(new Error('hidden'))) };
  tick();
  for (const seat of players.seats) seat.rumble({ strong: 0.5, weak: 2, seconds: 0.25 });
  assert.deepEqual(played, [['dual-rumble', { duration: 250, strongMagnitude: 0.5, weakMagnitude: 1 }]]);
  await new Promise(setImmediate);
});

test("a match's tape keeps the game's labels", () => {
  const players = createPlayers(MAP, { seats: 2, providers: [] });
  assert.equal(players.recording, false);
  players.record();
  players.labelRecording('seed', '7');
  players.tick();
  assert.deepEqual([players.recording, players.stopRecording().labels, players.recording], [true, { seed: '7' }, false]);
});

test("connectedPads lists the player's own pads while a tape plays", () => {
  const { players, tick, south } = couch();
  const single = createSampler(MAP, { providers: [] });
  for (const input of [players, single]) {
    input.record();
    for (let ticks = 0; ticks < 5; ticks++) input.tick();
  }
  south(1, 1);
  players.play(players.stopRecording());
  tick();
  const indexes = (input) => input.connectedPads().map(({ index }) => index);
  assert.deepEqual(players.seats.map(indexes), [[1], []]);

  const input = createSampler(MAP, { providers: [new GamepadProvider({ getGamepads: () => [pad()] })] });
  input.play(single.stopRecording());
  input.tick();
  assert.deepEqual([indexes(input), input.pads()], [[0], []]);
});
