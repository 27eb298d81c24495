// The element, and its input: pointer, touch and keys.

import { Confirmation, isTooSmall, nearest } from './aiming.js';
import { draw } from './drawing.js';
import { type Cell, Grid, make } from './grid.js';
import { type BoardChanges, type BoardState, changed, DEFAULTS, ENGLISH } from './state.js';
import { STYLES } from './styles.js';

/** On a larger board the discs are flat, and quicker to paint. */
const LARGEST_SHADED = 16;
/** On a larger board the last move has to be pointed out. */
const LARGEST_PLAIN = 10;
/** A touch of this many milliseconds only shows the flips. iOS sends no `contextmenu` for it. */
const LONG_PRESS = 500;

/** Node.js has no elements, and a server may import a page's modules. */
const Base =
  (globalThis as Partial<typeof globalThis>).HTMLElement ??
  (Object as unknown as typeof HTMLElement);

let sheet: CSSStyleSheet | undefined;

/**
 * `<xreversi-board>` shows what it is `set` to, and knows no rules. It emits `move` when a legal
 * square is played, and `square` when another is tapped.
 */
export class BoardElement extends Base {
  #state = DEFAULTS;
  #grid = new Grid(0, 'identity');
  #board = make('div', { class: 'board', role: 'grid' });
  #labels = ['columns', 'rows'].map((name) => make('div', { class: name, 'aria-hidden': 'true' }));
  #frame = make('div', { part: 'frame' }, ...this.#labels, this.#board, make('slot'));
  #confirmation = new Confirmation({
    shift: (by) => {
      const legal = this.#legal();
      this.#choose(this.#chosen && legal.at((legal.indexOf(this.#chosen) + by) % legal.length));
    },
    place: () => this.#play(this.#chosen),
    cancel: () => this.#choose(undefined),
  });
  #cursor: Cell | undefined;
  #pointed: Cell | undefined;
  #chosen: Cell | undefined;
  /** The discs that changed colour as the last move was placed. */
  #turned: string[] = [];
  #press = { isTouch: false, at: 0 };
  #nextFrame = 0;

  constructor() {
    super();
    const root = this.attachShadow({ mode: 'open' });
    // A page's content security policy may forbid a style element, but not this.
    if (!sheet) (sheet = new CSSStyleSheet()).replaceSync(STYLES);
    root.adoptedStyleSheets = [sheet];
    root.append(make('div', { class: 'area' }, this.#frame), this.#confirmation.element);
    this.#listen();
    // A framework may have given the state before the element was defined.
    const early = Object.getOwnPropertyDescriptor(this, 'state')?.value as BoardChanges | undefined;
    Reflect.deleteProperty(this, 'state');
    this.set(early ?? {});
  }

  /** All that the board shows. To assign it is to start from the defaults. */
  get state(): Readonly<BoardState> {
    return this.#state;
  }

  set state(state: BoardChanges) {
    this.set({ ...DEFAULTS, ...state });
  }

  /** Changes these parts of the state, and keeps the rest. */
  set(changes: BoardChanges): void {
    const [old, state] = [this.#state, changed(this.#state, changes)];
    const side = Math.sqrt(state.cells.length);
    this.#state = state;
    if (side !== this.#grid.side || state.orientation !== this.#grid.orientation) this.#lay(side);
    if (state.cells.join() !== old.cells.join()) {
      // A choice holds only for the position in which it was made.
      this.#chosen = undefined;
      const last = this.#grid.byName.get(state.last ?? '');
      const isMove = last && old.cells.length === state.cells.length && !old.cells[last.index];
      const hasTurned = ({ index }: Cell): boolean =>
        Boolean(old.cells[index] && state.cells[index] && old.cells[index] !== state.cells[index]);
      this.#turned = isMove ? this.#grid.cells.filter(hasTurned).map(({ name }) => name) : [];
    }
    if (state.editing || !state.legal.includes(this.#chosen?.name ?? '')) this.#chosen = undefined;
    this.#draw();
  }

  /** Gives the focus to a square, or with no name to the one that had it last. */
  focusSquare(name?: string): void {
    const cell = name === undefined ? this.#cursor : this.#grid.byName.get(name);
    // A square that waits to be drawn cannot take the focus yet.
    if (cell) cell.element.tabIndex = 0;
    cell?.element.focus();
  }

  #lay(side: number): void {
    const hadFocus = this.#board.matches(':focus-within');
    const cursor = side === this.#grid.side ? this.#cursor?.name : undefined;
    const grid = (this.#grid = new Grid(side, this.#state.orientation));
    const middle = Math.ceil(side / 2) - 1;
    this.#cursor = grid.byName.get(cursor ?? '') ?? grid.at(middle, middle);
    this.#pointed = this.#chosen = undefined;
    this.#frame.style.setProperty('--side', String(side));
    this.#labels.forEach((labels, at) => labels.replaceChildren(...(grid.labels[at] ?? [])));
    this.#board.replaceChildren(...grid.rows);
    if (hadFocus) this.focusSquare();
  }

  #draw(): void {
    const [state, grid, words] = [this.#state, this.#grid, { ...ENGLISH, ...this.#state.words }];
    const pointed = state.legal.includes(this.#pointed?.name ?? '') ? this.#pointed : undefined;
    const previewed = this.#chosen ?? pointed;
    const looks = {
      frame: true,
      shaded: grid.side <= LARGEST_SHADED,
      large: grid.side > LARGEST_PLAIN,
      guided: grid.side >= 8,
      bare: !state.coordinates,
      undotted: !state.showLegal,
      editing: state.editing,
    };
    for (const [name, isOn] of Object.entries(looks)) this.#frame.classList.toggle(name, isOn);
    this.#board.setAttribute('aria-label', words.board(grid.side));
    const named = previewed ?? (looks.large ? grid.byName.get(state.last ?? '') : undefined);
    grid.labels[0].forEach((label, x) => label.classList.toggle('marked', x === named?.x));
    grid.labels[1].forEach((label, y) => label.classList.toggle('marked', y === named?.y));
    this.#confirmation.draw(this.#chosen, words);

    const attention = {
      cursor: this.#cursor,
      previewed,
      isChosen: this.#chosen !== undefined,
      flipped: state.flipped ?? this.#turned,
    };
    cancelAnimationFrame(this.#nextFrame);
    if (!draw(grid, state, attention, words))
      this.#nextFrame = requestAnimationFrame(() => this.#draw());
  }

  #legal(): Cell[] {
    return this.#grid.cells.filter(({ name }) => this.#state.legal.includes(name));
  }

  #choose(cell: Cell | undefined): void {
    this.#chosen = cell;
    this.#draw();
  }

  #point(cell: Cell | undefined): void {
    if (cell === this.#pointed) return;
    this.#pointed = cell;
    this.#draw();
  }

  #play(cell: Cell | undefined): void {
    if (!cell) return;
    this.#choose(undefined);
    const event = this.#state.legal.includes(cell.name)
      ? new CustomEvent('move', { bubbles: true, detail: { move: cell.name } })
      : new CustomEvent('square', { bubbles: true, detail: { square: cell.name } });
    this.dispatchEvent(event);
  }

  #onClick(event: MouseEvent): void {
    const [cell, box, { isTouch, at }] = [
      this.#grid.of(event),
      this.#board.getBoundingClientRect(),
      this.#press,
    ];
    if (!cell || (isTouch && event.timeStamp - at >= LONG_PRESS && event.detail > 0)) return;
    const width = box.width / this.#grid.side;
    // A screen reader's click has no pointer, and so cannot miss.
    if (!isTooSmall(width, isTouch) || event.detail === 0 || this.#state.editing) this.#play(cell);
    else this.#choose(nearest(this.#legal(), (event.x - box.x) / width, (event.y - box.y) / width));
  }

  #onKey(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey || !this.#cursor) return;
    const to = this.#grid.moved(this.#cursor, event.key);
    if (to) this.focusSquare(to.name);
    else if (event.key === 'Enter' || event.key === ' ') this.#play(this.#cursor);
    else return;
    event.preventDefault();
  }

  #listen(): void {
    const board = this.#board;
    board.onclick = (event) => this.#onClick(event);
    board.onkeydown = (event) => this.#onKey(event);
    board.onpointerdown = ({ pointerType, timeStamp }) => {
      this.#press = { isTouch: pointerType !== 'mouse', at: timeStamp };
    };
    board.onpointerover = (event) => this.#point(this.#grid.of(event));
    board.onpointerleave = () => this.#point(undefined);
    // A long press shows the flips, and plays nothing.
    board.oncontextmenu = (event) => event.preventDefault();
    board.addEventListener('focusin', (event) => {
      this.#cursor = this.#grid.of(event) ?? this.#cursor;
      if ((event.target as Element).matches(':focus-visible')) this.#pointed = this.#cursor;
      this.#draw();
    });
    board.addEventListener('focusout', () => this.#point(undefined));
  }
}
