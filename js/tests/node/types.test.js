import assert from 'node:assert/strict';
import { test } from 'node:test';
import { typeErrors, writeExamples } from '../support/docs.js';

test('names and types of actions follow from the map, and the manual type-checks', () => {
  assert.equal(typeErrors(['js/tests/node/types/inference.ts', ...writeExamples('README.md', 'target/docs-js/readme'), ...['javascript', 'rebinding', 'players'].flatMap((page) => writeExamples(`docs/${page}.md`, `target/docs-js/${page}`))]), '');
});
