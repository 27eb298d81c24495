// On a board whose squares are too small to hit, a tap only chooses one, and a button plays it.

import { icon } from './drawing.js';
import { type Cell, make } from './grid.js';
import type { Words } from './state.js';

/** A square smaller than this many pixels is too small. */
const SMALLEST_SQUARE = { touch: 32, mouse: 18 };
/** A tap chooses the nearest legal square within this many squares. */
const REACH = 1.6;

export const isTooSmall = (pixels: number, isTouch: boolean): boolean =>
  pixels < SMALLEST_SQUARE[isTouch ? 'touch' : 'mouse'];

/** The one of the `legal` cells that is nearest a point, which is measured in squares. */
export function nearest(legal: Cell[], x: number, y: number): Cell | undefined {
  const distance = (cell: Cell): number => Math.hypot(cell.x + 0.5 - x, cell.y + 0.5 - y);
  return legal
    .filter((cell) => distance(cell) <= REACH)
    .sort((a, b) => distance(a) - distance(b))[0];
}

/** The buttons that confirm a chosen square, or choose another. */
export class Confirmation {
  readonly element: HTMLElement;
  #buttons: Record<'previous' | 'place' | 'next' | 'cancel', HTMLElement>;

  constructor(on: { shift: (by: number) => void; place: () => void; cancel: () => void }) {
    const button = (onClick: () => void, path?: string): HTMLElement => {
      const element = make('button', { type: 'button', part: path ? 'button' : 'button place' });
      element.append(path ? icon(path) : '');
      element.onclick = onClick;
      return element;
    };
    this.#buttons = {
      previous: button(() => on.shift(-1), 'M15 5l-7 7 7 7'),
      place: button(on.place),
      next: button(() => on.shift(1), 'M9 5l7 7-7 7'),
      cancel: button(on.cancel, 'M6 6l12 12M18 6L6 18'),
    };
    const attributes = { class: 'confirm', part: 'confirm', role: 'group', hidden: '' };
    this.element = make('div', attributes, ...Object.values(this.#buttons));
  }

  draw(chosen: Cell | undefined, words: Words): void {
    this.element.hidden = !chosen;
    if (!chosen) return;
    this.element.setAttribute('aria-label', words.confirm);
    this.#buttons.place.textContent = words.place(chosen.name);
    for (const name of ['previous', 'next', 'cancel'] as const) {
      this.#buttons[name].setAttribute('aria-label', words[name]);
    }
  }
}
