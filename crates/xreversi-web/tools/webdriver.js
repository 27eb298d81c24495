// Firefox and WebKitGTK as Debian has them, which Playwright cannot drive, over plain WebDriver.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';

/** With no names resolved, Firefox can reach nothing but the address that it is given. */
const QUIET_FIREFOX = {
  'network.dns.disabled': true,
  'network.proxy.type': 0,
  'network.trr.mode': 5,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'app.normandy.enabled': false,
  'browser.safebrowsing.provider.mozilla.updateURL': '',
  'datareporting.policy.dataSubmissionEnabled': false,
  'dom.push.connection.enabled': false,
  'media.gmp-manager.updateEnabled': false,
};

/** @type {Record<string, (port: number, home: string) => [string[], object]>} */
const BROWSERS = {
  Firefox: (port, home) => [
    [
      'geckodriver',
      '--port',
      `${port}`,
      '--websocket-port',
      '0',
      '--binary',
      '/usr/lib/firefox-esr/firefox-esr',
    ],
    {
      'moz:firefoxOptions': {
        args: ['-headless'],
        prefs: { ...QUIET_FIREFOX, 'browser.download.folderList': 2, 'browser.download.dir': home },
      },
    },
  ],
  // Its MiniBrowser has no networking of its own.
  WebKitGTK: (port) => [['xvfb-run', '--auto-servernum', 'WebKitWebDriver', `--port=${port}`], {}],
};

/** @returns {Promise<number>} */
async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  await once(server.close(), 'close');
  return port;
}

/**
 * Tries until it gets something true, or the time is up.
 * @template T
 * @param {() => Promise<T> | T} attempt
 * @returns {Promise<T>}
 */
export async function until(attempt) {
  const end = Date.now() + Number(process.env.XREVERSI_PATIENCE ?? 90_000);
  for (;;) {
    try {
      const result = await attempt();
      if (result) return result;
      throw new Error(`it never came true: ${attempt.toString()}`);
    } catch (error) {
      if (Date.now() > end) throw error;
    }
    await new Promise((wake) => setTimeout(wake, 100));
  }
}

/**
 * @typedef {object} Driven
 * @property {(path: string, body?: object) => Promise<unknown>} post A command of the session.
 * @property {() => Promise<void>} close
 */

/**
 * @param {string} name
 * @param {string} home An empty folder, for the profile and the downloads.
 * @returns {Promise<Driven>}
 */
export async function drive(name, home) {
  const port = await freePort();
  const [[program = '', ...args] = [], alwaysMatch] = BROWSERS[name]?.(port, home) ?? [];
  const folders = { HOME: home, XDG_CACHE_HOME: home, XDG_CONFIG_HOME: home, XDG_DATA_HOME: home };
  const driver = spawn(program, args, {
    detached: true,
    stdio: 'ignore',
    env: { ...process.env, ...folders },
  });
  await once(driver, 'spawn');
  /** @type {(method: string, path: string, body?: object) => Promise<unknown>} */
  const call = async (method, path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      headers: { 'content-type': 'application/json' },
      body: body ? JSON.stringify(body) : null,
    });
    const { value } = /** @type {{ value: unknown }} */ (await response.json());
    if (!response.ok) throw new Error(`${path}: ${JSON.stringify(value)}`);
    return value;
  };
  const stop = async () => {
    if (driver.pid === undefined || driver.exitCode !== null) return;
    process.kill(-driver.pid);
    await once(driver, 'exit');
  };
  try {
    await until(() => call('GET', '/status'));
    const started = await call('POST', '/session', { capabilities: { alwaysMatch } });
    const session = `/session/${/** @type {{ sessionId: string }} */ (started).sessionId}`;
    return {
      post: (path, body = {}) => call('POST', session + path, body),
      close: () => call('DELETE', session).then(stop, stop),
    };
  } catch (error) {
    await stop();
    throw error;
  }
}
