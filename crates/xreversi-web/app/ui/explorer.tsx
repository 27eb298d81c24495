// What was played from the position on show, in My games or in those of a file.

import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Game } from '../services/game';
import { myGames } from '../services/library';
import { chooseFiles } from '../services/opening';
import { Button } from './button';
import { useAnswer } from './use-answer';
import { t } from '../services/words';

const RESULTS = ['black', 'draw', 'white'];

export function Explorer({ game, position }: { game: Game; position: string }): JSX.Element {
  const file = game.state.list?.library;
  // A file that has just been opened is explored, until the person chooses their own games again.
  const [passedOver, setPassedOver] = useState<typeof file>();
  const isMine = file === passedOver;
  // A dialog may have changed My games. They are not read again at each move, which would be slow.
  const isClear = game.state.dialog === null;
  const read = useMemo(
    () =>
      isMine && isClear
        ? myGames()
            .ask('readMine')
            .catch(() => 0)
        : undefined,
    [isMine, isClear],
  );
  const explored = useAnswer(
    () => (isMine ? myGames().ask('exploreMine', position) : file?.ask('explore', position)),
    [file, isMine, read, position],
  );
  return (
    <div class="list rows-of-moves">
      <div class="tabs" role="group" aria-label={t('games-to-explore')}>
        <button type="button" aria-pressed={isMine} onClick={() => setPassedOver(() => file)}>
          {t('my-games')}
        </button>
        <button
          type="button"
          aria-pressed={!isMine}
          onClick={() => (file ? setPassedOver(undefined) : chooseFiles(game))}
        >
          {file ? t('the-files') : t('a-file')}
        </button>
      </div>
      {explored?.moves.map(({ name, games, results, score }) => (
        <button key={name} type="button" onClick={() => game.act({ play: name })}>
          <b>{name}</b> <span class="figure wide">{t('game-count', { count: games })}</span>{' '}
          <span class="results">
            {RESULTS.map((result, at) => (
              <span key={result} class={result} style={{ flexGrow: results[at] }} />
            ))}
          </span>
          <span class="figure" title={t('share-of-points')}>
            {score !== null && `${Math.round(100 * score)}%`}
          </span>
        </button>
      ))}
      {explored && (
        <p class="empty">
          <Button
            label={t('list-games', { count: explored.games })}
            isOff={explored.games === 0}
            onClick={() =>
              game.update({
                dialog: isMine ? 'my-games-here' : 'games-here',
                searches: { ...game.state.searches, [isMine ? 'mine' : 'file']: '' },
              })
            }
          />
        </p>
      )}
    </div>
  );
}
