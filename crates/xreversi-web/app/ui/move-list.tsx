// The moves, with any variations and comments between them.

import { Fragment, type JSX } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { MoveNode } from '../generated/host';
import { classes, type Props } from './context';

const COLUMNS = 4;
/** A long game is drawn in blocks of this many moves, one at a time, so that the page never stalls. */
const BLOCK = 32;
const MARKS = ['', '?', '??'];
const MARK_NAMES = ['', ', a mistake', ', which turned the game'];

interface LineProps {
  nodes: MoveNode[];
  /** The moves before the first. */
  before: string[];
  /** The moves that lead to the position on show, if that may be here. */
  shown: string[] | null;
  isTrunk: boolean;
  show: (line: string[]) => void;
}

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

  const show = (line: string[]): void =>
    game.act(game.state.view?.study ? { show_line: line } : { show: line.length });
  const names = namesOf(trunk);
  const fork = shown.findIndex((name, at) => name !== names[at]);
  const currentBlock = Math.floor(Math.max(0, fork < 0 ? shown.length - 1 : fork) / BLOCK);
  return (
    <div ref={box} class="list" role="group" aria-label="Moves">
      {blocks === 0 && <p class="empty">The moves will be listed here.</p>}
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
        aria-label={marks > 0 ? `${number} ${name}${MARK_NAMES[marks] ?? ''}` : undefined}
        onClick={() => show(upTo(at + 1))}
      >
        {name !== 'pass' && <small>{number}</small>} {name + (MARKS[marks] ?? '')}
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
