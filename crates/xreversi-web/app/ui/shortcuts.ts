// The keys that work anywhere on the page. None is a letter, since all 26 are columns.

import type { Action, View } from '../generated/host';
import type { Game } from '../services/game';
import { isStepping, SHOW_END } from './context';

const ALWAYS: Partial<Record<string, Action>> = {
  '?': 'hint',
  '<': 'undo',
  '>': 'redo',
  '!': 'move_now',
  '-': { speed: -1 },
  '+': { speed: 1 },
  Escape: 'leave',
};

const STEPPING: Partial<Record<string, Action>> = {
  ArrowLeft: { step: -1 },
  ArrowRight: { step: 1 },
  ArrowUp: { variation: -1 },
  ArrowDown: { variation: 1 },
  Home: { show: 0 },
  End: SHOW_END,
  PageUp: 'previous_mistake',
  PageDown: 'next_mistake',
  Delete: 'delete',
};

/** Whether nothing nearer to the focus has a use for the key. */
export function isForThePage(event: KeyboardEvent): boolean {
  const isTaken = (event.target as Element).closest('dialog, input, select, textarea') !== null;
  // AltGr, which some keyboards need for signs, comes as Ctrl and Alt.
  return !isTaken && !event.defaultPrevented && !(event.altKey && !event.ctrlKey);
}

function actionOf(event: KeyboardEvent, view: View): Action | undefined {
  const { key } = event;
  if ((event.ctrlKey && !event.altKey) || event.metaKey) {
    const undo = event.shiftKey ? 'redo' : 'undo';
    return ({ z: undo, y: 'redo' } as const)[key.toLowerCase()];
  }
  if (key === 'F2') return view.study ? 'leave' : 'study';
  if (key === ' ' && event.target === document.body) {
    const best = view.study?.values[0];
    return best ? { play: best.name } : 'pause';
  }
  return ALWAYS[key] ?? (isStepping(view) ? STEPPING[key] : undefined);
}

export function listenForShortcuts(game: Game): void {
  addEventListener('keydown', (event) => {
    const { view } = game.state;
    if (!view || !isForThePage(event)) return;
    const action = actionOf(event, view);
    if (action) game.act(action);
    else if (event.key === 'F1') game.update({ dialog: 'rules' });
    else return;
    event.preventDefault();
  });
}
