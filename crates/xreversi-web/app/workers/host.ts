// Holds the session, and keeps its time.

import { Host, initSync, type View } from '../generated/host';
import type { FromHost, HostStart, ToHost } from '../messages';
import { today } from '../today';
import { keep, keptFor, latestGame, moveOver } from './keeping';

/** Reports can come by the thousand, and the page need not draw each. In milliseconds. */
const REPORT_DELAY = 40;
/** A database that is busy for this many milliseconds does not hold up the start, or a link. */
const STORAGE_PATIENCE = 3000;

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
  void keep(host, update);
}

function changes(view: View): Partial<View> {
  const changed = Object.entries(view).filter(([key, value]) => {
    const [before, now] = [lastSent.get(key), JSON.stringify(value)];
    lastSent.set(key, now);
    return before !== now;
  });
  return Object.fromEntries(changed);
}

const withPatience = (found: Promise<string | null>): Promise<string | null> =>
  Promise.race([found, new Promise<null>((settle) => setTimeout(settle, STORAGE_PATIENCE, null))]);

async function start({ module, start, older, blank }: HostStart): Promise<void> {
  initSync({ module });
  const find = async (): Promise<string | null> => {
    const moved = await moveOver(older).catch(() => []);
    if (moved.length > 0) postMessage({ moved } satisfies FromHost);
    return start.game ?? latestGame([...older, ...(blank ? [blank] : [])]);
  };
  host = new Host({ ...start, game: (await withPatience(find())) ?? start.game });
}

/** Messages wait their turn, since the start waits for the database. */
let turn = Promise.resolve();
onmessage = ({ data }: MessageEvent<ToHost>) => {
  turn = turn.then(() => take(data)).catch(reportError);
};

async function take(data: ToHost): Promise<void> {
  if ('start' in data) {
    await start(data);
  } else if ('book' in data) {
    host?.supply(data.book.path, data.book.bytes);
  } else {
    if (host && typeof data.request === 'object' && 'open_link' in data.request) {
      // The last move that was made here must be in the kept game first.
      const { open_link } = data.request;
      const kept = keep(host, update).then(() => keptFor(open_link.link));
      open_link.kept = await withPatience(kept.catch(() => null));
    }
    host?.handle(data.request, performance.now(), today());
    if (typeof data.request === 'object' && 'report' in data.request) {
      updateBy(performance.now() + REPORT_DELAY);
      return;
    }
  }
  update();
}
