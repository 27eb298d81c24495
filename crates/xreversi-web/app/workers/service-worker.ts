// Keeps the page, its scripts and its WebAssembly as one set, so that the game works offline and
// never mixes two versions. The weights and the books are kept by services/downloads.ts.

declare const self: ServiceWorkerGlobalScope;
/** Put at the top by vite.config.ts. */
declare const BUILD: { version: string; files: string[] };

const { scope } = self.registration;
/** Copies of the game in other folders of the same site have caches of their own. */
const SETS = `xreversi set ${scope} `;
const isData = (file: string): boolean => /\.(bin|book)$/.test(file);

async function install(): Promise<void> {
  const files = BUILD.files.filter((file) => !isData(file));
  // Only the assets have their content in their names.
  const request = (file: string): Request =>
    new Request(file, { cache: file.startsWith('assets/') ? 'default' : 'no-cache' });
  const cache = await caches.open(SETS + BUILD.version);
  try {
    await cache.addAll(files.map(request));
    const page = (await (await cache.match('index.html'))?.text()) ?? '';
    const named = page.match(/assets\/[\w.-]+/g) ?? [];
    if (named.length === 0 || !named.every((file) => files.includes(file))) {
      throw new Error('the page is of another version, as it may be during an upload');
    }
  } catch (error) {
    await caches.delete(SETS + BUILD.version);
    throw error;
  }
  await self.skipWaiting();
}

/** The set before this one stays, for the pages that are still open on it. */
async function activate(): Promise<void> {
  const sets = (await caches.keys()).filter((name) => name.startsWith(SETS));
  const older = sets.filter((name) => name !== SETS + BUILD.version).slice(0, -1);
  await Promise.all(older.map((name) => caches.delete(name)));
  const data = await caches.open(`xreversi data ${scope}`);
  for (const request of await data.keys()) {
    if (!BUILD.files.includes(request.url.slice(scope.length))) await data.delete(request);
  }
  await self.clients.claim();
}

async function respond(request: Request): Promise<Response> {
  const path = new URL(request.url).pathname.slice(new URL(scope).pathname.length) || 'index.html';
  const cacheName = SETS + BUILD.version;
  const kept = await caches.match(path, path.startsWith('assets/') ? {} : { cacheName });
  // Some hosts redirect index.html to its folder, and a navigation refuses such a response.
  return kept?.redirected ? new Response(kept.body, kept) : (kept ?? fetch(request));
}

self.addEventListener('install', (event) => event.waitUntil(install()));
self.addEventListener('activate', (event) => event.waitUntil(activate()));
self.addEventListener('fetch', (event) => {
  const { method, url } = event.request;
  if (method === 'GET' && url.startsWith(scope) && !isData(url)) {
    event.respondWith(respond(event.request));
  }
});
