// Thinks, one question at a time, in a page's worker or a thread of Node.js.

import { answer, initSync, supply } from './generated/engine.js';
import type { FromWorker, ToWorker } from './messages.js';

function reply({ module, files, question }: ToWorker): FromWorker {
  try {
    initSync({ module });
    for (const { path, bytes } of files) supply(path, bytes);
    return { answer: answer(question) };
  } catch (error) {
    const isRefusal = error instanceof Error && error.constructor === Error;
    return isRefusal ? { refusal: error.message } : { crash: String(error) };
  }
}

const { process } = globalThis as { process?: Partial<NodeJS.Process> };
const port = process?.getBuiltinModule?.('node:worker_threads').parentPort;
if (port) port.on('message', (message: ToWorker) => port.postMessage(reply(message)));
else onmessage = ({ data }: MessageEvent<ToWorker>) => postMessage(reply(data));
