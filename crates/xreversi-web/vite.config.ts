import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { defineConfig, type Plugin } from 'vite';

const SERVICE_WORKER = 'service-worker.js';

/** Tells the service worker the files of this build, and so changes it whenever any of them does. */
function listFiles(): Plugin {
  return {
    name: 'list-files',
    writeBundle({ dir = 'dist' }) {
      const files = readdirSync(dir, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile() && entry.name !== SERVICE_WORKER)
        .map((entry) => relative(dir, join(entry.parentPath, entry.name)).replaceAll('\\', '/'))
        .sort();
      const hash = createHash('sha256');
      for (const file of files) hash.update(file).update(readFileSync(join(dir, file)));
      const build = { version: hash.digest('hex').slice(0, 16), files };
      const path = join(dir, SERVICE_WORKER);
      writeFileSync(path, `const BUILD=${JSON.stringify(build)};${readFileSync(path, 'utf8')}`);
    },
  };
}

export default defineConfig({
  base: './',
  appType: 'mpa',
  plugins: [listFiles()],
  preview: { host: '127.0.0.1' },
  build: {
    // The content security policy allows no data: URL and no inline script.
    assetsInlineLimit: 0,
    modulePreload: false,
    rolldownOptions: {
      input: { page: 'index.html', worker: 'app/workers/service-worker.ts' },
      output: {
        entryFileNames: ({ name }) =>
          name === 'worker' ? SERVICE_WORKER : 'assets/page-[hash].js',
      },
    },
  },
});
