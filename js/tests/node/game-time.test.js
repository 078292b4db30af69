import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createPlayers, createSampler } from 'keytick';

const MAP = { actions: { fire: 'Space', shoot: 'LMB', turn: { positive: 'D', per_second: 3 }, next: { bind: 'N', repeat: true } } };
const sampler = () => createSampler(MAP, { providers: [] });

/** Runs frames of 10 ms from one time to another, and adds up what steps and frames read. */
function run(input, clock, from, to, reader = input) {
  const sums = { steps: 0, fired: 0, turned: 0, repeatsInFrames: 0 };
  for (let now = from + 10; now <= to; now += 10) {
    while (clock.step(now)) {
      sums.steps++;
      sums.fired += reader.button('fire').presses;
      sums.turned += reader.axis('turn').value;
    }
    sums.repeatsInFrames += reader.button('next').presses;
  }
  return { ...sums, turned: Math.round(sums.turned * 100) / 100 };
}

test('a pause belongs to the frames, and slow motion slows the steps alone', () => {
  const input = sampler();
  const clock = input.fixedStep(50);
  input.control('D').press(0);
  assert.deepEqual(run(input, clock, 0, 1000), { steps: 50, fired: 0, turned: 3, repeatsInFrames: 0 });
  input.paused = true;
  input.control('Space').press(1001);
  input.control('N').press(1001);
  assert.deepEqual(run(input, clock, 1000, 2000), { steps: 0, fired: 0, turned: 0, repeatsInFrames: 7 });
  input.paused = false;
  input.timeScale = 0.25;
  assert.deepEqual(run(input, clock, 2000, 6000), { steps: 50, fired: 0, turned: 3, repeatsInFrames: 40 });
  assert.equal(input.down('fire'), true);
  assert.throws(() => (input.timeScale = -1), /timeScale: expected a number from 0 to 1000/);
});

test('couch play pauses as one', () => {
  const players = createPlayers(MAP, { seats: 2, providers: [] });
  const clock = players.fixedStep(50);
  run(players, clock, 0, 100, players.seats[1]);
  players.paused = true;
  assert.equal(run(players, clock, 100, 200, players.seats[1]).steps, 0);
  players.paused = false;
  assert.equal(run(players, clock, 200, 300, players.seats[1]).steps, 5);
});

test('what is pressed while a loop is stopped fires nothing when it starts again', (context) => {
  let frame;
  globalThis.requestAnimationFrame = (callback) => (frame = callback);
  context.after(() => delete globalThis.requestAnimationFrame);
  for (const gap of [100, 10_000]) {
    const input = sampler();
    let shots = 0;
    const count = () => (shots += input.button('fire').presses);
    const stop = input.loop({ update: count, draw: count });
    for (const now of [1000, 1020, 1040]) frame(now);
    stop();
    input.control('Space').press(1050);
    input.control('Space').release(1060);
    input.loop({ update: count, draw: count });
    for (const now of [0, 20, 40]) frame(1040 + gap + now);
    assert.equal(shots, 0);
    input.control('Space').press(1090 + gap);
    frame(1100 + gap);
    assert.equal(shots, 2);
  }
});

test('a first tick is an ordinary one, however late, and a time that is not finite is an error', () => {
  const input = sampler();
  input.tick(60_000);
  assert.ok(input.seconds < 0.02);
  assert.throws(() => input.tick(Infinity), /tick: expected a finite time/);
  assert.throws(() => input.fixedStep().step(NaN), /step: expected a finite time/);
  const late = sampler();
  assert.equal(run(late, late.fixedStep(50), 60_000, 60_010).steps, 1);
});

test('the UI keeps its presses, can take one back, and leaves holds to the game', () => {
  const input = sampler();
  input.control('D').press(0);
  input.tick(10);
  const giveBack = input.giveToUi('keyboard');
  input.setUiHas('keyboard', false);
  input.control('Space').press(11);
  input.tick(20);
  assert.deepEqual([input.uiHas('keyboard'), input.down('fire'), input.axis('turn').value > 0], [true, false, true]);
  giveBack();
  input.control('LMB').press(21);
  input.tick(30);
  input.takeBack('pointer');
  assert.deepEqual([input.uiHas('keyboard'), input.pressed('shoot'), input.down('shoot')], [false, false, false]);
  assert.throws(() => input.setUiHas('mouse'), /setUiHas: unknown value "mouse"/);
});

test('two clocks side by side are an error, and one after the other is not', () => {
  for (const input of [sampler(), createPlayers(MAP, { providers: [] })]) {
    const [physics, ai] = [input.fixedStep(50), input.fixedStep(10)];
    assert.throws(() => {
      for (let now = 1000; now < 1050; now += 10) for (const clock of [physics, ai]) while (clock.step(now));
    }, /two clocks or loops run on one input/);
  }
  const input = sampler();
  const clocks = [input.fixedStep(50), input.fixedStep(50)];
  let now = 0;
  for (const [length, restarts] of [[300, false], [100, true]]) {
    for (let scene = 0; scene < 12; scene++) {
      const clock = clocks[scene % 2];
      if (restarts) clock.restart();
      run(input, clock, now, now + 20);
      input.control('Space').press(now + 21);
      input.control('Space').release(now + 22);
      assert.equal(run(input, clock, now + 20, (now += length)).fired, 1);
    }
  }
});
