// The moves, with any variations and comments between them.

import { Fragment, type JSX } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { MoveNode } from '../generated/host';
import { classes, MARKS, type Props } from './context';
import { t } from '../services/words';

const COLUMNS = 4;
/** A long game is drawn in blocks of this many moves, one at a time, so that the page never stalls. */
const BLOCK = 32;
/** A phone has this many moves under the board. */
const NEAR = 5;

interface LineProps {
  nodes: MoveNode[];
  /** The moves before the first. */
  before: string[];
  /** The moves that lead to the position on show, if that may be here. */
  shown: string[] | null;
  isTrunk: boolean;
  show: (line: string[], isMistake: boolean) => void;
}

const textOf = (name: string, marks: number): string =>
  (name === 'pass' ? t('pass') : name) + (MARKS[marks] ?? '');

const namesOf = (nodes: MoveNode[]): string[] => nodes.map(({ name }) => name);

/** Only the list scrolls. To scroll the move into view would move the page of a phone too. */
function scrollToCurrent(list: HTMLElement): void {
  const current = list.querySelector<HTMLElement>('[aria-current]');
  const { top, bottom } = list.getBoundingClientRect();
  const offset = current
    ? current.getBoundingClientRect().top - (top + bottom) / 2
    : -list.scrollTop;
  list.scrollTop += offset;
  if (list.contains(document.activeElement)) current?.focus({ preventScroll: true });
}

export function MoveList({ game, view }: Props): JSX.Element {
  const { trunk, shown } = view.moves;
  const box = useRef<HTMLDivElement>(null);
  const blocks = Math.ceil(trunk.length / BLOCK);
  const [drawn, setDrawn] = useState(0);
  useEffect(() => setDrawn(Math.min(drawn + 1, blocks)), [drawn, blocks]);

  // This waits for a frame, where it costs no layout of its own.
  useEffect(() => {
    const frame = requestAnimationFrame(() => box.current && scrollToCurrent(box.current));
    return () => cancelAnimationFrame(frame);
  }, [shown.join(), drawn]);

  const show = (line: string[], isMistake: boolean): void => {
    const { study, moves } = game.state.view ?? view;
    // A mistake is shown on the position before it, and a second click makes the move.
    const before = line.slice(0, -1);
    const to = isMistake && before.join() !== moves.shown.join() ? before : line;
    game.update({ tab: 'moves' });
    game.act(study ? { show_line: to } : { show: to.length });
  };
  const names = namesOf(trunk);
  const fork = shown.findIndex((name, at) => name !== names[at]);
  const currentBlock = Math.floor(Math.max(0, fork < 0 ? shown.length - 1 : fork) / BLOCK);
  return (
    <div ref={box} class="list" role="group" aria-label={t('moves')}>
      {blocks === 0 && <p class="empty">{t('no-moves')}</p>}
      {Array.from({ length: Math.min(drawn, blocks) }, (_, at) => (
        <Block
          key={at}
          nodes={trunk.slice(at * BLOCK, (at + 1) * BLOCK)}
          before={names.slice(0, at * BLOCK)}
          shown={at === currentBlock ? shown : null}
          show={show}
        />
      ))}
    </div>
  );
}

/** The few moves around the one on show, which stay in view on a phone. */
export function NearMoves({ game, view }: Props): JSX.Element {
  const { shown, trunk, studied } = view.moves;
  const line = studied ?? trunk;
  const first = Math.max(0, Math.min(shown.length - Math.ceil(NEAR / 2), line.length - NEAR));
  return (
    <div class="near-moves" role="group" aria-label={t('near-moves')}>
      {line.slice(first, first + NEAR).map(({ name, number, color, marks }, at) => (
        <button
          key={at}
          type="button"
          class={classes({ move: true, [color]: true, mistake: marks > 0 })}
          aria-current={first + at + 1 === shown.length || undefined}
          onClick={() => game.act({ show: first + at + 1 })}
        >
          {name !== 'pass' && <small>{number}</small>} {textOf(name, marks)}
        </button>
      ))}
    </div>
  );
}

function Block(props: Omit<LineProps, 'isTrunk'>): JSX.Element {
  return useMemo(
    () => (
      <div class={classes({ moves: true, full: props.nodes.length === BLOCK })}>
        <Line {...props} isTrunk />
      </div>
    ),
    [JSON.stringify(props)],
  );
}

function Line({ nodes, before, shown, isTrunk, show }: LineProps): JSX.Element {
  const names = namesOf(nodes);
  const upTo = (count: number): string[] => [...before, ...names.slice(0, count)];
  const count = (shown?.length ?? 0) - before.length;
  const current = count > 0 && upTo(count).join() === shown?.join() ? count - 1 : -1;
  const firstColumn = nodes[0]?.color === 'white' ? 1 : 0;
  // The list is one tab stop, and the arrow keys step.
  const stop = isTrunk && shown?.length === 0 ? 0 : current;

  const drawMove = (
    { name, number, color, marks, comment, variations }: MoveNode,
    at: number,
  ): JSX.Element => (
    <Fragment key={at}>
      <button
        type="button"
        class={classes({ move: true, [color]: true, mistake: marks > 0 })}
        style={isTrunk ? { gridColumnStart: `${((at + firstColumn) % COLUMNS) + 1}` } : undefined}
        tabIndex={at === stop ? 0 : -1}
        aria-current={at === current || undefined}
        aria-label={
          marks > 0
            ? `${number} ${name}, ${marks > 1 ? t('turned-game') : t('a-mistake')}`
            : undefined
        }
        onClick={() => show(upTo(at + 1), marks > 0)}
      >
        {name !== 'pass' && <small>{number}</small>} {textOf(name, marks)}
      </button>
      {comment !== null && <span class="remark">{comment}</span>}
      {variations.map((nodes) => (
        <span key={nodes[0]?.name} class="variation">
          <Line nodes={nodes} before={upTo(at)} shown={shown} isTrunk={false} show={show} />
        </span>
      ))}
    </Fragment>
  );
  return <>{nodes.map(drawMove)}</>;
}
