import type { JSX } from 'preact';
import type { DialogName } from '../../services/state';
import { Button } from '../button';
import type { Props } from '../context';
import { Clocks, Comment, Endgame, Handicap, Names, OpeningLines, Paste } from './forms';
import { GameList } from './game-list';
import { Learn } from './learn';
import { type DialogProps, Modal } from './modal';
import { MyGames } from './my-games';
import { Invite, Play, Send } from './play';
import { Progress } from './progress';
import { Rules } from './rules';
import { Share } from './share';
import { say, t } from '../../services/words';

const DIALOGS: Record<DialogName, (props: DialogProps) => JSX.Element | null> = {
  play: Play,
  invite: Invite,
  send: Send,
  learn: Learn,
  progress: Progress,
  lines: OpeningLines,
  rules: Rules,
  handicap: Handicap,
  clocks: Clocks,
  names: Names,
  comment: Comment,
  endgame: Endgame,
  paste: Paste,
  share: Share,
  'my-games': (props) => <MyGames {...props} startsHere={false} />,
  'my-games-here': (props) => <MyGames {...props} startsHere />,
  games: (props) => <GameList {...props} startsHere={false} />,
  'games-here': (props) => <GameList {...props} startsHere />,
};

/** A notice, or else one of the page's dialogs, or else the session's question. */
export function Dialogs({ game, view }: Props): JSX.Element | null {
  const { notices, dialog, unsaved } = game.state;
  const [notice, ...later] = notices;
  if (notice) {
    const close = (): void => game.update({ notices: later });
    return (
      <Modal key={notice} title={notice.title} onCancel={close}>
        <p>{notice.text}</p>
        <div class="answers">
          <Button label={t('ok')} isPrimary onClick={close} />
        </div>
      </Modal>
    );
  }
  if (dialog) {
    const Dialog = DIALOGS[dialog];
    return <Dialog game={game} view={view} close={() => game.update({ dialog: null })} />;
  }
  if (!view.dialog) return null;
  const { title, text, answers, can_cancel, leaves_game } = view.dialog;
  return (
    <Modal
      key={title.id}
      title={say(title)}
      onCancel={can_cancel ? () => game.act(answers[1][1]) : undefined}
    >
      <p>
        {say(text)} {leaves_game && (unsaved === null ? t('stays-kept') : t('not-saved'))}
      </p>
      <div class="answers">
        {answers.map(([label, action], at) => (
          <Button
            key={label.id}
            label={say(label)}
            isPrimary={at === 0}
            onClick={() => game.act(action)}
          />
        ))}
      </div>
    </Modal>
  );
}
