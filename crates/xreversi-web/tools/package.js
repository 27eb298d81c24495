// Compiles the npm package, gathers its files, and packs them into xreversi-VERSION.tgz here.

import { execSync } from 'node:child_process';
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const web = fileURLToPath(new URL('..', import.meta.url));
const [root, staged] = [join(web, '..', '..'), join(web, 'node_modules/.tmp/xreversi')];

/** @type {Record<string, string>} By their place in the package. */
const COPIED = {
  generated: join(web, 'package/generated'),
  weights: join(root, 'crates/xreversi-ai/weights'),
  books: join(root, 'crates/xreversi-ai/books'),
  'README.md': join(web, 'package/README.md'),
  'LICENSE-MIT': join(root, 'LICENSE-MIT'),
  'LICENSE-APACHE': join(root, 'LICENSE-APACHE'),
};

/** @param {string} command */
const run = (command) => execSync(command, { cwd: web, stdio: 'inherit' });

rmSync(staged, { recursive: true, force: true });
run('tsc --project package --noEmit false --declaration --outDir node_modules/.tmp/xreversi');
for (const [name, from] of Object.entries(COPIED)) {
  cpSync(from, join(staged, name), { recursive: true });
}
const version = /^version = "(.*)"/m.exec(readFileSync(join(root, 'Cargo.toml'), 'utf8'))?.[1];
const manifest = JSON.parse(readFileSync(join(web, 'package/manifest.json'), 'utf8'));
writeFileSync(join(staged, 'package.json'), JSON.stringify({ ...manifest, version }, null, 2));
run('npm pack --loglevel=warn ./node_modules/.tmp/xreversi');
