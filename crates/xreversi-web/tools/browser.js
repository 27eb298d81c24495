// Chromium, and a plain file server with the built game in a sub-folder, for tests and benchmarks.

import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { delimiter, extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

export const DIST = fileURLToPath(new URL('../dist', import.meta.url));
const FOLDER = '/some/folder/';
/** @type {Record<string, string>} */
const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};

/** @returns {Promise<import('playwright-core').Browser>} */
export function launch() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = ['chromium', 'chromium-browser', 'google-chrome']
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync);
  const executablePath = process.env.XREVERSI_CHROMIUM ?? onPath;
  if (!executablePath) throw new Error('put chromium on PATH, or name it in XREVERSI_CHROMIUM');
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}

/**
 * @typedef {object} Site
 * @property {string} url
 * @property {{ path: string, body: Buffer }[]} served
 * @property {(path: string, body: Buffer) => Buffer | null} alter Null breaks the connection.
 * @property {() => void} close
 */

/**
 * @param {string} root The folder to serve.
 * @returns {Promise<Site>}
 */
export async function serve(root = DIST) {
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? '', site.url);
    const path = pathname.slice(FOLDER.length) || 'index.html';
    const isThere = pathname.startsWith(FOLDER) && existsSync(join(root, path));
    const body = isThere ? site.alter(path, readFileSync(join(root, path))) : Buffer.of();
    if (body === null) return void response.destroy();
    site.served.push({ path, body });
    const type = TYPES[extname(path)] ?? 'application/octet-stream';
    response.writeHead(isThere ? 200 : 404, { 'content-type': type }).end(body);
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', () => listening(null)));
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  /** @type {Site} */
  const site = {
    url: `http://127.0.0.1:${port}${FOLDER}`,
    served: [],
    alter: (_, body) => body,
    close: () => server.close().closeAllConnections(),
  };
  return site;
}
