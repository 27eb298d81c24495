import engineUrl from '../generated/engine_bg.wasm?url';
import type { FromEngine, ToEngine } from '../messages';
import { compile, dataFile } from './downloads';
import { WatchedWorker } from './watched-worker';

/** A job that kills this many workers is given up. */
const MOST_DEATHS = 3;
/** After a job is cancelled, the next waits this many milliseconds, since a key may be held down. */
const REST = 150;

export type EngineTrouble = 'downloading' | 'unreachable' | 'failing';

interface Job {
  text: string;
  files: string[];
  isHurried: boolean;
  deaths: number;
}

export const engineModule = (): Promise<WebAssembly.Module> => compile(engineUrl);

/** Runs the latest job that it was given, in a worker that it replaces if that dies. */
export class Engine {
  trouble: EngineTrouble | null = null;
  private worker: WatchedWorker<ToEngine> | undefined;
  private control = URL.createObjectURL(new Blob());
  private rested = 0;
  private supplied = new Set<string>();
  private wanted: Job | undefined;
  /** It may be one that was stopped, and has yet to notice. */
  private running: { job: Job; flag: string } | undefined;

  constructor(
    private readonly onReport: (report: string) => void,
    private readonly onTroubleChange: () => void,
  ) {}

  run(text: string, files: string[]): void {
    this.stop();
    this.wanted = { text, files, isHurried: false, deaths: 0 };
    this.retry();
  }

  hurry(): void {
    if (this.wanted) this.wanted.isHurried = true;
    this.lowerFlag();
  }

  stop(): void {
    if (this.wanted) this.rested = performance.now() + REST;
    this.wanted = undefined;
    this.lowerFlag();
    this.setTrouble(null);
  }

  /** Starts the job that is wanted, if it is not running. */
  retry(): void {
    if (this.wanted && !this.running) void this.start(this.wanted);
  }

  /** Runs the job that is wanted again, in a new worker. */
  restart(): void {
    this.control = URL.createObjectURL(new Blob());
    if (!this.running) return;
    this.worker?.terminate();
    this.dropWorker();
    this.retry();
  }

  private async start(job: Job): Promise<void> {
    const slow = setTimeout(() => job === this.wanted && this.setTrouble('downloading'), 500);
    const needs = Promise.all([engineModule(), Promise.all(job.files.map(dataFile))]);
    const fetched = await needs.catch(() => undefined);
    clearTimeout(slow);
    const rest = this.rested - performance.now();
    if (rest > 0) await new Promise((wake) => setTimeout(wake, rest));
    if (job !== this.wanted || this.running) return;
    this.setTrouble(fetched ? null : 'unreachable');
    if (!fetched) return;

    const [module, all] = fetched;
    const files = all.filter(({ path }) => !this.supplied.has(path));
    for (const { path } of files) this.supplied.add(path);
    const flag = URL.createObjectURL(new Blob());
    this.running = { job, flag };
    this.worker ??= new WatchedWorker(
      new Worker(new URL('../workers/engine.ts', import.meta.url)),
      (message: FromEngine) => this.take(message),
      () => this.replaceWorker(),
    );
    this.worker.post({ module, files, job: job.text, flag, control: this.control });
    if (job.isHurried) this.lowerFlag();
  }

  private take(message: FromEngine): boolean {
    const isWanted = this.running?.job === this.wanted;
    if (message === 'done') {
      if (isWanted) this.wanted = undefined;
      this.endRun();
      this.retry();
    } else if (message !== 'alive' && isWanted) {
      this.onReport(message.report);
    }
    return message !== 'done';
  }

  private replaceWorker(): void {
    const job = this.running?.job;
    this.dropWorker();
    if (job && job === this.wanted && ++job.deaths % MOST_DEATHS === 0) this.setTrouble('failing');
    else this.retry();
  }

  private dropWorker(): void {
    this.endRun();
    this.worker = undefined;
    this.supplied.clear();
  }

  private endRun(): void {
    this.lowerFlag();
    this.running = undefined;
  }

  private lowerFlag(): void {
    if (this.running) URL.revokeObjectURL(this.running.flag);
  }

  private setTrouble(trouble: EngineTrouble | null): void {
    if (trouble === this.trouble) return;
    this.trouble = trouble;
    this.onTroubleChange();
  }
}
