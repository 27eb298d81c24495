import { useEffect, useState } from 'preact/hooks';
import type { Action, View } from '../generated/host';
import type { Game } from '../services/game';

const WIDE = matchMedia('(min-width: 620px) and (min-aspect-ratio: 11/10)');

/** What most components are given. */
export interface Props {
  game: Game;
  view: View;
}

function includes(actions: Action[], action: Action): boolean {
  const wanted = JSON.stringify(action);
  return actions.some((it) => JSON.stringify(it) === wanted);
}

/** Whether an action that `Offers` lists can be taken. */
export const isEnabled = (view: View, action: Action): boolean =>
  includes(view.offers.enabled, action);
export const isChosen = (view: View, action: Action): boolean =>
  includes(view.offers.chosen, action);

export const isStepping = ({ mode }: View): boolean => mode === 'replay' || mode === 'study';

/** Goes to the end of the line on show. */
export const SHOW_END: Action = { show: 0xffff };

/** The names whose values are true. */
export const classes = (names: Record<string, boolean | undefined>): string =>
  Object.keys(names)
    .filter((name) => names[name])
    .join(' ');

/** Whether the panel is under the board, as on a phone. It is the opposite of layout.css's query. */
export function useIsNarrow(): boolean {
  const [isNarrow, setNarrow] = useState(!WIDE.matches);
  useEffect(() => {
    const update = (): void => setNarrow(!WIDE.matches);
    WIDE.addEventListener('change', update);
    return () => WIDE.removeEventListener('change', update);
  }, []);
  return isNarrow;
}

/** The signs after a move: none, a mistake, or one that turned the game. */
export const MARKS = ['', '?', '??'];
