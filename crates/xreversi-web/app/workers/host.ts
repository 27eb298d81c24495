// Holds the session, and keeps its time.

import { Host, initSync, type View } from '../generated/host';
import type { FromHost, ToHost } from '../messages';
import { today } from '../today';

/** Reports can come by the thousand, and the page need not draw each. In milliseconds. */
const REPORT_DELAY = 40;

let host: Host | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;
let timerDue = Infinity;
const lastSent = new Map<string, string>();

function updateBy(due: number): void {
  if (due >= timerDue) return;
  clearTimeout(timer);
  timerDue = due;
  timer = setTimeout(update, Math.ceil(due - performance.now()));
}

function update(): void {
  clearTimeout(timer);
  timerDue = Infinity;
  if (!host) return;
  updateBy(host.advance(performance.now()) ?? Infinity);
  postMessage({ effects: host.takeEffects(), view: changes(host.view()) } satisfies FromHost);
}

function changes(view: View): Partial<View> {
  const changed = Object.entries(view).filter(([key, value]) => {
    const [before, now] = [lastSent.get(key), JSON.stringify(value)];
    lastSent.set(key, now);
    return before !== now;
  });
  return Object.fromEntries(changed);
}

onmessage = ({ data }: MessageEvent<ToHost>) => {
  if ('start' in data) {
    initSync({ module: data.module });
    host = new Host(data.start);
  } else if ('book' in data) {
    host?.supply(data.book.path, data.book.bytes);
  } else {
    host?.handle(data.request, performance.now(), today());
    if (typeof data.request === 'object' && 'report' in data.request) {
      updateBy(performance.now() + REPORT_DELAY);
      return;
    }
  }
  update();
};
