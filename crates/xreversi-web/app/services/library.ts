import libraryUrl from '../generated/library_bg.wasm?url';
import type { FromLibrary, LibraryMethods, ToLibrary } from '../messages';
import { compile } from './downloads';

const STOPPED = 'the reader of games has stopped';

/** A file's games or My games, in a worker of their own, so that no file harms the game. */
export class Library {
  isClosed = false;
  private readonly worker = new Worker(new URL('../workers/library.ts', import.meta.url));
  /** The questions that it has yet to answer, in order. */
  private readonly waiting: ((reply: FromLibrary) => void)[] = [];
  private readonly started = compile(libraryUrl).then(
    (module) => this.send({ method: 'start', args: [module] }),
    () => {
      this.close();
      throw new Error('the reader of games could not be downloaded');
    },
  );

  constructor() {
    // The first question reports a failure, if there is one.
    this.started.catch(() => undefined);
    this.worker.onmessage = ({ data }: MessageEvent<FromLibrary>) => this.waiting.shift()?.(data);
    this.worker.onerror = () => this.close();
  }

  async ask<M extends keyof LibraryMethods>(
    method: M,
    ...args: Parameters<LibraryMethods[M]>
  ): Promise<Awaited<ReturnType<LibraryMethods[M]>>> {
    await this.started;
    return (await this.send({ method, args })) as Awaited<ReturnType<LibraryMethods[M]>>;
  }

  close(): void {
    this.worker.terminate();
    this.isClosed = true;
    for (const settle of this.waiting.splice(0)) settle({ error: STOPPED });
  }

  private async send(message: ToLibrary): Promise<unknown> {
    if (this.isClosed) throw new Error(STOPPED);
    this.worker.postMessage(message);
    const reply = await new Promise<FromLibrary>((settle) => this.waiting.push(settle));
    if ('error' in reply) throw new Error(reply.error);
    return reply.value;
  }
}

let mine: Library | undefined;

/** The worker that has My games. One that has stopped is replaced. */
export function myGames(): Library {
  if (!mine || mine.isClosed) mine = new Library();
  return mine;
}
