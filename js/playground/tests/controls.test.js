import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { build } from 'esbuild';
import { eventually } from '../../tests/support/wait.js';
import { examples } from '../../tests/support/docs.js';
import { PAD, linkTo, visit } from './page.js';

const MAP = linkTo(`[actions]
jump = ["Space", "Pad.South"]
fire = ["F", "Pad.West"]
move = ["WASD", "Pad.LeftStick"]`);

const focused = (app) => app.page.evaluate(() => document.activeElement.ariaLabel);
const focusIs = (app, name) => eventually(async () => assert.equal(await focused(app), name));
const isClosed = (app) => app.page.waitForSelector('dialog:not([open])');
const click = (app, name) => app.page.locator(`dialog :not([inert] *)[aria-label="${name}"]`).click();

/** Presses keys, each in a tick of its own. Down and up go together, so that a slow machine repeats none. */
async function press(app, ...keys) {
  for (const key of keys) {
    await Promise.all([app.keys.down(key), app.keys.up(key)]);
    await app.tick();
  }
}

async function tap(app, ...buttons) {
  for (const button of buttons) await app.padTap(PAD[button]);
}

/** Waits until the screen listens, with the tick that starts it behind. */
async function listening(app) {
  await app.shows('.cover', /cancels/);
  await app.tick();
}

test('a keyboard alone rebinds a key and one part of an axis, and they play after a reload', async (t) => {
  const app = await visit(t, MAP);
  await press(app, 'F2');
  await focusIs(app, 'jump: Space');
  await press(app, 'Enter');
  await listening(app);
  await press(app, 'KeyJ');
  await focusIs(app, 'jump: J');

  await press(app, 'ArrowDown', 'ArrowDown', 'ArrowDown');
  await focusIs(app, 'move up: W');
  await press(app, 'Enter');
  await listening(app);
  await press(app, 'ArrowUp');
  await app.shows('.status', /now works move up/);
  await press(app, 'Escape');
  await isClosed(app);

  await app.reload();
  await app.fires('KeyJ', 'jump');
  await app.fires('Space');
  await app.fires('KeyW');
  await app.keys.down('ArrowUp');
  await app.shows('[data-action=move] .value', /^0\.00, 1\.00$/);
});

test('a pad alone swaps two buttons, picks a stick and inverts it, and they play after a reload', async (t) => {
  const app = await visit(t, MAP);
  await app.plugPad('DualSense Wireless Controller (Vendor: 054c Product: 0ce6)');
  await app.padButton(PAD.select, 1);
  await focusIs(app, 'jump: Cross');
  await app.padButton(PAD.select, 0);
  await app.shows('.legend', /CrossChoose.*CircleBack/);
  await app.shows('[data-prompt-for=jump]', /^Cross$/);

  await tap(app, 'left', 'left');
  await focusIs(app, 'jump: Space');
  await tap(app, 'right', 'right', 'south');
  await listening(app);
  await tap(app, 'west');
  await focusIs(app, 'Swap: Cross for fire');
  await tap(app, 'south', 'down', 'down');
  await focusIs(app, 'move: Left Stick');
  await tap(app, 'south');
  await listening(app);
  await app.sticks(0, 0, 1, 0);
  await app.sticks(0, 0, 0, 0);
  await focusIs(app, 'move: Right Stick');

  await tap(app, 'down', 'down', 'down', 'down', 'down');
  await focusIs(app, 'move: Pad dead zone');
  await tap(app, 'right', 'right', 'right', 'down', 'left', 'down', 'south', 'east');
  await isClosed(app);

  await app.reload();
  await app.plugPad();
  await app.padButton(PAD.west, 1);
  await app.lit('jump');
  await app.padButton(PAD.south, 1);
  await app.lit('jump', 'fire');
  await app.sticks(1, 0, 0.35, 0);
  await app.shows('[data-action=move] .why', /inside the dead zone/);
  await app.sticks(0, 0, 1, 0);
  await app.shows('[data-action=move] .value', /^-0\.90, 0\.00$/);
});

test('a conflict can be kept or replaced, and one action or all be reset', async (t) => {
  const app = await visit(t, MAP);
  const put = async (slot, key, answer) => {
    await app.page.click('#open-controls');
    await click(app, slot);
    await listening(app);
    await press(app, key);
    await click(app, answer);
  };
  const done = async () => {
    await click(app, 'Done');
    await isClosed(app);
  };
  await put('jump: Space', 'KeyF', 'Keep both');
  await done();
  await app.fires('KeyF', 'jump', 'fire');

  await put('Add to fire: keyboard', 'KeyW', 'Replace: take it from move up');
  await click(app, 'Reset jump');
  await done();
  await app.fires('KeyW', 'fire');
  await app.fires('Space', 'jump');

  await app.page.click('#open-controls');
  await click(app, 'Reset all');
  await app.shows('.cover', /Reset all\?/);
  await click(app, 'Reset all');
  await app.shows('.status', /back to their defaults/);
  await app.reload();
  await app.fires('KeyW', 'move');
});

test('a chord and a mouse button can be bound, Escape cancels and Delete clears', async (t) => {
  const app = await visit(t, MAP);
  await press(app, 'F2', 'Enter');
  await listening(app);
  await press(app, 'Escape');
  await app.shows('.status', /Cancelled/);
  await press(app, 'Enter');
  await listening(app);
  await app.keys.down('Shift');
  await press(app, 'KeyK');
  await app.keys.up('Shift');
  await focusIs(app, 'jump: Shift+K');
  await press(app, 'Delete');
  await focusIs(app, 'jump: none');

  await click(app, 'fire: F');
  await listening(app);
  await app.page.mouse.click(640, 400, { button: 'right' });
  await app.shows('.status', /now works fire/);
  await press(app, 'Escape');
  await isClosed(app);
  await app.page.hover('#surface');
  await app.page.mouse.down({ button: 'right' });
  await app.lit('fire');
});

test('damaged saved rebinds leave the defaults working, and the screen says so', async (t) => {
  const app = await visit(t);
  await app.page.evaluate(() => localStorage.setItem('keytick-playground.rebinds.tour', '{"version":'));
  await app.reload();
  await app.fires('Space', 'jump');
  await press(app, 'F2');
  await app.shows('.status', /damaged, so these are the defaults/);
});

test('the screen imports only the package, and the manual’s example runs on it', async (t) => {
  for (const file of readdirSync('js/playground/controls')) {
    const imports = readFileSync(`js/playground/controls/${file}`, 'utf8').matchAll(/from '(.*)'/g);
    for (const [, from] of imports) assert.match(from, /^(keytick|\.\/\w+\.js)$/);
  }
  const stdin = { contents: examples('docs/playground.md', 'ts')[0], loader: 'ts', resolveDir: 'js/playground' };
  const { outputFiles } = await build({ stdin, bundle: true, write: false, alias: { keytick: './js/playground/generated/index.js' } });
  const app = await visit(t);
  await app.page.goto('about:blank');
  await app.page.addScriptTag({ content: outputFiles[0].text });
  await press(app, 'F2', 'Enter');
  await listening(app);
  await press(app, 'KeyJ', 'Escape');
  await isClosed(app);
  assert.equal(await app.page.title(), '');
  await press(app, 'KeyJ');
  await eventually(async () => (await app.page.title()) === 'Jumped');
});
