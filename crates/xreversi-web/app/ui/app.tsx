import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Color } from '../generated/host';
import type { Game } from '../services/game';
import { Board } from './board';
import { isStepping, type Props, useIsNarrow } from './context';
import { Controls, ReplayResult } from './controls';
import { Dialogs } from './dialogs';
import { Graph } from './graph';
import { Header } from './header';
import { MoveList, NearMoves } from './move-list';
import { Players } from './players';
import { Editor, Practice } from './practice';
import { BackupOffer, Status, Troubles } from './status';
import { Lists, Marking } from './study';
import { language, t } from '../services/words';

export function App({ game }: { game: Game }): JSX.Element {
  const [, setState] = useState(game.state);
  useLayoutEffect(() => {
    game.onChange = () => setState(game.state);
  }, [game]);
  const { view, failure, toast, announcements } = game.state;
  if (!view || failure !== null) {
    return (
      <main class="splash">
        <img src="icon.svg" alt="" width="64" height="64" />
        <h1>XReversi</h1>
        <p role="status">{failure ?? t('setting-up')}</p>
      </main>
    );
  }
  return (
    <div key={language()} class={`app ${view.palette}`}>
      <Header game={game} view={view} />
      <main class={view.mode}>
        <Table game={game} view={view} />
        {toast !== null && <p class="toast">{toast}</p>}
        <div role="log" class="unseen">
          {announcements.map(({ id, text }) => (
            <p key={id}>{text}</p>
          ))}
        </div>
      </main>
      <Dialogs game={game} view={view} />
    </div>
  );
}

/** The board, and the panel that goes with what is on it. */
function Table(props: Props): JSX.Element {
  const { view } = props;
  const [brush, setBrush] = useState<Color | null>('black');
  const [isNarrow, isReviewing] = [useIsNarrow(), isStepping(view)];
  const status = view.practice ? (
    <Practice view={view} practice={view.practice} />
  ) : (
    <Status {...props} />
  );
  // On a phone the buttons come first, where no long message moves them.
  const isBelow = isNarrow && isReviewing;
  return (
    <>
      <Board {...props} brush={brush} />
      <div class="panel">
        <Players {...props} />
        {isBelow ? <NearMoves {...props} /> : status}
        {view.mode === 'editor' && <Editor {...props} brush={brush} onBrush={setBrush} />}
        <Controls {...props} />
        <Marking {...props} />
        {isBelow && status}
        <ReplayResult {...props} />
        <Troubles game={props.game} />
        {isReviewing && <Graph {...props} />}
        {isReviewing && <Lists {...props} />}
        {view.mode === 'game' && <MoveList {...props} />}
        <BackupOffer game={props.game} />
      </div>
    </>
  );
}
