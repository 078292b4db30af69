// Bundles the page into dist/. With `--serve [PORT]` it then serves that folder on loopback, and
// bundles again whenever the page is loaded.

import { fileURLToPath } from 'node:url';
import { context } from 'esbuild';

const [serve, port] = process.argv.slice(2);
const here = fileURLToPath(new URL('.', import.meta.url));

const bundler = await context({
  absWorkingDir: here,
  entryPoints: { index: 'index.html', icon: 'icon.svg', main: 'src/main.ts', style: 'style/index.css' },
  loader: { '.html': 'copy', '.svg': 'copy', '.toml': 'text' },
  outdir: 'dist',
  bundle: true,
  minify: true,
  format: 'esm',
  target: 'es2022',
});

try {
  await bundler.rebuild();
  if (serve) {
    const server = await bundler.serve({ servedir: `${here}dist`, host: '127.0.0.1', ...(port && { port: Number(port) }) });
    console.log(`\nThe playground is at http://127.0.0.1:${server.port}/ (Ctrl+C stops it)`);
  } else {
    await bundler.dispose();
  }
} catch (error) {
  console.error(`error: ${error.message}`);
  process.exit(1);
}
