import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';

const skip = process.env.KEYTICK_QUICK && 'a quick build is not small';

/** The most that each entry may weigh in KiB, minified and gzipped: a little above what it does, so that none grows unnoticed. */
const CEILINGS = { 'index.js': 304, 'lite.js': 201, 'rollback.js': 318, 'wasm-file.js': 327 };

for (const [file, ceiling] of Object.entries(CEILINGS)) {
  test(`${file} is at most ${ceiling} KiB`, { skip }, async (t) => {
    const { outputFiles } = await build({ entryPoints: [`dist/${file}`], bundle: true, minify: true, format: 'esm', write: false });
    const downloads = [outputFiles[0].contents, ...(file === 'wasm-file.js' ? [readFileSync('dist/keytick.wasm')] : [])];
    const size = downloads.reduce((sum, bytes) => sum + gzipSync(bytes, { level: 9 }).length, 0) / 1024;
    t.diagnostic(`${size.toFixed(1)} KiB`);
    assert.ok(size <= ceiling, `it is ${size.toFixed(1)} KiB`);
  });
}

// One `{:?}`, or `Debug` on a trait that is used as an object, is enough to bring in 25 KiB.
test("the wasm holds no panic's text, no debug formatting and no path of the building machine", { skip }, () => {
  const found = readFileSync('dist/keytick.wasm', 'latin1').match(/\/(home|root|Users|tmp)\/|index\.crates|\w\.rs\0|called `\w+::unwrap\(|0e0|NaNinf/);
  assert.equal(found?.[0], undefined);
});
