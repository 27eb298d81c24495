// The first mover's lead after each move. A click goes to that move.

import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Props } from './context';
import { say, t } from '../services/words';

/** A game that stays closer than this many discs is not blown up to fill the graph. */
const LEAST_RANGE = 12;

export function Graph({ game, view }: Props): JSX.Element | null {
  const { leads, marks, at, progress } = view.graph;
  const moves = marks.length;
  const picture = useMemo(() => {
    const range = 1.1 * Math.max(LEAST_RANGE, ...leads.map(Math.abs));
    const points = [0, ...leads].map((lead, move) => ({
      x: (100 * move) / moves,
      y: 50 - (50 * lead) / range,
    }));
    const area = (clamp: typeof Math.min): string =>
      `M0 50${points.map(({ x, y }) => `L${x} ${clamp(y, 50)}`).join('')}V50z`;
    const slips = points.filter((_, move) => marks[move]);
    return (
      <>
        <path class="black" d={area(Math.min)} />
        <path class="white" d={area(Math.max)} />
        <path class="axis" d="M0 50H100" />
        <path class="slips" d={slips.map(({ x, y }) => `M${x} ${y}h.01`).join('')} />
      </>
    );
  }, [view.graph]);

  if (moves === 0) return null;
  const onClick = ({ currentTarget, x }: MouseEvent): void => {
    const box = (currentTarget as Element).getBoundingClientRect();
    const move = Math.max(0, Math.round(((x - box.x) / box.width) * moves));
    if (view.is_refuting) game.act('leave');
    game.act(view.study ? { show_in_game: move } : { show: move });
  };
  const lead = Math.round(view.graph.lead ?? 0);
  const ahead =
    lead === 0 ? t('even') : `${say(view.sides[lead > 0 ? 0 : 1].title)} +${Math.abs(lead)}`;
  const caption = view.graph.lead === null ? '' : ahead;
  return (
    <div class="graph" onClick={onClick}>
      <svg
        viewBox="0 0 100 100"
        preserveAspectRatio="none"
        role="img"
        aria-label={t('graph-label')}
      >
        {picture}
        <path class="cursor" d={`M${(100 * at) / moves} 0V100`} />
      </svg>
      <span>
        {progress === null ? caption : t('reviewing', { percent: Math.floor(100 * progress) })}
      </span>
    </div>
  );
}
