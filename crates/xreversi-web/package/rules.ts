// The rules are loaded with the package, so that a game needs no waiting.

import { compile } from './files.js';
import init from './generated/rules.js';

await init({ module_or_path: await compile('rules') });

export * from './generated/rules.js';
