// WebKitGTK through its WebDriver, dressed as the few parts of Puppeteer that the tests use.

import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { eventually } from './wait.js';

/** The driver cannot choose a port by itself. */
async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await new Promise((closed) => server.close(closed));
  return port;
}

/** Starts WebKit in a window on `display`. It has no headless mode. */
export async function launchWebKit(display, patience) {
  const port = await freePort();
  const env = { ...process.env, DISPLAY: display, GDK_BACKEND: 'x11', NO_AT_BRIDGE: '1', WEBKIT_DISABLE_COMPOSITING_MODE: '1' };
  // In a group of its own, so that the browser ends with it.
  const driver = spawn(process.env.KEYTICK_WEBKIT ?? 'WebKitWebDriver', ['--host=127.0.0.1', `--port=${port}`], { env, stdio: 'ignore', detached: true });
  await once(driver, 'spawn');
  const close = async () => void process.kill(-driver.pid);
  const send = async (path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, body && { method: 'POST', body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  try {
    await eventually(() => send('/status'), patience);
    const { sessionId } = await send('/session', { capabilities: {} });
    const page = new Page((path, body) => send(`/session/${sessionId}${path}`, body));
    await page.send('/window/rect', { x: 0, y: 0, width: 1200, height: 860 });
    return { pages: async () => [page], close };
  } catch (error) {
    await close();
    throw error;
  }
}

class Page extends EventEmitter {
  constructor(send) {
    super();
    this.send = send;
  }

  async goto(url) {
    await this.send('/url', { url });
    await this.evaluate(() => {
      const errors = (globalThis.uncaught = []);
      // As in the other browsers, an error that the page's own listener handles does not count.
      addEventListener('error', (event) => setTimeout(() => event.defaultPrevented || errors.push(event.message)));
      addEventListener('unhandledrejection', (event) => errors.push(String(event.reason)));
    });
  }

  /** Runs a function or an expression. Arguments and the result travel as JSON. What the page has thrown since `goto` comes along. */
  async evaluate(work, ...args) {
    const expression = typeof work === 'string' ? work : `(${work})(...JSON.parse(json))`;
    const script = `const [json, done] = arguments;
      (async () => ({ result: await (${expression}) }))()
        .catch((error) => ({ failure: String(error) }))
        .then((answer) => done(JSON.stringify({ ...answer, uncaught: globalThis.uncaught?.splice(0) })));`;
    const { result, failure, uncaught = [] } = JSON.parse(await this.send('/execute/async', { script, args: [JSON.stringify(args)] }));
    for (const message of uncaught) this.emit('pageerror', new Error(message));
    if (failure) throw new Error(failure);
    return result;
  }

  async screenshot({ path }) {
    writeFileSync(path, await this.send('/screenshot'), 'base64');
  }
}
