// The lower part of the panel of a replay or a study: its marks, its comment and its lists.

import type { ComponentChildren, JSX } from 'preact';
import type { MarkKind, ScoredMove, View } from '../generated/host';
import type { Game } from '../services/game';
import type { Tab } from '../services/state';
import { say, t } from '../services/words';
import { Button } from './button';
import type { Props } from './context';
import { Explorer } from './explorer';
import { MoveList } from './move-list';
import { Summary } from './summary';

export function Lists({ game, view }: Props): JSX.Element {
  const { study } = view;
  const tabs: [Tab, string][] = [
    ['summary', t('summary')],
    ['moves', t('moves')],
  ];
  if (study) tabs.push(['values', t('values')], ['book', t('book')], ['games', t('games')]);
  // A review opens with its summary.
  const tab = tabs.find(([name]) => name === game.state.tab)?.[0] ?? (study ? 'moves' : 'summary');
  return (
    <>
      {study?.comment && (
        <section class="comment" aria-label={t('comment')} tabIndex={0}>
          {study.comment}
        </section>
      )}
      <div class="tabs" role="group" aria-label={t('lists')}>
        {tabs.map(([name, title]) => (
          <button
            key={name}
            type="button"
            aria-pressed={name === tab}
            onClick={() => game.update({ tab: name })}
          >
            {title}
          </button>
        ))}
      </div>
      {tab === 'summary' && <Summary game={game} view={view} />}
      {tab === 'moves' && <MoveList game={game} view={view} />}
      {study && tab === 'values' && (
        <Scores game={game} moves={study.values} ifNone={say(study.outcome) || t('thinking')} />
      )}
      {study && tab === 'book' && (
        <Scores game={game} moves={study.book} ifNone={whyNoBook(game, view)} />
      )}
      {study && tab === 'games' && <Explorer game={game} position={study.position} />}
    </>
  );
}

/** What a tap puts on a square, while the person is marking them. */
export function Marking({ game }: Props): JSX.Element | null {
  const { marking } = game.state;
  if (marking === null) return null;
  const kinds: [MarkKind, string, string][] = [
    ['circle', '○', t('circle')],
    ['cross', '✕', t('cross')],
    ['square', '□', t('square')],
    ['triangle', '△', t('triangle')],
    ['letter', 'A', t('letter')],
  ];
  return (
    <div class="brushes">
      <div role="group" aria-label={t('mark-squares')}>
        {kinds.map(([kind, sign, name]) => (
          <button
            key={kind}
            type="button"
            class="button"
            aria-label={name}
            aria-pressed={kind === marking}
            onClick={() => game.update({ marking: kind })}
          >
            {sign}
          </button>
        ))}
        <Button label={t('stop-marking')} onClick={() => game.update({ marking: null })} />
      </div>
    </div>
  );
}

function whyNoBook(game: Game, view: View): ComponentChildren {
  if (view.book === null) return t('no-book');
  switch (game.state.book) {
    case 'ready':
      return t('not-in-book');
    case 'downloading':
      return t('book-downloading');
    case 'unreachable':
      return (
        <>
          {t('book-unreachable')}
          <Button label={t('retry')} onClick={() => game.retry()} />
        </>
      );
  }
}

interface ScoresProps {
  game: Game;
  moves: ScoredMove[];
  ifNone: ComponentChildren;
}

function Scores({ game, moves, ifNone }: ScoresProps): JSX.Element {
  return (
    <div class="list rows-of-moves">
      {moves.length === 0 && <p class="empty">{ifNone}</p>}
      {moves.map(({ name, score, replies }) => (
        <button key={name} type="button" onClick={() => game.act({ play: name })}>
          <b>{name}</b> <span class="figure">{score}</span> <span class="rest">{replies}</span>
        </button>
      ))}
    </div>
  );
}
