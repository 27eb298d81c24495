// Defines <xreversi-board>. It loads no WebAssembly, and in Node.js it does nothing.

import { BoardElement } from './board/element.js';

export { BoardElement };
export type { BoardChanges, BoardState, Orientation, Value, Words } from './board/state.js';

declare global {
  interface HTMLElementTagNameMap {
    'xreversi-board': BoardElement;
  }

  interface HTMLElementEventMap {
    /** A legal square of an `<xreversi-board>` was played. */
    move: CustomEvent<{ move: string }>;
    /** Another of its squares was tapped. */
    square: CustomEvent<{ square: string }>;
  }
}

if ('customElements' in globalThis && !customElements.get('xreversi-board')) {
  customElements.define('xreversi-board', BoardElement);
}
