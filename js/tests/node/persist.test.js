import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { createPlayers, createSampler } from 'keytick';

const MAP = { actions: { jump: 'Space', use: 'E' } };

function storage(entries = {}) {
  return { entries, getItem: (key) => entries[key] ?? null, setItem: (key, value) => void (entries[key] = value) };
}

function tab(store, map = MAP) {
  const input = createSampler(map, { providers: [] });
  const { bindings } = input;
  const loaded = bindings.persist('controls', store);
  return { input, bindings, loaded, put: (action, key) => bindings.set(bindings.slots(action)[0], key), keys: () => bindings.slots().map(({ label }) => label).join() };
}

test('each change is saved, and two tabs keep both their changes', () => {
  const store = storage();
  const [one, other] = [tab(store), tab(store)];
  assert.deepEqual(store.entries, {});
  one.put('jump', 'J');
  other.put('use', 'F');
  assert.deepEqual([other.keys(), tab(store).keys()], ['J,F', 'J,F']);
  one.bindings.reset('jump');
  assert.equal(tab(store).keys(), 'Space,F');
});

test('a save that is damaged or of a later version is kept, and changes are saved beside it', () => {
  for (const [saved, kind] of [['{"version":2,"slots":[]}', 'later-version'], ['{"version":1,"rebi', 'damaged'], ['null', 'damaged']]) {
    const store = storage({ controls: saved });
    const game = tab(store);
    assert.match(game.loaded.error, /^saved rebinds: /);
    game.put('jump', 'J');
    assert.deepEqual([game.bindings.saveProblem.kind, store.entries.controls, tab(store).keys()], [kind, saved, 'J,E']);
  }
});

test('a storage that fails stops nothing, and gets the change once it works', () => {
  const store = storage();
  const { setItem } = store;
  const game = tab(store);
  store.setItem = () => assert.fail('the quota is exceeded');
  game.put('jump', 'J');
  assert.deepEqual([game.keys(), game.bindings.saveProblem], ['J,E', { kind: 'unavailable', message: 'the quota is exceeded' }]);
  store.setItem = setItem;
  game.put('use', 'F');
  assert.deepEqual([tab(store).keys(), game.bindings.saveProblem], ['J,F', undefined]);
  assert.throws(() => game.bindings.persist('controls', {}), /getItem/);
});

test("after an update the player's key wins, and the game is told", () => {
  const store = storage();
  tab(store).put('jump', 'G');
  const update = tab(store, { actions: { ...MAP.actions, grenade: 'G' } });
  assert.deepEqual([update.keys(), update.loaded.displaced.map(({ action }) => action)], ['G,E,', ['grenade']]);
});

test('another key starts from its own save, and stop and dispose end the saving', () => {
  const store = storage();
  const game = tab(store);
  game.put('jump', 'J');
  const other = game.bindings.persist('other', store);
  assert.deepEqual([game.keys(), tab(store).keys()], ['Space,E', 'J,E']);
  other.stop();
  game.put('use', 'F');
  assert.deepEqual(Object.keys(store.entries), ['controls']);
  game.input.dispose();
});

test('each seat of a couch has a save', () => {
  const store = storage();
  const start = () => {
    const players = createPlayers(MAP, { seats: 2, providers: [] });
    players.persist('controls', store);
    return players.seats;
  };
  const { bindings } = start()[1];
  bindings.set(bindings.slots('jump')[0], 'J');
  assert.deepEqual([Object.keys(store.entries), start().map((seat) => seat.prompt('jump'))], [['controls.player2'], ['Space', 'J']]);
});

test('the save of the first release loads as it did, and is not rewritten', () => {
  const [map, saved, read] = ['map', 'rebinds', 'rebinds-read'].map((name) => readFileSync(`crates/keytick/tests/rebinding/released/${name}.json`, 'utf8'));
  const store = storage({ controls: saved });
  const { bindings } = tab(store, JSON.parse(map));
  const slots = bindings.slots().map(({ action, context, part, control }) => ({ action, context, part, control }));
  assert.deepEqual([JSON.stringify({ slots, look: bindings.tuning('look', 'pad') }), store.entries.controls], [read.trim(), saved]);
});

test('a second call keeps a change that could not be saved yet', () => {
  const store = storage();
  const { setItem } = store;
  const game = tab(store);
  game.put('jump', 'J');
  store.setItem = () => assert.fail('the quota is exceeded');
  game.put('jump', 'K');
  game.bindings.persist('controls', store);
  assert.equal(game.keys(), 'K,E');
  store.setItem = setItem;
  game.loaded.stop();
  game.put('use', 'F');
  assert.equal(tab(store).keys(), 'K,F');
});

test("a tape that plays before the map has loaded neither erases the player's save nor adds to it", () => {
  const other = tab(storage());
  other.put('jump', 'G');
  other.input.record();
  for (const now of [10, 20, 30]) other.input.tick(now);
  const store = storage();
  tab(store).put('use', 'F');

  const { input, bindings, keys } = tab(store, {});
  input.play(other.input.tape());
  input.tick();
  assert.throws(() => bindings.reset('jump'), /jump/);
  bindings.setAccessibility({ moreTime: 2 });
  input.setMap(MAP);
  bindings.setAccessibility({ moreTime: 3 });
  assert.deepEqual([keys(), tab(store).keys()], ['Space,F', 'Space,F']);
});

test('a save that is no text is named as the cause, and an async storage is not written to', () => {
  const written = [];
  const { bindings, put } = tab({ getItem: async () => null, setItem: async (key) => written.push(key) });
  put('jump', 'J');
  assert.deepEqual([bindings.saveProblem.kind, written], ['unavailable', []]);
  assert.match(bindings.saveProblem.message, /expected the text that save\(\) gives/);
  assert.match(bindings.load({ version: 1, rebinds: [] }).error, /expected the text that save\(\) gives/);
});

test("the player's reset of a map's own rebinds outlives setMap", () => {
  const map = { ...MAP, rebinds: [{ action: 'use', from: 'E', to: 'F' }] };
  const { input, bindings, keys } = tab(storage(), map);
  assert.equal(keys(), 'Space,F');
  bindings.reset();
  input.setMap(map);
  assert.equal(keys(), 'Space,E');
});
