// The package's own files, each of which is loaded once, when it is first needed.

/** A bundler finds a file only where it is spelled out in this way. */
const URLS: Partial<Record<string, () => URL>> = {
  rules: () => new URL('./generated/rules_bg.wasm', import.meta.url),
  library: () => new URL('./generated/library_bg.wasm', import.meta.url),
  engine: () => new URL('./generated/engine_bg.wasm', import.meta.url),
  'weights/6.bin': () => new URL('./weights/6.bin', import.meta.url),
  'weights/8.bin': () => new URL('./weights/8.bin', import.meta.url),
  'weights/10.bin': () => new URL('./weights/10.bin', import.meta.url),
  'weights/16.bin': () => new URL('./weights/16.bin', import.meta.url),
  'weights/20.bin': () => new URL('./weights/20.bin', import.meta.url),
  'books/8.book': () => new URL('./books/8.book', import.meta.url),
  'books/10.book': () => new URL('./books/10.book', import.meta.url),
};

/** Node.js, whose modules are asked for at run time so that no bundler looks for them. */
export const node: NodeJS.Process['getBuiltinModule'] | undefined = (
  globalThis as { process?: Partial<NodeJS.Process> }
).process?.getBuiltinModule;

/** Remembers each result, but tries again after a failure. */
function once<T>(load: (name: string) => Promise<T>): (name: string) => Promise<T> {
  const loaded = new Map<string, Promise<T>>();
  return (name) => {
    const result = loaded.get(name) ?? load(name);
    loaded.set(name, result);
    result.catch(() => loaded.delete(name));
    return result;
  };
}

async function load(name: string): Promise<Uint8Array<ArrayBuffer>> {
  const url = URLS[name]?.();
  if (!url) throw new Error(`the package has no ${name}`);
  if (node && url.protocol === 'file:') return node('node:fs/promises').readFile(url);
  const response = await fetch(url).catch((cause: unknown) => {
    throw new Error(`${url.href} could not be downloaded`, { cause });
  });
  // A server that has no such file may answer with a page.
  if (!response.ok || response.headers.get('content-type')?.includes('html')) {
    throw new Error(`the server has no ${url.href}`);
  }
  return new Uint8Array(await response.arrayBuffer());
}

export const dataFile = once(load);
export const compile = once(async (name) => WebAssembly.compile(await load(name)));
