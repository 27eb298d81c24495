// What the page fetches after its script: WebAssembly, weights and books. Each comes once.

import type { DataFile } from '../messages';

const AI = '../../../xreversi-ai/';
const DATA_URLS = import.meta.glob<string>('../../../xreversi-ai/{weights,books}/*.{bin,book}', {
  query: '?url',
  import: 'default',
  eager: true,
});
/** The service worker takes out of this what a new version does not use. */
const CACHE = `xreversi data ${new URL('.', location.href).href}`;

export const DATA_PATHS = Object.keys(DATA_URLS).map((key) => key.slice(AI.length));

/** Remembers each result, but tries again after a failure. */
function once<T>(load: (key: string) => Promise<T>): (key: string) => Promise<T> {
  const known = new Map<string, Promise<T>>();
  return (key) => {
    const result = known.get(key) ?? load(key);
    known.set(key, result);
    result.catch(() => known.delete(key));
    return result;
  };
}

async function download(url: string): Promise<ArrayBuffer> {
  const response = await fetch(url);
  // A hotel's network, or a host that has no such file, may answer with a page.
  if (!response.ok || response.headers.get('content-type')?.includes('html')) {
    throw new Error(`the server has no ${url}`);
  }
  return response.arrayBuffer();
}

export const compile = once(async (url) => WebAssembly.compile(await download(url)));

export const dataFile = once(async (path): Promise<DataFile> => {
  const url = DATA_URLS[AI + path] ?? path;
  // Where there is no cache, or it is full, the file is fetched on every visit.
  const cache = await (async () => caches.open(CACHE))().catch(() => undefined);
  const kept = await cache?.match(url);
  const buffer = await (kept?.arrayBuffer() ?? download(url));
  if (!kept) await cache?.put(url, new Response(buffer)).catch(() => undefined);
  return { path, bytes: new Uint8Array(buffer) };
});
