import type { Library as Bindings } from '../generated/library';
import libraryUrl from '../generated/library_bg.wasm?url';
import type { FromLibrary, LibraryMethod, ToLibrary } from '../messages';
import { compile } from './downloads';

/** The most that the files of one list may take together. */
const MAX_MEBIBYTES = 64;
const STOPPED = 'the reader of files has stopped';

/** Games that were opened or pasted, in a worker of their own, so that no file harms the game. */
export class Library {
  private readonly worker = new Worker(new URL('../workers/library.ts', import.meta.url));
  /** The questions that it has yet to answer, in order. */
  private readonly waiting: ((reply: FromLibrary) => void)[] = [];
  private isClosed = false;

  private constructor() {
    this.worker.onmessage = ({ data }: MessageEvent<FromLibrary>) => this.waiting.shift()?.(data);
    this.worker.onerror = () => this.close();
  }

  /** A transcript that names no board is on one of this side. */
  static async open(source: string | File[], side: number): Promise<Library> {
    const bytes =
      typeof source === 'string' ? source.length : source.reduce((sum, it) => sum + it.size, 0);
    if (bytes > MAX_MEBIBYTES << 20) {
      throw new Error(`it is larger than the limit of ${MAX_MEBIBYTES} MiB`);
    }
    const module = await compile(libraryUrl).catch(() => {
      throw new Error('the reader of files could not be downloaded');
    });
    const library = new Library();
    await library.send({ module, source, side }).catch((error: unknown) => {
      library.close();
      throw error;
    });
    return library;
  }

  ask<M extends LibraryMethod>(
    method: M,
    ...args: Parameters<Bindings[M]>
  ): Promise<ReturnType<Bindings[M]>> {
    return this.send({ method, args } as ToLibrary) as Promise<ReturnType<Bindings[M]>>;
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
