// Thinks, one job at a time.

import { initSync, runJob, supply } from '../generated/engine';
import type { FromEngine, ToEngine } from '../messages';

/** How often a search looks at its flag, in milliseconds. A look takes about one. */
const POLL_INTERVAL = 60;

const send = (message: FromEngine): void => postMessage(message);

function isThere(url: string): boolean {
  try {
    const request = new XMLHttpRequest();
    request.open('GET', url, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

/**
 * A busy worker gets no messages, and shared memory needs special headers. But whether an object
 * URL is still there can be asked without waiting for the page. While the page is being left, every
 * request may fail, so one counts only if the control answers between two that do not.
 */
const isRevoked = (flag: string, control: string): boolean =>
  !isThere(flag) && isThere(control) && !isThere(flag);

onmessage = ({ data: { module, files, job, flag, control } }: MessageEvent<ToEngine>) => {
  initSync({ module });
  for (const { path, bytes } of files) supply(path, bytes);
  let nextPoll = performance.now() + POLL_INTERVAL;
  let isStopped = false;
  const poll = (): boolean => {
    if (!isStopped && performance.now() >= nextPoll) {
      isStopped = isRevoked(flag, control);
      nextPoll = performance.now() + POLL_INTERVAL;
      send('alive');
    }
    return isStopped;
  };
  runJob(job, poll, (report) => send({ report }));
  send('done');
};
