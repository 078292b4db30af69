// What users meet of the package as a whole: its entries, maps as text, and values as data.

import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import * as keytick from 'keytick';
import * as lite from 'keytick/lite';
import * as fromFile from 'keytick/wasm';
import { parse } from 'smol-toml';
import { custom } from '../support/fakes.js';

const { createDriver, createEventInput, createInput, createSampler } = keytick;
const require = createRequire(import.meta.url);
const JUMP = { actions: { jump: 'Space' } };
const jumps = (entry, map = JUMP) => entry.createDriver(map).tap('Space').tick().pressed('jump');

test('each entry plays, imported or required', () => {
  for (const entry of [lite, require('keytick'), require('keytick/lite'), require('keytick/rollback')]) assert.ok(jumps(entry));
});

test('keytick/wasm says so until it has its file, and may try again after a bad one', async () => {
  assert.throws(() => fromFile.createSampler(), /call init\(\)/);
  await assert.rejects(fromFile.init(new Uint8Array(8)));
  const bytes = readFileSync(require.resolve('keytick/keytick.wasm'));
  await fromFile.init(Promise.resolve(new Response(bytes, { headers: { 'content-type': 'application/wasm' } })));
  assert.ok(jumps(fromFile));
});

test('keytick/lite has the same names, and says what it leaves out', () => {
  for (const name of ['createSampler', 'createInput', 'createEventInput', 'KeyboardProvider', 'PointerProvider', 'GamepadProvider', 'MouseLookProvider', 'Key']) {
    assert.equal(typeof lite[name], typeof keytick[name], name);
  }
  const input = lite.createSampler(JUMP);
  for (const use of [() => input.record(), () => input.bindings.save(), () => input.explain('jump')]) assert.throws(use, /not in 'keytick\/lite'/);
  assert.equal(input.bindings.listening, false, 'which a menu of keytick/ui asks');
  // A quick build gives every entry the same wasm.
  if (!process.env.KEYTICK_QUICK) assert.throws(() => lite.createSampler({ ...JUMP, rebinds: [] }), /rebinds: this build has no rebinding/);
});

test("every other member of a lite sampler works on lite's own wasm", () => {
  const input = lite.createSampler({ ...JUMP, contexts: { menu: {} } }, { target: new EventTarget() });
  const ARGUMENTS = [[], ['jump'], ['jump', true], ['menu'], ['pointer'], ['Space'], [JUMP], ['mod', {}], [() => {}], [0]];
  for (let level = input; (level = Object.getPrototypeOf(level)) !== Object.prototype;) {
    for (const name of Object.getOwnPropertyNames(level).filter((each) => !/constructor|dispose|unsubscribe|listenTo/.test(each))) {
      for (const given of ARGUMENTS) {
        try {
          if (typeof input[name] === 'function') input[name](...given);
        } catch (error) {
          // A bundler makes a call of an export that the wasm lacks into this.
          assert.doesNotMatch(error.message, /\(void 0\) is not a function/, name);
        }
      }
    }
  }
});

test('a map may be JSON text, and TOML text gets the way to read it', () => {
  assert.ok(jumps(keytick, `\uFEFF\r\n${JSON.stringify(JUMP)}`));
  assert.equal(createInput(JSON.stringify(JUMP), []).isDown('jump'), false);
  assert.equal(keytick.createBot(JSON.stringify(JUMP)).down('jump'), false);
  assert.throws(() => createSampler('{ "actions": }'), /not valid JSON: /);
  const toml = '[actions]\njump = "Space"';
  assert.throws(() => createSampler(toml), /For TOML.*smol-toml/);
  assert.ok(jumps(keytick, parse(toml)));
});

test('each ready map ships as TOML and as JSON, and loads', () => {
  for (const file of readdirSync('maps')) {
    assert.equal(readFileSync(require.resolve(`keytick/maps/${file}`), 'utf8'), readFileSync(`maps/${file}`, 'utf8'));
    assert.doesNotThrow(() => createSampler(require(`keytick/maps/${file.replace('.toml', '.json')}`)).dispose(), file);
  }
});

test('handles copy and serialize as their values', () => {
  const driver = createDriver({ actions: { move: 'WASD', jump: 'Space', zoom: 'Mouse.Wheel' } }).press('D').press('Space').scroll(-2).tick();
  const [move, copy] = [driver.axis2('move'), { ...driver.axis2('move') }];
  assert.equal(JSON.stringify([move, driver.button('jump'), driver.axis('zoom')]), '[{"x":1,"y":0},{"down":true,"pressed":true,"released":false},2]');
  assert.deepEqual(structuredClone(move), { x: 1, y: 0 });
  driver.release('D').tick();
  assert.deepEqual([copy, move.x], [{ x: 1, y: 0 }, 0]);
});

test('a handler that is subscribed twice is called once, and one that disposes takes the edge from no other', () => {
  const [provider, heard] = [custom(), []];
  const input = createEventInput({ jump: ['Space'] }, [provider]);
  const twice = ({ kind }) => heard.push(kind);
  input.subscribe(({ kind }) => kind === 'up' && input.dispose());
  input.subscribe(twice);
  input.subscribe(twice);
  for (const kind of ['down', 'up', 'down']) provider.emit(kind, 'Space');
  assert.deepEqual(heard, ['down', 'up']);
});

test("a custom provider's codes follow a swap of maps, and its events may carry their time", () => {
  const provider = custom();
  const input = createSampler(JUMP, { providers: [provider] });
  const tap = (time) => {
    for (const kind of ['down', 'up']) provider.handlers.forEach((handler) => handler({ kind, code: 'Space', time }));
    input.tick(time + 5);
    return input.button('jump').pressedAt;
  };
  assert.equal(tap(10), 10);
  input.setMap({ actions: { jump: 'Custom.Space' } });
  assert.equal(tap(20), 20);
});
