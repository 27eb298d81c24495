import type { JSX } from 'preact';
import type { DialogName } from '../../services/state';
import { Button } from '../button';
import type { Props } from '../context';
import { Clocks, Comment, Endgame, Handicap, Names, Paste } from './forms';
import { GameList } from './game-list';
import { type DialogProps, Modal } from './modal';
import { MyGames } from './my-games';
import { Rules } from './rules';
import { Share } from './share';

const DIALOGS: Record<DialogName, (props: DialogProps) => JSX.Element> = {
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
          <Button label="OK" isPrimary onClick={close} />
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
      key={title}
      title={title}
      onCancel={can_cancel ? () => game.act(answers[1][1]) : undefined}
    >
      <p>
        {text}{' '}
        {leaves_game && (unsaved === null ? 'It stays under File, My games.' : 'It is not saved.')}
      </p>
      <div class="answers">
        {answers.map(([label, action], at) => (
          <Button key={label} label={label} isPrimary={at === 0} onClick={() => game.act(action)} />
        ))}
      </div>
    </Modal>
  );
}
