// The buttons under the board or the state of play, for each mode.

import type { JSX } from 'preact';
import type { Action } from '../generated/host';
import { sendToFriend } from '../services/sharing';
import { t } from '../services/words';
import { Button, type ButtonProps } from './button';
import { classes, isEnabled, isStepping, type Props, SHOW_END, useIsNarrow } from './context';
import type { IconName } from './icons';
import { type Item, Menu } from './menu';

interface Layout {
  rows: ButtonProps[][];
  /** Those that a phone has in a menu, before the last button. */
  more?: ButtonProps[];
}

const bare = (button: ButtonProps): ButtonProps => ({ ...button, isBare: true });
const primary = (button: ButtonProps): ButtonProps => ({ ...button, isPrimary: true });

/** `like` stands for the action among the offers. */
const actionsOf =
  ({ game, view }: Props) =>
  (label: string, action: Action, icon?: IconName, like = action): ButtonProps => ({
    label,
    ...(icon && { icon }),
    isOff: !isEnabled(view, like),
    onClick: () => game.act(action),
  });

/** What a finished game offers, also while it is replayed. */
function afterResult({ game, view }: Props): ButtonProps[] {
  const { next_level: level } = view;
  if (!view.is_over || !isEnabled(view, 'key_moments')) return [];
  const onClick = (): void => {
    game.update({ tab: 'summary' });
    game.act('key_moments');
  };
  const moments: ButtonProps = { label: t('key-moments'), icon: 'mistake', onClick };
  if (level === null) return [moments];
  const challenge = (): void => game.act({ challenge: `level:${level}` });
  return [
    moments,
    primary({ label: t('play-level', { level }), icon: 'promote', onClick: challenge }),
  ];
}

function inGame(props: Props): ButtonProps[][] {
  const [{ game, view }, act] = [props, actionsOf(props)];
  const [undo, redo] = [act(t('undo'), 'undo', 'undo'), act(t('redo'), 'redo', 'redo')];
  const [study, newGame] = [
    act(t('study'), 'study', 'study'),
    act(t('new-game'), 'new_game', 'plus'),
  ];
  const link = view.friend?.link ?? null;
  const send = primary({
    label: view.is_over
      ? t('send-result')
      : view.friend?.is_invitation
        ? t('send-invitation')
        : t('send-move'),
    icon: 'send',
    isOff: link === null,
    onClick: () => void sendToFriend(game, link ?? ''),
  });
  if (view.friend && !view.is_over)
    return [[send], [undo, act(t('resign'), 'resign', 'flag'), newGame]];

  // Undo and Redo keep their places whatever the state of play.
  const pause = view.is_paused
    ? primary(act(t('go-on'), 'pause', 'play'))
    : act(t('pause'), 'pause', 'pause');
  const help = isEnabled(view, 'move_now')
    ? act(t('hurry'), 'move_now', 'hurry')
    : act(t('hint'), 'hint', 'hint');
  const inPlay = view.is_paused || !view.has_person ? pause : help;
  const afterwards = [...(view.friend ? [send] : []), act(t('play-on'), 'play_on', 'play')].filter(
    ({ isOff }) => !isOff,
  );
  const speeds = [act(t('slower'), { speed: -1 }, 'minus'), act(t('faster'), { speed: 1 }, 'plus')];
  return [
    [view.is_over ? act(t('replay'), 'replay', 'play') : inPlay, undo, redo],
    afterResult(props),
    [study, view.is_over && view.next_level === null ? primary(newGame) : newGame],
    view.is_over ? afterwards : view.has_person ? [] : speeds,
  ];
}

function inReview(props: Props, isNarrow: boolean): Layout {
  const [{ game, view }, act] = [props, actionsOf(props)];
  const first = act(t('first-position'), { show: 0 }, 'first', { step: -1 });
  const last = act(t('last-position'), SHOW_END, 'last', { step: 1 });
  const back = act(isNarrow ? t('back') : t('previous-move'), { step: -1 }, 'previous');
  const next = act(isNarrow ? t('next') : t('next-move'), { step: 1 }, 'next');
  const mistake = act(isNarrow ? t('mistake') : t('next-mistake'), 'next_mistake', 'mistake');
  const toggle = view.is_replaying
    ? act(t('pause'), 'pause', 'pause')
    : act(t('play-replay'), 'pause', 'play');
  const [playOn, done] = [act(t('play-on'), 'play_on', 'play'), act(t('done'), 'leave', 'check')];

  if (view.is_refuting) {
    const leave = primary(act(t('back-to-mistake'), 'leave', 'undo'));
    const steps = [back, toggle, next];
    return { rows: isNarrow ? [[...steps, leave]] : [steps.map(bare), [leave]] };
  }
  if (view.mode === 'replay') {
    const speeds = [
      act(t('slower'), { speed: -1 }, 'minus'),
      act(t('faster'), { speed: 1 }, 'plus'),
    ];
    const others = [
      act(t('study'), 'study'),
      act(t('play-on'), 'play_on'),
      act(t('new-game'), 'new_game'),
    ];
    return isNarrow
      ? { rows: [[back, toggle, next, mistake, done]], more: [...others, first, last, ...speeds] }
      : {
          rows: [
            [first, back, toggle, next, last, ...speeds, mistake].map(bare),
            [...others, act(t('done'), 'leave')],
          ],
        };
  }
  const history = [act(t('undo'), 'undo', 'undo'), act(t('redo'), 'redo', 'redo')];
  const edits: ButtonProps[] = [
    {
      label: t('comment'),
      icon: 'comment',
      isOff: view.study?.comment_limit === null,
      onClick: () => game.update({ dialog: 'comment' }),
    },
    {
      label: t('mark-squares'),
      icon: 'mark',
      onClick: () => game.update({ marking: game.state.marking ? null : 'circle' }),
    },
    act(t('promote'), 'promote', 'promote'),
    act(t('delete-variation'), 'delete', 'delete'),
  ];
  return isNarrow
    ? { rows: [[back, next, mistake, done]], more: [playOn, first, last, ...edits, ...history] }
    : {
        rows: [
          [first, back, next, last, mistake, ...history].map(bare),
          [...edits.map(bare), playOn, done],
        ],
      };
}

function inPractice(props: Props): ButtonProps[][] {
  const [{ game, view }, act] = [props, actionsOf(props)];
  const { kind, is_done, next_lesson } = view.practice ?? {};
  if (kind === 'editor') {
    return [
      [
        act(t('clear'), 'clear_board'),
        act(t('starting-position'), 'reset_board'),
        bare(act(t('undo'), 'undo', 'undo')),
        bare(act(t('redo'), 'redo', 'redo')),
      ],
      [
        primary(act(t('play-from-here'), 'finish_editing', 'play')),
        act(t('study'), 'study', 'study'),
        act(t('close'), 'leave'),
      ],
    ];
  }
  const show = (label: string, dialog: 'learn' | 'endgame'): ButtonProps => ({
    label,
    onClick: () => game.update({ dialog }),
  });
  const onward =
    next_lesson &&
    is_done &&
    primary({
      label: t('next-lesson'),
      icon: 'next',
      onClick: () => game.act({ lesson: next_lesson }),
    });
  const other = {
    mistakes: act(t('skip'), 'next_mistake'),
    endgame: show(t('another'), 'endgame'),
    lesson: show(t('lessons'), 'learn'),
  };
  const middle = Object.entries(other).flatMap(([name, button]) => (name === kind ? [button] : []));
  return [
    [onward || act(t('answer'), 'hint', 'hint'), ...middle, act(t('done'), 'leave', 'check')],
  ];
}

const itemOf = ({ label, isOff, onClick }: ButtonProps): Item => ({ label, isOff, run: onClick });

export function Controls(props: Props): JSX.Element {
  const [{ view }, isNarrow] = [props, useIsNarrow()];
  const { rows, more }: Layout = isStepping(view)
    ? inReview(props, isNarrow)
    : { rows: view.practice ? inPractice(props) : inGame(props) };
  return (
    <div
      class={classes({ controls: true, stacked: isNarrow && isStepping(view) })}
      role="group"
      aria-label={t('controls')}
    >
      {rows
        .filter((row) => row.length > 0)
        .map((row, at) => (
          <div key={at}>
            {row.slice(0, more ? -1 : undefined).map((button, place) => (
              <Button key={place} {...button} />
            ))}
            {more && <Menu title={t('more')} icon="more" groups={[more.map(itemOf)]} />}
            {more && row.slice(-1).map((button) => <Button key="last" {...button} />)}
          </div>
        ))}
    </div>
  );
}

export function ReplayResult(props: Props): JSX.Element | null {
  const buttons = props.view.mode === 'replay' ? afterResult(props) : [];
  if (buttons.length === 0) return null;
  return (
    <div class="controls result">
      <div>
        {buttons.map((button) => (
          <Button key={button.icon} {...button} />
        ))}
      </div>
    </div>
  );
}
