// A fresh project outside the checkout, with the packed file installed as a user would install it.

import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after } from 'node:test';
import { fileURLToPath } from 'node:url';

export const WEB = fileURLToPath(new URL('..', import.meta.url));
export const fromRoot = (path) => readFileSync(join(WEB, '../..', path), 'utf8');

export function install() {
  const folder = mkdtempSync(join(tmpdir(), 'xreversi-user-'));
  after(() => rmSync(folder, { recursive: true }));
  const project = {
    folder,
    write: (name, text) => writeFileSync(join(folder, name), text),
    run: (program, ...args) => execFileSync(program, args, { cwd: folder, encoding: 'utf8' }),
    /** Runs one of our development tools, as a user would run their own. */
    tool: (name, ...args) => project.run(join(WEB, 'node_modules/.bin', name), ...args),
  };
  const [, version] = /^version = "(.*)"/m.exec(fromRoot('Cargo.toml'));
  project.write('package.json', '{ "private": true, "type": "module" }');
  project.run('npm', 'install', '--offline', '--no-audit', join(WEB, `xreversi-${version}.tgz`));
  return project;
}
