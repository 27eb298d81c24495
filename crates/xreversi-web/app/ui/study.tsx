// The lower part of a study's panel: its comment and its four lists.

import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ScoredMove, Study, View } from '../generated/host';
import type { Game } from '../services/game';
import { Button } from './button';
import type { Props } from './context';
import { Explorer } from './explorer';
import { MoveList } from './move-list';

const TABS = ['Moves', 'Values', 'Book', 'Games'] as const;

export function StudyPanel({ game, view, study }: Props & { study: Study }): JSX.Element {
  const [tab, setTab] = useState<(typeof TABS)[number]>('Moves');
  return (
    <>
      {study.comment && (
        <section class="comment" aria-label="Comment" tabIndex={0}>
          {study.comment}
        </section>
      )}
      <div class="tabs" role="group" aria-label="Lists">
        {TABS.map((name) => (
          <button key={name} type="button" aria-pressed={name === tab} onClick={() => setTab(name)}>
            {name}
          </button>
        ))}
      </div>
      {tab === 'Moves' && <MoveList game={game} view={view} />}
      {tab === 'Values' && (
        <Scores game={game} moves={study.values} ifNone={study.outcome ?? 'Thinking…'} />
      )}
      {tab === 'Book' && <Scores game={game} moves={study.book} ifNone={whyNoBook(game, view)} />}
      {tab === 'Games' && <Explorer game={game} position={study.position} />}
    </>
  );
}

function whyNoBook(game: Game, view: View): ComponentChildren {
  if (view.book === null) return 'There is no book for this board.';
  switch (game.state.book) {
    case 'ready':
      return 'This position is not in the book.';
    case 'downloading':
      return 'Downloading the book…';
    case 'unreachable':
      return (
        <>
          The book could not be downloaded.
          <Button label="Try again" onClick={() => game.retry()} />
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
