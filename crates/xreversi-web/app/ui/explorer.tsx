// What was played from the position on show, in the games of a file.

import type { JSX } from 'preact';
import type { Game } from '../services/game';
import { chooseFiles } from '../services/opening';
import { Button } from './button';
import { plural } from './context';
import { useAnswer } from './use-answer';

const RESULTS = ['black', 'draw', 'white'];

export function Explorer({ game, position }: { game: Game; position: string }): JSX.Element {
  const library = game.state.list?.library;
  const explored = useAnswer(() => library?.ask('explore', position), [library, position]);
  if (!library) {
    return (
      <div class="list">
        <p class="empty">
          Open a file of many games, to see what was played from here.
          <Button label="Open…" onClick={() => chooseFiles(game)} />
        </p>
      </div>
    );
  }
  return (
    <div class="list rows-of-moves">
      {explored?.moves.map(({ name, games, results, score }) => (
        <button key={name} type="button" onClick={() => game.act({ play: name })}>
          <b>{name}</b> <span class="figure wide">{plural(games, 'game')}</span>{' '}
          <span class="results">
            {RESULTS.map((result, at) => (
              <span key={result} class={result} style={{ flexGrow: results[at] }} />
            ))}
          </span>
          <span class="figure" title="The share of the points that the side to move took">
            {score !== null && `${Math.round(100 * score)}%`}
          </span>
        </button>
      ))}
      {explored && (
        <p class="empty">
          <Button
            label={
              explored.games > 0
                ? `List the ${plural(explored.games, 'game')}`
                : 'No game gets here'
            }
            isOff={explored.games === 0}
            onClick={() => game.update({ dialog: 'games-here' })}
          />
        </p>
      )}
    </div>
  );
}
