// Runs every JavaScript and TypeScript example of the manual. Words after the language say how:
//
//   ```ts              type-checked, and run in Chromium under keys and clicks, on a page with a canvas
//                      and with the `html` block before it, if that has no script
//   ```js              the same, with no check of types
//   ```js node         run in Node
//   ```js from:PATH    part of that file, word for word, which other tests run
//
// An uncaught error or a failed `console.assert` fails the example.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { build } from 'esbuild';
import { launch } from '../support/browser.js';
import { PAGES, blocks, typeErrors } from '../support/docs.js';
import { serve } from '../support/server.js';

const FOLDER = 'target/manual';
rmSync(FOLDER, { recursive: true, force: true });
mkdirSync(FOLDER, { recursive: true });
// As a bundler does for `keytick/wasm`.
copyFileSync('dist/keytick.wasm', `${FOLDER}/keytick.wasm`);

function examplesOf(page) {
  return blocks(page).flatMap((block, at, all) => {
    const from = block.tags.find((tag) => tag.startsWith('from:'))?.slice('from:'.length);
    if (!from && !/^(ts|js|typescript|javascript)$/.test(block.language)) return [];
    const before = all[at - 1];
    const html = before?.language === 'html' && !before.code.includes('<script') ? before.code : '';
    const name = `${page.replace(/\W/g, '-')}-${block.line}`;
    const file = `${FOLDER}/${name}.source.${block.language.startsWith('t') ? 'ts' : 'js'}`;
    if (!from) writeFileSync(file, `${block.code}\nexport {};\n`);
    return [{ ...block, page, from, html, name, file }];
  });
}

const unindented = (code) => code.replace(/^ +/gm, '');

async function inNode({ file, name }) {
  const outfile = `${FOLDER}/${name}.js`;
  await build({ entryPoints: [file], format: 'esm', outfile });
  const { status, stderr } = spawnSync(process.execPath, [outfile], { encoding: 'utf8' });
  assert.deepEqual({ status, stderr }, { status: 0, stderr: '' });
}

let stage;
after(async () => (stage?.server.close(), stage?.browser.close()));

async function inBrowser({ file, name, html }) {
  await build({ entryPoints: [file], bundle: true, format: 'esm', outfile: `${FOLDER}/${name}.js` });
  const canvas = html.includes('<canvas') ? '' : '<canvas width="500" height="320"></canvas>';
  writeFileSync(`${FOLDER}/${name}.html`, `<!doctype html><meta charset="utf-8">${canvas}${html}<script type="module" src="${name}.js"></script>`);
  stage ??= { server: await serve({ '/': FOLDER }), browser: await launch('chromium') };
  const page = await stage.browser.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'assert' && errors.push(message.text()));
  await page.goto(`${stage.server.url}/${name}.html`);
  for (const key of ['KeyD', 'Space', 'Escape']) await page.keyboard.press(key);
  await page.mouse.click(100, 100);
  await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
  await page.close();
  assert.deepEqual(errors, []);
}

const all = PAGES.flatMap(examplesOf);

test('the TypeScript examples type-check', () => {
  assert.equal(typeErrors(all.filter(({ from, file }) => !from && file.endsWith('.ts')).map(({ file }) => file)), '');
});

for (const example of all) {
  test(`${example.page}:${example.line}`, async () => {
    if (example.from) assert.ok(unindented(readFileSync(example.from, 'utf8')).includes(unindented(example.code)), `it is not in ${example.from}`);
    else await (example.tags.includes('node') ? inNode : inBrowser)(example);
  });
}
