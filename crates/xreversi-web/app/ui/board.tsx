// The board's input: pointer, touch and keys. squares.tsx draws it.

import type { JSX } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Board as Position, Color } from '../generated/host';
import { Button } from './button';
import { classes, isStepping, type Props } from './context';
import { Coordinates, Squares } from './squares';
import { useTyping } from './typing';

/** On a square smaller than this many pixels, a tap only chooses it, and a button plays it. */
const SMALLEST_SQUARE = { touch: 32, mouse: 18 };
/** A tap chooses the nearest legal square within this many squares. */
const REACH = 1.6;
/** On a larger board the discs are flat, and quicker to paint. */
const LARGEST_SHADED = 16;
/** A touch of this many milliseconds only shows the flips. iOS sends no `contextmenu` for it. */
const LONG_PRESS = 500;
/** The wheel steps at most this often, in milliseconds. */
const WHEEL_INTERVAL = 70;

/** The legal square nearest a point, which is measured in squares. */
function nearestLegal({ legal, side }: Position, x: number, y: number): number | null {
  const distance = (square: number): number =>
    Math.hypot((square % side) + 0.5 - x, Math.floor(square / side) + 0.5 - y);
  const near = legal.map(({ square }) => square).filter((square) => distance(square) <= REACH);
  return near.sort((a, b) => distance(a) - distance(b))[0] ?? null;
}

function squareOf({ target }: Event): number | null {
  const index = (target as Element).closest<HTMLElement>('[data-index]')?.dataset.index;
  return index === undefined ? null : Number(index);
}

/** Where a key takes the cursor. It stops at the edges. */
function moved(cursor: number, side: number, key: string): number | undefined {
  const column = cursor % side;
  return {
    ArrowLeft: column > 0 ? cursor - 1 : cursor,
    ArrowRight: column < side - 1 ? cursor + 1 : cursor,
    ArrowUp: cursor >= side ? cursor - side : cursor,
    ArrowDown: cursor + side < side * side ? cursor + side : cursor,
    Home: cursor - column,
    End: cursor - column + side - 1,
  }[key];
}

export function Board({ game, view, brush }: Props & { brush: Color | null }): JSX.Element {
  const { board } = view;
  const { side, names, legal } = board;
  const grid = useRef<HTMLDivElement>(null);
  const input = useRef({ isTouch: false, pressedAt: 0, lastWheel: 0 }).current;
  const [focused, setFocused] = useState<{ side: number; square: number } | null>(null);
  const [pointed, setPointed] = useState<number | null>(null);
  // A choice holds only for the position in which it was made.
  const position = useMemo(() => view.mode + board.discs.join(), [board, view.mode]);
  const [choice, setChoice] = useState<{ position: string; square: number | null } | null>(null);
  const chosen = legal.find((it) => choice?.position === position && it.square === choice.square);
  const cursor = focused?.side === side ? focused.square : (side / 2 - 1) * (side + 1);

  const choose = (square: number | null | undefined): void =>
    setChoice({ position, square: square ?? null });
  const focus = (square: number): void =>
    grid.current?.querySelector<HTMLElement>(`[data-index="${square}"]`)?.focus();
  const place = (square: number): void => {
    const name = names[square] ?? '';
    choose(null);
    if (view.mode !== 'editor') game.act({ play: name });
    else game.act({ put: [name, board.discs[square] === brush ? null : brush] });
  };

  useTyping(game, names, focus);
  // So that Return plays a hint that was asked for by its key.
  useEffect(() => {
    const isOnBoard = grid.current?.contains(document.activeElement);
    if (board.hint !== null && isOnBoard && !isStepping(view)) focus(board.hint);
  }, [board.hint]);

  const onClick = (event: MouseEvent): void => {
    const [square, box] = [squareOf(event), grid.current?.getBoundingClientRect()];
    const isLong = input.isTouch && event.timeStamp - input.pressedAt >= LONG_PRESS;
    if (square === null || !box || (isLong && event.detail > 0)) return;
    const width = box.width / side;
    const isTooSmall = width < SMALLEST_SQUARE[input.isTouch ? 'touch' : 'mouse'];
    // A screen reader's click has no pointer, and so cannot miss.
    if (!isTooSmall || event.detail === 0 || view.mode === 'editor') place(square);
    else choose(nearestLegal(board, (event.x - box.x) / width, (event.y - box.y) / width));
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const to = moved(cursor, side, event.key);
    if (to !== undefined) focus(to);
    else if (event.key === 'Enter' || event.key === ' ') place(cursor);
    else return;
    event.preventDefault();
  };

  const onWheel = (event: WheelEvent): void => {
    if (!isStepping(view) || event.ctrlKey || event.deltaY === 0) return;
    event.preventDefault();
    if (event.timeStamp - input.lastWheel < WHEEL_INTERVAL) return;
    input.lastWheel = event.timeStamp;
    game.act({ step: Math.sign(event.deltaY) });
  };

  const previewed = chosen ?? legal.find(({ square }) => square === pointed);
  const [black, white] = view.sides;
  const squares = useMemo(
    () => (
      <Squares
        board={board}
        titles={{ black: black.title, white: white.title }}
        cursor={cursor}
        previewed={previewed}
        isChosen={chosen !== undefined}
      />
    ),
    [board, view.palette, cursor, previewed, chosen],
  );
  const shift = (by: number): void =>
    choose(chosen && legal.at((legal.indexOf(chosen) + by) % legal.length)?.square);

  return (
    <div class="board-area">
      <div
        class={classes({ frame: true, shaded: side <= LARGEST_SHADED })}
        style={{ '--side': side }}
      >
        <Coordinates board={board} marked={previewed?.square} />
        <div
          ref={grid}
          class="board"
          role="grid"
          aria-label={`Board, ${side} by ${side}`}
          onClick={onClick}
          onKeyDown={onKeyDown}
          onWheel={onWheel}
          onPointerDown={({ pointerType, timeStamp }) =>
            Object.assign(input, { isTouch: pointerType !== 'mouse', pressedAt: timeStamp })
          }
          // The arrow keys must go on stepping after a click.
          onMouseDown={(event) => isStepping(view) && event.preventDefault()}
          onPointerOver={(event) => setPointed(squareOf(event))}
          onPointerLeave={() => setPointed(null)}
          // A long press shows the flips, and plays nothing.
          onContextMenu={(event) => event.preventDefault()}
          onFocusIn={(event) => {
            const square = squareOf(event);
            if (square !== null) setFocused({ side, square });
            if ((event.target as Element).matches(':focus-visible')) setPointed(square);
          }}
          onFocusOut={() => setPointed(null)}
        >
          {squares}
        </div>
        {view.pass?.is_fresh && (
          <p class="banner" aria-hidden="true">
            {view.pass.text}
          </p>
        )}
        {view.mode === 'game' && view.is_over && board.is_turning && (
          <p class="banner result" aria-hidden="true">
            {view.state}
          </p>
        )}
      </div>
      {chosen && (
        <div class="confirm" role="group" aria-label="Confirm the move">
          <Button label="Previous legal square" icon="previous" isBare onClick={() => shift(-1)} />
          <Button
            label={`Place on ${names[chosen.square] ?? ''}`}
            isPrimary
            onClick={() => place(chosen.square)}
          />
          <Button label="Next legal square" icon="next" isBare onClick={() => shift(1)} />
          <Button label="Cancel" icon="close" isBare onClick={() => choose(null)} />
        </div>
      )}
    </div>
  );
}
