// The workers that think. Each question has one to itself, so that it can be stopped by ending that.

import { PlayerError } from './errors.js';
import { compile, dataFile, node } from './files.js';
import type { Question } from './generated/engine.js';
import type { FromWorker, ToWorker } from './messages.js';

/** More questions than this wait for their turn. A worker takes up to some 50 MB. */
const MOST_WORKERS = 4;

interface Thread {
  send: (message: ToWorker) => void;
  end: () => void;
  /** Says whether Node.js has to wait for it before it exits. */
  hold: (isHeld: boolean) => void;
}

function startThread(hear: (message: FromWorker) => void): Thread {
  if (node && !('document' in globalThis && 'Worker' in globalThis)) {
    // With the flags of this process, such as `--input-type`, the thread might not start.
    const { Worker: NodeWorker } = node('node:worker_threads');
    const worker = new NodeWorker(new URL(import.meta.resolve('./worker.js')), { execArgv: [] });
    worker.on('message', hear).on('error', (error) => hear({ crash: String(error) }));
    return {
      send: (message) => worker.postMessage(message),
      end: () => void worker.terminate(),
      hold: (isHeld) => (isHeld ? worker.ref() : worker.unref()),
    };
  }
  const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
  worker.onmessage = ({ data }: MessageEvent<FromWorker>) => hear(data);
  worker.onerror = () => hear({ crash: 'its worker could not be loaded' });
  return {
    send: (message) => worker.postMessage(message),
    end: () => worker.terminate(),
    hold: () => undefined,
  };
}

/** A thread, with the files that it has been sent. */
class Thinker {
  #hear: (message: FromWorker) => void = () => undefined;
  #paths = new Set<string>();
  readonly thread = startThread((message) => this.#hear(message));

  ask(message: ToWorker): Promise<FromWorker> {
    const files = message.files.filter(({ path }) => !this.#paths.has(path));
    for (const { path } of files) this.#paths.add(path);
    this.thread.hold(true);
    return new Promise((hear) => {
      this.#hear = hear;
      this.thread.send({ ...message, files });
    });
  }
}

const idle: Thinker[] = [];
/** The questions that have their turn, and the calls that give the others theirs. */
let busy = 0;
const waiting = new Set<() => void>();

/** Settles as `work` does, or with the signal's reason as soon as that aborts. */
function unlessAborted<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal?.reason as Error);
    if (signal?.aborted) abort();
    signal?.addEventListener('abort', abort);
    void work.then(resolve, reject).finally(() => signal?.removeEventListener('abort', abort));
  });
}

async function inTurn<T>(work: () => Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  const begin = { now: (): void => undefined };
  const turn = new Promise<void>((resolve) => (begin.now = resolve));
  const giveTurns = (): void => {
    for (const next of waiting) {
      if (busy === MOST_WORKERS) return;
      waiting.delete(next);
      busy += 1;
      next();
    }
  };
  waiting.add(begin.now);
  giveTurns();
  try {
    await unlessAborted(turn, signal);
    return await work();
  } finally {
    if (!waiting.delete(begin.now)) busy -= 1;
    giveTurns();
  }
}

/** Has a worker answer a question, for which it needs the files at these paths. */
export async function ask<T>(
  question: Question,
  paths: string[],
  signal?: AbortSignal,
): Promise<T> {
  signal?.throwIfAborted();
  const loading = Promise.all(paths.map(async (path) => ({ path, bytes: await dataFile(path) })));
  const [module, files] = await unlessAborted(Promise.all([compile('engine'), loading]), signal);
  return inTurn(async () => {
    const thinker = idle.pop() ?? new Thinker();
    let reply: FromWorker;
    try {
      reply = await unlessAborted(
        thinker.ask({ module, files, question: JSON.stringify(question) }),
        signal,
      );
      if ('crash' in reply) throw new PlayerError(`the engine has failed: ${reply.crash}`);
    } catch (error) {
      thinker.thread.end();
      throw error;
    }
    thinker.thread.hold(false);
    idle.push(thinker);
    if ('refusal' in reply) throw new PlayerError(reply.refusal);
    return JSON.parse(reply.answer) as T;
  }, signal);
}
