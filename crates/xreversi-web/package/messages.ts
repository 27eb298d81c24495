// What passes between the package and its workers.

export interface ToWorker {
  module: WebAssembly.Module;
  /** The weights and books that the worker has not had yet. */
  files: { path: string; bytes: Uint8Array }[];
  /** A `Question` as JSON. */
  question: string;
}

/** After a crash, the worker is of no more use. */
export type FromWorker = { answer: string } | { refusal: string } | { crash: string };
