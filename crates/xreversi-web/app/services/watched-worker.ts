/** A worker that owes an answer and says nothing for this many seconds is dead. */
const PATIENCE = 6;

/** A worker whose death is noticed, whether it throws or falls silent. */
export class WatchedWorker<In> {
  private timer: ReturnType<typeof setInterval> | undefined;

  /** `onMessage` says whether the worker still owes an answer. */
  constructor(
    private readonly worker: Worker,
    onMessage: (message: never) => boolean,
    private readonly onDeath: () => void,
  ) {
    worker.onmessage = ({ data }) => {
      this.relax();
      if (onMessage(data as never)) this.watch();
    };
    worker.onerror = (event) => {
      event.preventDefault();
      this.bury();
    };
  }

  post(message: In): void {
    this.worker.postMessage(message);
    this.watch();
  }

  terminate(): void {
    this.relax();
    this.worker.onmessage = this.worker.onerror = null;
    this.worker.terminate();
  }

  private watch(): void {
    // Ticks are counted, since a device that wakes from sleep runs an old timer at once.
    let seconds = 0;
    this.timer ??= setInterval(() => ++seconds >= PATIENCE && this.bury(), 1000);
  }

  private relax(): void {
    clearInterval(this.timer);
    this.timer = undefined;
  }

  private bury(): void {
    this.terminate();
    this.onDeath();
  }
}
