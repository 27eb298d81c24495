// The buttons under the state of play, for each mode.

import type { JSX } from 'preact';
import type { Action } from '../generated/host';
import { Button, type ButtonProps } from './button';
import { isEnabled, type Props, SHOW_END } from './context';
import type { IconName } from './icons';

function rowsOf({ game, view }: Props): ButtonProps[][] {
  const act = (label: string, action: Action, icon?: IconName, like = action): ButtonProps => ({
    label,
    ...(icon && { icon }),
    isOff: !isEnabled(view, like),
    onClick: () => game.act(action),
  });
  const bare = (button: ButtonProps): ButtonProps => ({ ...button, isBare: true });
  const primary = (button: ButtonProps): ButtonProps => ({ ...button, isPrimary: true });
  const [undo, redo] = [act('Undo', 'undo', 'undo'), act('Redo', 'redo', 'redo')];
  const [study, playOn] = [act('Study', 'study', 'study'), act('Play on', 'play_on', 'play')];
  const [newGame, done] = [act('New game', 'new_game', 'plus'), act('Done', 'leave', 'check')];
  const speeds = [act('Slower', { speed: -1 }, 'minus'), act('Faster', { speed: 1 }, 'plus')];
  const mistake = bare(act('Next mistake', 'next_mistake', 'mistake'));
  const steps = (...middle: ButtonProps[]): ButtonProps[] =>
    [
      act('First position', { show: 0 }, 'first', { step: -1 }),
      act('Previous move', { step: -1 }, 'previous'),
      ...middle,
      act('Next move', { step: 1 }, 'next'),
      act('Last position', SHOW_END, 'last', { step: 1 }),
    ].map(bare);

  switch (view.mode) {
    case 'game': {
      // Undo, Redo, Study and New game keep their places whatever the state of play.
      const pause = view.is_paused
        ? primary(act('Go on', 'pause', 'play'))
        : act('Pause', 'pause', 'pause');
      const isThinking = isEnabled(view, 'move_now');
      const help = isThinking ? act('Hurry', 'move_now', 'hurry') : act('Hint', 'hint', 'hint');
      const inPlay = view.is_paused || !view.has_person ? pause : help;
      const more = view.is_over
        ? [playOn].filter(({ isOff }) => !isOff)
        : view.has_person
          ? []
          : speeds;
      return [
        [view.is_over ? act('Replay', 'replay', 'play') : inPlay, undo, redo],
        [study, view.is_over ? primary(newGame) : newGame],
        ...(more.length > 0 ? [more] : []),
      ];
    }
    case 'replay': {
      const toggle = view.is_replaying
        ? act('Pause', 'pause', 'pause')
        : act('Play', 'pause', 'play');
      return [
        [...steps(toggle), ...speeds.map(bare), mistake],
        [
          act('Study', 'study'),
          act('Play on', 'play_on'),
          act('New game', 'new_game'),
          act('Done', 'leave'),
        ],
      ];
    }
    case 'study': {
      const onClick = (): void => game.update({ dialog: 'comment' });
      const edits = [
        {
          label: 'Comment',
          icon: 'comment',
          isOff: view.study?.comment_limit === null,
          onClick,
        } as const,
        act('Make this the main line', 'promote', 'promote'),
        act('Delete the variation from this move', 'delete', 'delete'),
      ];
      return [
        [...steps(), mistake, bare(undo), bare(redo)],
        [...edits.map(bare), playOn, done],
      ];
    }
    case 'editor':
      return [
        [
          act('Clear', 'clear_board'),
          act('Starting position', 'reset_board'),
          bare(undo),
          bare(redo),
        ],
        [primary(act('Play from here', 'finish_editing', 'play')), study, act('Close', 'leave')],
      ];
    case 'drill': {
      const another = { label: 'Another', onClick: () => game.update({ dialog: 'endgame' }) };
      const other = view.is_endgame_drill ? another : act('Skip', 'next_mistake');
      return [[act('Answer', 'hint', 'hint'), other, done]];
    }
  }
}

export function Controls(props: Props): JSX.Element {
  return (
    <div class="controls" role="group" aria-label="Controls">
      {rowsOf(props).map((row, at) => (
        <div key={at}>
          {row.map((button, place) => (
            <Button key={place} {...button} />
          ))}
        </div>
      ))}
    </div>
  );
}
