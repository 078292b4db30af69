// Seeded games that use every feature at once, checked against what must always hold.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createSampler } from 'keytick';

const GAMES = Number(process.env.KEYTICK_SEEDS ?? 20);

const MAP = {
  actions: {
    move: ['WASD', 'Pad.LeftStick', 'Touch.LeftStick'],
    look: ['Mouse.Delta', { bind: 'Pad.RightStick', per_second: 3 }],
    fire: ['LMB', 'Pad.RightTrigger'],
    jump: { bind: ['Space', 'Pad.South'], buffer: 0.1 },
    reload: { bind: 'R', tap: 0.2 },
    holster: { bind: 'R', hold: 0.2 },
    dodge: { bind: 'Shift', taps: 2, cooldown: 0.1 },
    save: 'Ctrl+S',
    wheel: 'Q',
    pause: { bind: 'Esc', always: true },
  },
  contexts: {
    menu: { exclusive: true, actions: { confirm: ['Space', 'Pad.South'], next: { bind: 'S', repeat: { delay: 0.1, every: 0.05 } } } },
    weapons: { while: 'wheel', actions: { pick: 'LMB' } },
  },
};
/** An update that adds an action ahead of the others, and drops one. */
const UPDATE = { ...MAP, actions: { wave: 'W', ...MAP.actions, save: undefined } };
const BUTTONS = ['fire', 'jump', 'reload', 'holster', 'dodge', 'save', 'wheel', 'pause', 'confirm', 'next', 'pick'];
const CONTROLS = ['W', 'A', 'S', 'D', 'Space', 'R', 'ShiftLeft', 'ControlLeft', 'Q', 'Esc', 'LMB', 'J', 'Pad.South', 'Pad.RightTrigger'];
const STICKS = ['Pad.LeftStick', 'Pad.RightStick', 'Touch.LeftStick'];

/** The multiplier is Park and Miller's. */
function randomFrom(seed) {
  let state = 1 + seed * 7919;
  const below = (count) => (state = (state * 48271) % 2147483647) % count;
  return { below, pick: (list) => list[below(list.length)] };
}

class Game {
  now = 1000;
  input = createSampler(MAP, { providers: [] });
  clock = this.input.fixedStep(50);
  buttons = BUTTONS.map((name) => this.input.button(name));
  axes = ['move', 'look'].map((name) => this.input.axis2(name));
  reads = [];

  frame(length) {
    this.now += length;
    while (this.clock.step(this.now)) this.#read('step');
    this.#read('frame');
  }

  #read(rate) {
    const edges = this.input.edges();
    for (const { name, presses, releases } of this.buttons) {
      const count = (...kinds) => edges.filter(({ action, kind }) => action === name && kinds.includes(kind)).length;
      assert.deepEqual([name, presses, releases], [name, count('press', 'repeat'), count('release', 'cancel')]);
    }
    this.reads.push(JSON.stringify([rate, this.buttons, this.axes]));
  }
}

function play(game, { below, pick }, tape) {
  const { input } = game;
  const on = () => below(2) === 0;
  const slot = () => input.bindings.slots(pick(['jump', 'fire', 'move']))[0];
  const seldom = [
    () => input.setContext('menu', on()),
    () => (input.paused = below(3) === 0),
    () => (input.timeScale = pick([1, 1, 0.25, 2])),
    () => (input.frozen = below(3) === 0),
    () => input.setUiHas(pick(['pointer', 'keyboard', 'pads']), below(3) === 0),
    () => input.setMap(pick([MAP, UPDATE])),
    () => input.bindings.set(slot(), pick(['J', 'Space', 'R', 'LMB']), 'replace'),
    () => input.bindings.reset(),
    () => input.driveButton('fire', on()),
    () => input.driveAxis2('move', 0.5, -1),
    () => input.stopDriving(),
    () => game.frame(3000),
    ...(tape ? [
      () => input.takeBack(pick(['pointer', 'keyboard', 'pads'])),
      () => input.consume('jump'),
      () => void input.bindings.listen(slot()),
      () => input.bindings.cancel(),
      () => input.play(tape, { rerun: on() }),
      () => input.playing && input.seek(below(tape.ticks)),
      () => input.stopPlaying(),
      () => input.record({ last: pick([0.1, 100]) }),
      () => input.recording && input.tape(),
      () => [input.prompt('jump'), input.explain('jump'), input.touchControls(), input.pads()],
    ] : []),
  ];
  for (let frame = 0; frame < 150; frame++) {
    for (let events = below(4); events > 0; events--) input.control(pick(CONTROLS))[pick(['press', 'press', 'release', 'release', 'cancel'])](game.now + 1);
    if (below(4) === 0) input.control(pick([...STICKS, 'Mouse.Delta'])).move(below(3) - 1, below(3) - 1, game.now + 2);
    if (below(4) === 0) pick(seldom)();
    game.frame(pick([4, 16, 16, 17, 50]));
  }
}

function recorded(seed) {
  const game = new Game();
  game.frame(0);
  game.input.record();
  game.reads = [];
  play(game, randomFrom(seed));
  const tape = game.input.stopRecording();
  game.input.dispose();
  return { tape, reads: game.reads };
}

test('a tape of a whole game plays what that game read, in frames and in steps', () => {
  for (let seed = 0; seed < GAMES; seed++) {
    const [{ tape, reads }, game] = [recorded(seed), new Game()];
    game.input.play(tape);
    while (game.input.playing) game.frame(16);
    assert.deepEqual(game.reads.slice(0, reads.length), reads, `seed ${seed}`);
    game.input.dispose();
  }
});

test('nothing sticks after a game that also listens, takes presses back, records, plays and seeks', () => {
  for (let seed = 0; seed < GAMES; seed++) {
    const game = new Game();
    const { input } = game;
    play(game, randomFrom(seed + GAMES), recorded(seed).tape);
    input.bindings.cancel();
    input.stopPlaying();
    input.stopDriving();
    [input.paused, input.frozen] = [false, false];
    for (const name of CONTROLS) input.control(name).release(game.now);
    for (const name of STICKS) input.control(name).move(0, 0, game.now);
    for (let frame = 0; frame < 10; frame++) game.frame(100);
    assert.deepEqual([game.buttons.filter(({ down }) => down).map(({ name }) => name), game.axes.flatMap(({ value }) => value)], [[], [0, 0, 0, 0]], `seed ${seed}`);
    input.dispose();
  }
});
