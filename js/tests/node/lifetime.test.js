import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { KeyboardProvider, createEventInput, createInput, createSampler } from 'keytick';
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
