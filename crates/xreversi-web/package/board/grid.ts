// The elements of the squares, and where each square is seen.

import { type Orientation, ORIENTATIONS } from './state.js';

/** A square, and its place on the screen. */
export interface Cell {
  name: string;
  /** The square's place in the state's `cells`. */
  index: number;
  x: number;
  y: number;
  element: HTMLElement;
  /** All that it shows, to tell whether it has to be drawn again. */
  drawn: string;
}

export function make(
  tag: string,
  attributes: Record<string, string> = {},
  ...children: (Node | string)[]
): HTMLElement {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export class Grid {
  /** The cells, in the order that they are seen. */
  readonly cells: Cell[];
  readonly byName: Map<string, Cell>;
  readonly rows: HTMLElement[];
  /** The coordinates along the top, and down the left. */
  readonly labels: [HTMLElement[], HTMLElement[]];

  constructor(
    readonly side: number,
    readonly orientation: Orientation,
  ) {
    const [isTransposed, swapsSides, swapsEnds] = ORIENTATIONS[orientation];
    this.cells = Array.from({ length: side * side }, (_, at) => {
      const [x, y] = [at % side, Math.floor(at / side)];
      const [across, down] = [swapsSides ? side - 1 - x : x, swapsEnds ? side - 1 - y : y];
      const [column, row] = isTransposed ? [down, across] : [across, down];
      const name = `${String.fromCharCode(97 + column)}${row + 1}`;
      const element = make('div', { role: 'gridcell', 'data-square': name });
      return { name, index: row * side + column, x, y, element, drawn: '' };
    });
    this.byName = new Map(this.cells.map((cell) => [cell.name, cell]));
    const diagonal = this.cells.filter(({ x, y }) => x === y);
    this.rows = diagonal.map(({ y }) => {
      const row = this.cells.slice(y * side, (y + 1) * side);
      return make('div', { role: 'row' }, ...row.map(({ element }) => element));
    });
    const letters = diagonal.map(({ name }) => make('span', {}, name.slice(0, 1)));
    const numbers = diagonal.map(({ name }) => make('span', {}, name.slice(1)));
    this.labels = isTransposed ? [numbers, letters] : [letters, numbers];
  }

  /** The cell at a place on the screen, or the nearest. */
  at(x: number, y: number): Cell | undefined {
    const within = (line: number): number => Math.max(0, Math.min(this.side - 1, line));
    return this.cells[within(y) * this.side + within(x)];
  }

  /** The cell that an event happened on. */
  of({ target }: Event): Cell | undefined {
    return this.byName.get(
      (target as Element).closest<HTMLElement>('[data-square]')?.dataset.square ?? '',
    );
  }

  /** Where a key takes the cursor. It stops at the edges. */
  moved({ x, y }: Cell, key: string): Cell | undefined {
    const places: Partial<Record<string, [number, number]>> = {
      ArrowLeft: [x - 1, y],
      ArrowRight: [x + 1, y],
      ArrowUp: [x, y - 1],
      ArrowDown: [x, y + 1],
      Home: [0, y],
      End: [this.side, y],
    };
    const place = places[key];
    return place && this.at(...place);
  }
}
