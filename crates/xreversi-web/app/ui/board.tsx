// Shows the session's board on an <xreversi-board>, and turns what that emits into actions.

import type { HTMLAttributes, JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import '../../package/board';
import type { BoardChanges, BoardElement, Value } from '../../package/board';
import type { Color, View } from '../generated/host';
import type { State } from '../services/state';
import { isStepping, type Props } from './context';
import { useTyping } from './typing';
import { say, t } from '../services/words';

declare module 'preact' {
  // eslint-disable-next-line @typescript-eslint/no-namespace -- Preact declares its tags there.
  namespace JSX {
    interface IntrinsicElements {
      'xreversi-board': HTMLAttributes<BoardElement> & {
        onmove: (event: HTMLElementEventMap['move']) => void;
        onsquare: (event: HTMLElementEventMap['square']) => void;
      };
    }
  }
}

/** The wheel steps at most this often, in milliseconds. */
const WHEEL_INTERVAL = 70;

const wordsOf = ({ sides: [black, white] }: View): BoardChanges['words'] => ({
  board: (size) => t('board-label', { size }),
  black: say(black.title).toLowerCase(),
  white: say(white.title).toLowerCase(),
  empty: t('square-empty'),
  legal: t('square-legal'),
  last: t('square-last'),
  hint: t('square-best'),
  mistake: t('square-mistake'),
  shaded: t('square-stable'),
  number: (number) => t('after-move', { number }),
  value: ({ text, exact }) => (exact ? t('square-exact', { text }) : t('square-rated', { text })),
  mark: (mark) => t('square-marked', { mark }),
  confirm: t('confirm-move'),
  place: (square) => t('place-on', { square }),
  previous: t('previous-legal'),
  next: t('next-legal'),
  cancel: t('cancel'),
});

function stateOf(view: View, { orientation, hasNumbers, marking }: State): BoardChanges {
  const { board, mode } = view;
  const valueOf = ({
    square,
    text,
    is_exact,
    is_best,
    is_good,
  }: View['board']['values'][number]): [string, Value] => {
    const rank = is_best || square === board.lit ? 'best' : is_good ? 'good' : undefined;
    return [square, { text, rank, exact: is_exact }];
  };
  return {
    cells: board.discs,
    legal: (marking ? [] : board.legal).map(({ square }) => square),
    toMove: board.to_move,
    flips: (square) => board.legal.find((it) => it.square === square)?.flips ?? [],
    last: board.last,
    flipped: board.flipped,
    animate: board.is_turning,
    hint: board.hint,
    mistake: board.mistake,
    shaded: board.stable,
    marks: Object.fromEntries(board.marks),
    numbers: hasNumbers ? view.moves.shown : [],
    orientation,
    // A mark comes before the value of its square.
    values: Object.fromEntries(
      board.values
        .filter(({ square }) => !marking && !board.marks.some(([marked]) => marked === square))
        .map(valueOf),
    ),
    // They would flicker as the moves go by.
    showLegal: mode !== 'replay',
    editing: mode === 'editor' || marking !== null,
    words: wordsOf(view),
  };
}

export function Board({ game, view, brush }: Props & { brush: Color | null }): JSX.Element {
  const { board } = view;
  const element = useRef<BoardElement>(null);
  const lastWheel = useRef(0);

  const { orientation, hasNumbers, marking } = game.state;
  useLayoutEffect(
    () => element.current?.set(stateOf(view, game.state)),
    [view, orientation, hasNumbers, marking],
  );
  useTyping(game, board.names, (square) => element.current?.focusSquare(square));
  // So that Return plays a hint that was asked for by its key.
  useEffect(() => {
    const isOnBoard = document.activeElement === element.current;
    if (board.hint !== null && isOnBoard && !isStepping(view))
      element.current?.focusSquare(board.hint);
  }, [board.hint]);

  // The session says why a square that is not legal cannot be played.
  const place = (name: string): void => {
    if (marking) game.act({ mark: [name, marking] });
    else if (view.mode !== 'editor') game.act({ play: name });
    else game.act({ put: [name, board.discs[board.names.indexOf(name)] === brush ? null : brush] });
  };

  const onWheel = (event: WheelEvent): void => {
    if (!isStepping(view) || event.ctrlKey || event.deltaY === 0) return;
    event.preventDefault();
    if (event.timeStamp - lastWheel.current < WHEEL_INTERVAL) return;
    lastWheel.current = event.timeStamp;
    game.act({ step: Math.sign(event.deltaY) });
  };

  return (
    <xreversi-board
      ref={element}
      onmove={({ detail }) => place(detail.move)}
      onsquare={({ detail }) => place(detail.square)}
      onWheel={onWheel}
      // The arrow keys must go on stepping after a click.
      onMouseDown={(event) => isStepping(view) && event.preventDefault()}
    >
      {view.pass?.is_fresh && (
        <p class="banner" aria-hidden="true">
          {say(view.pass.text)}
        </p>
      )}
      {view.mode === 'game' && view.is_over && board.is_turning && (
        <p class="banner result" aria-hidden="true">
          {say(view.state)}
        </p>
      )}
    </xreversi-board>
  );
}
