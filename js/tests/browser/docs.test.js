// Runs the examples of the manual.

import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { build } from 'esbuild';
import { launch } from '../support/browser.js';
import { examples, writeExamples } from '../support/docs.js';
import { serve } from '../support/server.js';

for (const name of ['javascript', 'rebinding', 'players']) {
  test(`each TypeScript example of ${name}.md runs under keys and clicks without an error`, (t) => runExamples(t, name));
}

async function runExamples(t, name) {
  const folder = 'target/docs-run';
  const files = writeExamples(`docs/${name}.md`, folder);
  await build({ entryPoints: files, bundle: true, format: 'esm', outdir: folder });
  const server = await serve({ '/': folder });
  const browser = await launch('chromium');
  t.after(() => (server.close(), browser.close()));
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'assert' && errors.push(message.text()));
  assert.ok(files.length > 0);
  for (const at of files.keys()) {
    writeFileSync(`${folder}/${at}.html`, `<canvas width="500" height="320"></canvas><script type="module" src="${at}.js"></script>`);
    await page.goto(`${server.url}/${at}.html`);
    for (const key of ['KeyD', 'Space', 'Escape']) await page.keyboard.press(key);
    await page.mouse.click(100, 100);
    await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
    assert.deepEqual(errors, [], `example ${at}`);
  }
}

test('the Rust game in the manual is the example that the tests play', () => {
  assert.deepEqual(examples('docs/web.md', 'rust'), [readFileSync('crates/keytick-web/examples/catch.rs', 'utf8')]);
  assert.deepEqual(examples('docs/web.md', 'html'), [readFileSync('crates/keytick-web/examples/catch.html', 'utf8')]);
});
