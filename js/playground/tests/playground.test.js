import assert from 'node:assert/strict';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { eventually } from '../../tests/support/wait.js';
import { PAD, linkTo, visit } from './page.js';

test('keys, the mouse and a pad light their actions', async (t) => {
  const app = await visit(t);
  await app.fires('Space', 'jump');
  await app.page.hover('#surface');
  await app.page.mouse.down();
  await app.lit('fire');
  await app.page.mouse.up();

  await app.plugPad();
  await app.sticks(1, 0, 0, 0);
  await app.padButton(PAD.south, 1);
  await app.lit('move', 'jump');
  await app.shows('[data-action=move] .value', /^1\.00, 0\.00$/);
  await app.page.waitForSelector('[data-control="Pad.South"].lit');
});

test('a phone plays by its on-screen controls and the drawn keys, with no sideways scroll', async (t) => {
  const app = await visit(t, '', { width: 360, height: 740, isMobile: true, hasTouch: true });
  assert.equal(await app.page.evaluate(() => document.documentElement.scrollWidth), 360);
  const touch = async (selector, across, down) => {
    const { x, y, width, height } = await (await app.page.$(selector)).boundingBox();
    return app.page.touchscreen.touchStart(x + width * across, y + height * down);
  };
  const thumb = await touch('#surface', 0.86, 0.7);
  await app.lit('jump');
  await thumb.end();
  const finger = await touch('[data-control=KeyW]', 0.5, 0.5);
  await app.lit('move');
  await finger.end();
  await app.lit();
});

test('an error is marked in place while the last good map runs on', async (t) => {
  const app = await visit(t);
  await app.write('[actions]\n"🦘" = ["W", "Spcae"]');
  await app.shows('#problems', /Line 2 .*Spcae.*Space/);
  await app.shows('.cm-lintRange-error', /^"Spcae"$/);
  await app.fires('Space', 'jump');

  await app.write('[actions]\nhop = "H"\nskip = "H"');
  await app.shows('#problems', /Line 3 .*also drives.*hop/);
  await app.fires('KeyH', 'hop', 'skip');
});

test('an edit lives in the address, and its text stays text', async (t) => {
  const name = '<img src=x onerror=boom()>é';
  const author = await visit(t);
  await author.write(`[actions]\n__proto__ = "K"\n[contexts."${name}"]\nactive = true\nactions."${name}" = "J"`);
  await author.page.click('#share');
  await author.shows('#toast', /holds the whole map/);

  const friend = await visit(t, await author.page.evaluate(() => location.hash));
  await friend.fires('KeyJ', name);
  await friend.fires('KeyK', '__proto__');
  await friend.page.click('#open-controls');
  await friend.shows('dialog', /<img src=x/);
  assert.equal(await friend.page.$('img[src=x]'), null);
});

test('a link that is cut short or inflates past the limit says so', async (t) => {
  for (const hash of [linkTo('[actions]\njump = "J"').slice(0, -3), linkTo(' '.repeat(5 << 20))]) {
    const app = await visit(t, hash);
    await app.shows('#toast', /cut short, damaged or over 4 MiB/);
    await app.fires('Space', 'jump');
  }
});

test('every ready map opens clean, and Back returns to an edit', async (t) => {
  const app = await visit(t, linkTo('\ufeff[actions]\r\nmine = "M"\r\n'));
  await app.fires('KeyM', 'mine');
  for (const [preset, action] of Object.entries({ platformer: 'run', shooter: 'holster', fighter: 'fireball', menus: 'secret', tour: 'heal' })) {
    await app.page.click(`a[href="#${preset}"]`);
    await app.page.waitForSelector(`[data-action=${action}]`);
    assert.equal(await app.text('#verdict'), 'Applied');
  }
  await app.page.evaluate(() => history.go(-5));
  await app.page.waitForSelector('[data-action=mine]');
});

test('an action says why it did not fire', async (t) => {
  const app = await visit(t, '#platformer');
  await app.keys.down('KeyS');
  await app.keys.down('Space');
  await app.shows('[data-action=jump] .why', /taken by S\+Space/);
  await app.keys.up('Space');

  await app.page.click('[data-context=paused]');
  await app.page.click('[data-action=dash] summary');
  await app.shows('[data-action=dash] dd', /hidden by the context paused/);
  await app.fires('Space');
});

test('frozen timers keep a hold from filling its ring and a buffer from running out', async (t) => {
  const app = await visit(t);
  const progress = () => app.page.$eval('[data-action=heal] .gauge', (gauge) => Number(gauge.style.getPropertyValue('--progress')));
  await app.page.click('#freeze');
  await app.keys.press('Space');
  await app.keys.down('KeyR');
  await app.shows('[data-action=heal] .why', /not yet held/);
  await app.lit();
  await app.shows('[data-action=jump] .value', /buffered/);
  assert.equal(await progress(), 0);

  await app.page.click('#freeze');
  await app.lit('heal');
  assert.equal(await progress(), 1);
  await app.shows('[data-action=jump] .value', /^$/);
});

test('facing mirrors a motion', async (t) => {
  const app = await visit(t, linkTo('[actions]\nstick = "WASD"\nhit = "J"\nlunge = { motion = "6", over = "stick", button = "hit", within = 60 }'));
  await app.page.click('#facing');
  await app.keys.down('KeyA');
  await app.keys.down('KeyJ');
  await app.page.waitForSelector('[data-action=lunge].lit');
});

test('a keyboard reaches the page even under a map that binds its keys', async (t) => {
  const app = await visit(t, linkTo('[actions]\ngreedy = ["Tab", "Enter", "Space"]'));
  await app.page.focus('#facing');
  await app.keys.down('Shift');
  await app.keys.press('Tab');
  await app.keys.up('Shift');
  await app.keys.press('Enter');
  await app.page.waitForSelector('#freeze[aria-pressed=true]');
  await app.keys.press('Escape');
  await app.fires('Enter', 'greedy');
});

test('a tape is recorded, downloaded, loaded under another map and scrubbed', async (t) => {
  const folder = await mkdtemp(join(tmpdir(), 'keytick-'));
  t.after(() => rm(folder, { recursive: true }));
  const player = await visit(t);
  await player.keys.down('KeyW');
  await player.lit('move');
  await player.page.click('#record');
  await player.tick();
  await player.keys.up('KeyW');
  await player.keys.down('Space');
  await player.lit('jump');
  await player.page.click('#record');
  const session = await player.page.createCDPSession();
  await session.send('Page.setDownloadBehavior', { behavior: 'allow', downloadPath: folder });
  await player.page.locator('#download').click();
  const file = join(folder, 'playground.tape');
  const bytes = await eventually(async () => ((await readFile(file)).length > 0 ? readFile(file) : false));

  const app = await visit(t, '#menus');
  const load = async (path) => (await app.page.$('#tape-file')).uploadFile(path);
  await load(file);
  await app.page.waitForSelector('[data-action=heal]');
  await app.page.focus('#scrub');
  await app.keys.press('Home');
  await app.keys.press('ArrowRight');
  await app.lit('move');
  await app.keys.press('End');
  await app.lit('jump');
  await app.page.click('#eject');
  await app.fires('Space', 'confirm');

  bytes[20] ^= 1;
  await writeFile(join(folder, 'flipped.tape'), bytes);
  await load(join(folder, 'flipped.tape'));
  await app.shows('#toast', /flipped\.tape: .*damaged/);
  await app.fires('Space', 'confirm');
});

test('the flight game is a click away', async (t) => {
  const app = await visit(t);
  const [response] = await Promise.all([app.page.waitForNavigation(), app.page.click('a[href="flight/"]')]);
  assert.equal(response.status(), 200);
  assert.match(await app.page.title(), /flight/i);
});
