// Draws the squares.

import { type Cell, type Grid, make } from './grid.js';
import type { BoardState, Value, Words } from './state.js';

/** In milliseconds: the wave takes this long to cross a square, and at most this long in all. */
const WAVE = { step: 70, whole: 420 };
/** A jump that changes more squares than this is spread over frames, so that the page never stalls. */
const MOST_IN_A_FRAME = 150;

/** Paths in a box of 24 by 24. */
const SHAPES = new Map([
  ['circle', 'M6 12a6 6 0 1 0 12 0a6 6 0 1 0-12 0'],
  ['cross', 'M7 7l10 10M17 7L7 17'],
  ['square', 'M7 7h10v10H7z'],
  ['triangle', 'M12 5.5l6 10.5H6z'],
]);

/** What the board itself knows, beside its state. */
export interface Attention {
  /** The one square that is a tab stop. */
  cursor: Cell | undefined;
  /** The legal square whose flips are shown. */
  previewed: Cell | undefined;
  /** Whether that move waits to be confirmed. */
  isChosen: boolean;
  flipped: readonly string[];
}

export function icon(path: string): SVGElement {
  const [svg, shape] = ['svg', 'path'].map((tag) =>
    document.createElementNS('http://www.w3.org/2000/svg', tag),
  ) as [SVGElement, SVGElement];
  svg.setAttribute('viewBox', '0 0 24 24');
  svg.setAttribute('aria-hidden', 'true');
  shape.setAttribute('d', path);
  svg.append(shape);
  return svg;
}

function written(kind: string, text: string): HTMLElement {
  const span = make('span', { class: kind }, text);
  span.style.setProperty('--length', String(text.length));
  return span;
}

const valueOf = (value: Value | string | number | undefined): Value | undefined =>
  typeof value === 'object' || value === undefined ? value : { text: String(value) };

const where = (flags: Record<string, unknown>): string[] =>
  Object.keys(flags).filter((name) => flags[name]);

/** Draws the squares that have changed, and says whether that was all of them. */
export function draw(grid: Grid, state: BoardState, attention: Attention, words: Words): boolean {
  const { cursor, previewed, isChosen } = attention;
  const [legal, flipped] = [new Set(state.legal), new Set(attention.flipped)];
  const shaded = new Set(state.shaded);
  const wouldFlip = new Set(previewed && state.flips?.(previewed.name));
  const numbers = new Map(
    state.numbers.filter((name) => grid.byName.has(name)).map((name, at) => [name, at + 1]),
  );
  const last = grid.byName.get(state.last ?? '');
  const distance = (cell: Cell | undefined): number =>
    cell && last ? Math.max(Math.abs(cell.x - last.x), Math.abs(cell.y - last.y)) : 0;
  const farthest = Math.max(1, ...attention.flipped.map((name) => distance(grid.byName.get(name))));
  const step = Math.min(WAVE.step, WAVE.whole / farthest);
  const aim = isChosen ? previewed : undefined;

  let changes = 0;
  for (const cell of grid.cells) {
    const { name, element } = cell;
    const [disc, mark, value] = [
      state.cells[cell.index],
      state.marks[name] ?? (name === state.mistake && !state.values[name] ? 'cross' : undefined),
      valueOf(state.values[name]),
    ];
    const number = disc ? numbers.get(name) : undefined;
    const isTurning = state.animate && flipped.has(name);
    const label = [
      name,
      words[disc ?? 'empty'],
      number && words.number(number),
      legal.has(name) && words.legal,
      cell === last && words.last,
      name === state.hint && words.hint,
      name === state.mistake ? words.mistake : mark && words.mark(mark),
      shaded.has(name) && words.shaded,
      value && words.value(value),
    ]
      .filter(Boolean)
      .join(', ');
    const classes = where({
      [disc ?? 'empty']: true,
      legal: legal.has(name),
      [`by-${state.toMove ?? 'nobody'}`]: legal.has(name) || wouldFlip.has(name),
      last: cell === last,
      placed: cell === last && state.animate,
      flipped: flipped.has(name),
      turning: isTurning,
      previewed: cell === previewed,
      'would-flip': wouldFlip.has(name),
      aimed: aim && (cell.x === aim.x || cell.y === aim.y),
      hint: name === state.hint,
      mistake: name === state.mistake,
      fixed: shaded.has(name),
      written: mark ?? number,
      valued: value,
      [value?.rank ?? 'poor']: value,
      exact: value?.exact,
    }).join(' ');
    const drawn = [label, classes, cell === cursor, mark, number, value?.text].join();
    if (drawn === cell.drawn) continue;
    if (++changes > MOST_IN_A_FRAME) return false;

    cell.drawn = drawn;
    element.className = classes;
    element.setAttribute('aria-label', label);
    element.tabIndex = cell === cursor ? 0 : -1;
    if (isTurning) element.style.setProperty('--delay', `${distance(cell) * step}ms`);
    const shape = SHAPES.get(mark ?? '');
    const text = mark ?? number?.toString();
    element.replaceChildren(
      ...(value ? [written('value', value.text)] : []),
      ...(shape ? [icon(shape)] : text ? [written('text', text)] : []),
    );
  }
  return true;
}
