// What each feature costs from JavaScript, on a small map and on one ten times its size.

import { GamepadProvider, Key, createBot, createLayout, createPlayers, createSampler } from 'keytick/rollback';
import { race } from './race.js';

const QUIET = { providers: [] };

/** Nanoseconds a call. In each tick a quarter of the `size` keys go down or up. */
export function measureFeatures(size) {
  const codes = Object.keys(Key).slice(0, size);
  const map = { actions: Object.fromEntries(codes.map((code, at) => [`action${at}`, code])), contexts: { menu: { actions: { back: 'F12' } } } };
  const played = (input) => {
    const controls = codes.slice(0, size / 4).map((code) => input.control(code));
    return (call) => {
      for (const control of controls) control[call & 1 ? 'release' : 'press'](call * 16);
      return call * 16 + 8;
    };
  };
  const ticking = (input = createSampler(map, QUIET), feed = played(input)) => (call) => input.tick(feed(call));

  const [recording, stepped, taped, playing, seeking, still] = Array.from({ length: 6 }, () => createSampler(map, QUIET));
  recording.record({ last: 10 });
  const [clock, feedStepped] = [stepped.fixedStep(62.5), played(stepped)];

  const TAPE_TICKS = 1000 * size;
  const tickTaped = ticking(taped);
  taped.record();
  for (let call = 0; call < TAPE_TICKS; call++) tickTaped(call);
  const tape = taped.stopRecording();
  seeking.play(tape);

  ticking(still)(0);
  const layout = createLayout(map);
  const [packer, unpacker] = [layout.packer(), layout.unpacker()];
  const packed = [packer.pack(still), new Uint8Array(layout.bytes)];

  const players = createPlayers(map, QUIET);
  const feeds = players.seats.map(played);
  const [bot, names] = [createBot(map), Object.keys(map.actions).slice(0, size / 4)];

  const pad = { index: 0, id: 'Pad', mapping: 'standard', buttons: Array(17).fill({ value: 0 }), axes: [0, 0, 0, 0] };
  const onScreen = ['Touch.LeftStick', ...codes.slice(0, size / 4).map((_, at) => `Touch.B${at}`)];
  const touch = Object.fromEntries(onScreen.slice(1).map((name, at) => [name.slice(6), { at: [0.9, at / 10] }]));
  const devices = createSampler({ actions: { ...onScreen }, touch }, { providers: [new GamepadProvider({ getGamepads: () => [pad] })] });
  devices.tick(0);

  const often = race({
    'tick': ticking(),
    'tick while recording': ticking(recording),
    'tick of a tape': () => (playing.playing ? playing.tick(0) : playing.play(tape)),
    'frame with a fixed step'(call) {
      for (const now = feedStepped(call); clock.step(now););
    },
    'tick of four players'(call) {
      for (const feed of feeds) feed(call);
      players.tick(call * 16 + 8);
    },
    'tick of a bot'(call) {
      for (const name of names) bot.setDown(name, !(call & 1));
      bot.tickFor(0.016);
    },
    'pack': () => packer.pack(still).length,
    'unpack': (call) => unpacker.tick(packed[call & 1]),
    'save and restore an unpacker': (call) => (unpacker.save(call), unpacker.restore(call)),
    'edges()': () => still.edges().length,
    'mouse.x and .y': () => still.mouse.x + still.mouse.y,
    'pads()': () => devices.pads().length,
    'touchControls()': () => devices.touchControls().length,
    'heldFor': () => still.button('action0').heldFor,
    'prompt()': () => still.prompt('action0').length,
    'setContext()': (call) => taped.setContext('menu', !(call & 1)),
  }, { calls: 1000, rounds: 20, agree: false });
  const seldom = race({
    'seek': (call) => seeking.seek((call * 7919) % TAPE_TICKS),
    'create and dispose': () => createSampler(map, QUIET).dispose(),
    'bindings.slots()': () => still.bindings.slots().length,
  }, { calls: 10, rounds: 20, agree: false });
  return { ...often, ...seldom };
}
