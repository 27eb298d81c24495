// Reads files of games, and answers questions about them in the order that they are asked.

import { initSync, Library } from '../generated/library';
import type { FromLibrary, ToLibrary } from '../messages';

let library: Library | undefined;

function read(source: string | File[], side: number): Library {
  if (typeof source === 'string') return Library.ofText(source, side);
  const names = source.map((file) => file.name);
  const contents = source.map((file) => new FileReaderSync().readAsArrayBuffer(file));
  return Library.ofFiles(
    names,
    contents.map((buffer) => new Uint8Array(buffer)),
    side,
  );
}

function answer(message: ToLibrary): unknown {
  if ('source' in message) {
    initSync({ module: message.module });
    library = read(message.source, message.side);
    return null;
  }
  switch (message.method) {
    case 'contents':
      return library?.contents();
    case 'extract':
      return library?.extract(...message.args);
    case 'find':
      return library?.find(...message.args);
    case 'explore':
      return library?.explore(...message.args);
  }
}

onmessage = ({ data }: MessageEvent<ToLibrary>) => {
  let reply: FromLibrary;
  try {
    reply = { value: answer(data) };
  } catch (error) {
    // No input makes the library panic, so a trap is a failed allocation.
    const isTrap = error instanceof WebAssembly.RuntimeError;
    reply = { error: isTrap ? 'there is not enough memory for it' : (error as Error).message };
  }
  postMessage(reply);
};
