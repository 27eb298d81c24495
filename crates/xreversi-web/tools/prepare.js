// Installs the packages, builds the WebAssembly, and writes its bindings for the game and for the
// npm package.
// It runs in a fresh clone, so it imports nothing that has to be installed.

import { spawnSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const TARGET = 'wasm32-unknown-unknown';
/** By the folder that their bindings go to. */
const MODULES = {
  'app/generated': ['host', 'library', 'engine'],
  'package/generated': ['rules', 'library', 'engine'],
};
const web = fileURLToPath(new URL('..', import.meta.url));
const root = join(web, '..', '..');

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(`\nxreversi-web: ${message}`);
  process.exit(1);
}

/**
 * Gives the command's output, or null if it fails. Its messages go to the terminal.
 * @param {string[]} command
 * @param {import('node:child_process').SpawnSyncOptions} options
 * @returns {string | null}
 */
function run([program = '', ...args], options = {}) {
  const { status, stdout } = spawnSync(program, args, {
    cwd: root,
    stdio: ['ignore', 'pipe', 'inherit'],
    maxBuffer: Infinity,
    ...options,
  });
  return status === 0 ? String(stdout) : null;
}

function installPackages() {
  const installed = statSync(join(web, 'node_modules/.package-lock.json'), {
    throwIfNoEntry: false,
  });
  if (installed && installed.mtimeMs >= statSync(join(web, 'package-lock.json')).mtimeMs) return;
  // Windows can start npm only through its shell.
  const options = { cwd: web, shell: process.platform === 'win32' };
  if (run(['npm', 'ci', '--include=dev', '--no-audit', '--no-fund'], options) === null) {
    fail('npm could not install the packages.');
  }
}

/** @returns {string} A cargo that can build for the target. */
function findCargo() {
  const hasTarget = () => {
    const folder = run(['rustc', '--print', 'target-libdir', '--target', TARGET]);
    return folder !== null && existsSync(folder.trim());
  };
  if (!hasTarget()) run(['rustup', 'target', 'add', TARGET], { timeout: 120_000 });
  if (hasTarget()) return 'cargo';
  const other = join(root, '.ci/msrv-cargo');
  if (run([other, '--version']) !== null) return other;
  return fail(
    `Rust cannot build for ${TARGET} here. Install Rust 1.89 or later from https://rustup.rs, and ` +
      `run "rustup target add ${TARGET}". Or put micromamba on PATH, which can install both.`,
  );
}

/**
 * Runs a cargo command that builds, and gives the paths of its programs.
 * @param {string} cargo
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} env
 * @returns {string[]}
 */
function build(cargo, [command = '', ...args], env = process.env) {
  const format = '--message-format=json-render-diagnostics';
  const messages = run([cargo, command, '--locked', format, ...args], { env });
  if (messages === null) fail('cargo could not build the game.');
  return (
    messages.match(/(?<="executable":)"[^"]+"/g)?.map((path) => String(JSON.parse(path))) ?? []
  );
}

installPackages();
const cargo = findCargo();
const flags = ['-Ctarget-feature=+simd128', '--cfg=xreversi_supplied_data'];
const web32 = ['-p', 'xreversi-web', '--profile', 'web', '--target', TARGET];
// This comes before any flags that the user has for their own processor.
const env = { ...process.env, CARGO_ENCODED_RUSTFLAGS: flags.join('\x1f') };
const modules = [
  // The first move waits for the host, which does no heavy work, so it alone is built for size.
  ...build(cargo, ['rustc', ...web32, '--bin=host', '--', '-Copt-level=z'], env),
  ...build(cargo, ['build', ...web32, '--bin=library', '--bin=engine', '--bin=rules'], env),
];
const [bindgen = ''] = build(cargo, ['build', '-p', 'xreversi-bindgen']);
for (const [folder, names] of Object.entries(MODULES)) {
  for (const name of names) {
    const module = modules.find((path) => path.endsWith(`${name}.wasm`)) ?? '';
    if (run([bindgen, module, join(web, folder)]) === null) fail('wasm-bindgen failed.');
  }
}
