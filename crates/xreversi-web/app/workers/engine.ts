// Thinks, one job at a time.

import { initSync, runJob, supply } from '../generated/engine';
import type { FromEngine, ToEngine } from '../messages';

/** How often a search looks at its flag, in milliseconds. A look takes about one. */
const POLL_INTERVAL = 60;

const send = (message: FromEngine): void => postMessage(message);

/**
 * A busy worker gets no messages, and shared memory needs special headers. But whether an object
 * URL is still there can be asked without waiting for the page.
 */
function isRevoked(flag: string): boolean {
  try {
    const request = new XMLHttpRequest();
    request.open('GET', flag, false);
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}

onmessage = ({ data: { module, files, job, flag } }: MessageEvent<ToEngine>) => {
  initSync({ module });
  for (const { path, bytes } of files) supply(path, bytes);
  let nextPoll = performance.now() + POLL_INTERVAL;
  let isStopped = false;
  const poll = (): boolean => {
    if (!isStopped && performance.now() >= nextPoll) {
      isStopped = isRevoked(flag);
      nextPoll = performance.now() + POLL_INTERVAL;
      send('alive');
    }
    return isStopped;
  };
  runJob(job, poll, (report) => send({ report }));
  send('done');
};
