// Draws the board.

import type { JSX } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Board, Color, Legal } from '../generated/host';
import { classes } from './context';

/** In milliseconds: the wave takes this long to cross a square, and at most this long in all. */
const WAVE = { step: 70, whole: 420 };
/** A jump that changes more squares than this is spread over frames, so that the page never stalls. */
const MOST_IN_A_FRAME = 150;

interface SquaresProps {
  board: Board;
  titles: Record<Color, string>;
  /** The one square that is a tab stop. */
  cursor: number;
  previewed: Legal | undefined;
  /** Whether the previewed move waits to be confirmed. */
  isChosen: boolean;
}

const range = (length: number): number[] => Array.from({ length }, (_, at) => at);

export function Squares({ board, titles, cursor, previewed, isChosen }: SquaresProps): JSX.Element {
  const { side, last } = board;
  const [column, row] = [(at: number) => at % side, (at: number) => Math.floor(at / side)];
  const legal = new Set(board.legal.map(({ square }) => square));
  const [flipped, wouldFlip] = [new Set(board.flipped), new Set(previewed?.flips)];
  const values = new Map(board.values.map((value) => [value.square, value]));
  const distance = (at: number): number =>
    Math.max(Math.abs(column(at) - column(last ?? at)), Math.abs(row(at) - row(last ?? at)));
  const step = Math.min(WAVE.step, WAVE.whole / Math.max(1, ...board.flipped.map(distance)));
  const aim = isChosen ? previewed?.square : undefined;

  const drawSquare = (at: number): JSX.Element => {
    const [disc, value] = [board.discs[at], values.get(at)];
    const isTurning = board.is_turning && flipped.has(at);
    const label = [
      board.names[at],
      disc ? titles[disc].toLowerCase() : 'empty',
      legal.has(at) && 'legal',
      at === last && 'last move',
      at === board.hint && 'best move',
      value && `${value.is_exact ? 'exactly' : 'rated'} ${value.text}`,
    ];
    return (
      <div
        key={at}
        role="gridcell"
        aria-label={label.filter(Boolean).join(', ')}
        tabIndex={at === cursor ? 0 : -1}
        data-index={at}
        class={classes({
          black: disc === 'black',
          white: disc === 'white',
          legal: legal.has(at),
          [`by-${board.to_move}`]: legal.has(at) || wouldFlip.has(at),
          last: at === last,
          placed: at === last && board.is_turning,
          flipped: flipped.has(at),
          turning: isTurning,
          previewed: at === previewed?.square,
          'would-flip': wouldFlip.has(at),
          aimed: aim !== undefined && (column(at) === column(aim) || row(at) === row(aim)),
          hint: at === board.hint,
          lit: at === board.lit,
          valued: value !== undefined,
          good: value?.is_good,
          best: value?.is_best,
          exact: value?.is_exact,
        })}
        style={isTurning ? { '--delay': `${distance(at) * step}ms` } : undefined}
      >
        {value && <span style={{ '--length': value.text.length }}>{value.text}</span>}
      </div>
    );
  };

  // Most squares have nothing but a disc, and are drawn just once.
  const marked = new Set([
    ...legal,
    ...flipped,
    ...wouldFlip,
    ...values.keys(),
    last,
    cursor,
    board.hint,
  ]);
  const plain = useMemo(() => new Map<string, JSX.Element>(), [side, titles.black]);
  const squareAt = (at: number): JSX.Element => {
    if (marked.has(at) || aim !== undefined) return drawSquare(at);
    const key = `${at}${board.discs[at] ?? ''}`;
    const square = plain.get(key) ?? drawSquare(at);
    plain.set(key, square);
    return square;
  };
  const rows = useRows(board, (y) => range(side).map((x) => squareAt(y * side + x)));
  return (
    <>
      {rows.map((squares, y) => (
        <div key={`${side} ${y}`} role="row">
          {squares}
        </div>
      ))}
    </>
  );
}

/** The squares of each row. The last rows may be as they were, until a later frame. */
function useRows({ side, discs }: Board, drawRow: (y: number) => JSX.Element[]): JSX.Element[][] {
  const drawn = useRef<{ discs: Board['discs']; squares: JSX.Element[] }[]>([]);
  const [frame, setFrame] = useState(0);
  if (drawn.current.length !== side)
    drawn.current = range(side).map(() => ({ discs: [], squares: [] }));
  let changes = 0;
  drawn.current = drawn.current.map((old, y) => {
    if (changes > MOST_IN_A_FRAME) return old;
    const row = discs.slice(y * side, (y + 1) * side);
    changes += row.filter((disc, x) => disc !== old.discs[x]).length;
    return { discs: row, squares: drawRow(y) };
  });
  useEffect(() => {
    if (changes > MOST_IN_A_FRAME) setFrame(frame + 1);
  });
  return drawn.current.map(({ squares }) => squares);
}

export function Coordinates({
  board,
  marked,
}: {
  board: Board;
  marked: number | undefined;
}): JSX.Element {
  const { side, names } = board;
  const name = marked === undefined ? '' : (names[marked] ?? '');
  const draw = (part: (name: string) => string): JSX.Element[] =>
    range(side).map((at) => {
      const text = part(names[at * (side + 1)] ?? '');
      return (
        <span key={at} class={classes({ marked: text === part(name) })}>
          {text}
        </span>
      );
    });
  return (
    <>
      <div class="columns" aria-hidden="true">
        {draw((name) => name.slice(0, 1))}
      </div>
      <div class="rows" aria-hidden="true">
        {draw((name) => name.slice(1))}
      </div>
    </>
  );
}
