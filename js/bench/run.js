// Times the package in Chromium beside its rivals. `cargo xtask bench-js` runs this.

import { writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { launch } from '../tests/support/browser.js';
import { serve } from '../tests/support/server.js';

const SCENES = {
  'events handed over': { dom: false, withEvents: true, ticks: 3200 },
  'events through the DOM': { dom: true, withEvents: true, ticks: 320 },
  'no events': { dom: false, withEvents: false, ticks: 3200 },
};

await build({ entryPoints: ['js/bench/page.js'], bundle: true, format: 'esm', outdir: 'target/bench-js' });
writeFileSync('target/bench-js/index.html', '<script type="module" src="page.js"></script>');
const server = await serve({ '/': 'target/bench-js' });

/** Each figure comes from a new browser, so that no compiled code is left from another. */
async function inFreshPage(work) {
  const browser = await launch('chromium', { args: ['--enable-precise-memory-info'] });
  try {
    const page = await browser.newPage();
    await page.goto(server.url);
    return await work(page);
  } finally {
    await browser.close();
  }
}

/** Milliseconds to a first tick: by the clock, and of the main thread's own time. */
async function coldStart(page) {
  // A browser is busy with its own start for a while.
  await new Promise((rested) => setTimeout(rested, 3000));
  const session = await page.createCDPSession();
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const threadTime = async () => (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ThreadTime').value;
  await page.evaluate(() => {});
  const before = await threadTime();
  return [await page.evaluate(() => window.ready()), 1000 * ((await threadTime()) - before)];
}

try {
  const table = {};
  for (const [scene, options] of Object.entries(SCENES)) {
    const times = await inFreshPage((page) => page.evaluate((options) => window.measure(options), options));
    const rival = Math.min(times['Map and Set'], times['game-inputs']);
    for (const [name, time] of Object.entries(times)) (table[name] ??= {})[scene] = `${time.toFixed(0)} ns, ${(rival / time).toFixed(2)}x`;
  }
  console.table(table);
  const garbage = await inFreshPage((page) => page.evaluate(() => [window.garbage(false), window.garbage(true)]));
  console.log(`Garbage a tick: ${garbage[0].toFixed(1)} bytes with no events, ${garbage[1].toFixed(1)} with four`);
  const starts = [];
  for (let round = 0; round < 5; round++) starts.push(await inFreshPage(coldStart));
  const [clock, thread] = [0, 1].map((at) => Math.min(...starts.map((start) => start[at])).toFixed(1));
  console.log(`Ready in ${clock} ms (${thread} ms of the main thread), the best of five cold starts`);
} finally {
  server.close();
}
