// The keys that work anywhere on the page. None is a letter, since all 26 are columns.

import type { Action, View } from '../generated/host';
import type { Game } from '../services/game';
import { chooseFiles } from '../services/opening';
import type { DialogName } from '../services/state';
import { isEnabled, isStepping, SHOW_END } from './context';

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
  '*': 'refute',
};

/** What a key means in one mode, in place of the above. */
const IN_MODE: Partial<Record<View['mode'], Partial<Record<string, Action>>>> = {
  replay: { ArrowUp: 'previous_mistake', ArrowDown: 'next_mistake' },
  study: { '+': 'promote' },
};

/** Whether nothing nearer to the focus has a use for the key. A player's list has none for a move. */
export function isForThePage(event: KeyboardEvent): boolean {
  const takers = /^[a-z\d?<>!]$/i.test(event.key) ? 'input, textarea' : 'input, textarea, select';
  // A dialog has the keys even if the control that had the focus has gone.
  const isTaken = document.querySelector('dialog') ?? (event.target as Element).closest(takers);
  // AltGr, which some keyboards need for signs, comes as Ctrl and Alt.
  return !isTaken && !event.defaultPrevented && !(event.altKey && !event.ctrlKey);
}

const isCommand = (event: KeyboardEvent): boolean =>
  (event.ctrlKey && !event.altKey) || event.metaKey;

function actionOf(event: KeyboardEvent, view: View): Action | undefined {
  const { key } = event;
  if (isCommand(event)) {
    const undo = event.shiftKey ? 'redo' : 'undo';
    const go = view.mode === 'editor' ? 'finish_editing' : 'play_on';
    return ({ z: undo, y: 'redo', e: 'edit', g: go } as const)[key.toLowerCase()];
  }
  if (key === 'F2') return view.study ? 'leave' : 'study';
  if (key === 'Escape' && isEnabled(view, 'move_now')) return 'move_now';
  if (key === ' ' && event.target === document.body) {
    const best = view.study?.values[0];
    return best ? { play: best.name } : 'pause';
  }
  if (key === 'Enter' && event.target === document.body) {
    const { hint } = view.board;
    return view.mode === 'replay' ? 'play_on' : hint === null ? undefined : { play: hint };
  }
  return IN_MODE[view.mode]?.[key] ?? ALWAYS[key] ?? (isStepping(view) ? STEPPING[key] : undefined);
}

function dialogOf(event: KeyboardEvent, view: View): DialogName | undefined {
  if (isCommand(event)) return event.key === 's' ? 'share' : undefined;
  if (event.key === '"') return view.study?.comment_limit ? 'comment' : undefined;
  return ({ F1: 'rules', F4: 'my-games' } as const)[event.key];
}

export function listenForShortcuts(game: Game): void {
  addEventListener('keydown', (event) => {
    const { view } = game.state;
    if (!view || !isForThePage(event)) return;
    const [action, dialog] = [actionOf(event, view), dialogOf(event, view)];
    if (action) game.act(action);
    else if (dialog) game.update({ dialog });
    else if (isCommand(event) && event.key === 'o') chooseFiles(game);
    else return;
    event.preventDefault();
  });
}
