// The games of a file, which narrow as the person types.

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from '../button';
import { plural } from '../context';
import { useAnswer } from '../use-answer';
import { type DialogProps, Modal } from './modal';

export function GameList({
  game,
  view,
  close,
  startsHere,
}: DialogProps & { startsHere: boolean }): JSX.Element {
  const { library, games = 0 } = game.state.list ?? {};
  const [query, setQuery] = useState({ text: '', isHere: startsHere, page: 0 });
  const { text, isHere, page } = query;
  const position = isHere ? view.study?.position : undefined;
  const list = useAnswer(() => library?.ask('find', text, position, page), [library, query]);

  const consult = async (index: number): Promise<void> => {
    try {
      const extract = await library?.ask('extract', index);
      close();
      if (extract) game.send({ consult: extract });
    } catch (error) {
      game.notify({
        title: 'That cannot be read',
        text: `Game ${index}: ${(error as Error).message}.`,
      });
    }
  };
  const pages = Math.max(1, list?.pages ?? 1);
  return (
    <Modal title="Games of the file" onCancel={close} isWide>
      <label>
        Player, event or year
        <input
          type="search"
          maxLength={200}
          value={text}
          onInput={(event) => setQuery({ text: event.currentTarget.value, isHere, page: 0 })}
        />
      </label>
      {view.study && (
        <label class="check">
          <input
            type="checkbox"
            checked={isHere}
            onChange={() => setQuery({ text, isHere: !isHere, page: 0 })}
          />
          Only those that reach the position on the board
        </label>
      )}
      <ul class="games" key={page}>
        {list?.rows.map(({ index, black, white, score, year, event }) => (
          <li key={index}>
            <button type="button" onClick={() => void consult(index)}>
              <small>{index}</small> <span>{black || '?'}</span> <b>{score}</b>{' '}
              <span>{white || '?'}</span> <small>{[year, event].filter(Boolean).join(' ')}</small>
            </button>
          </li>
        ))}
      </ul>
      <div class="pages">
        <span role="status">
          {list && `${list.found.toLocaleString('en')} of ${plural(games, 'game')}`}
        </span>
        <Button
          label="Previous page"
          icon="previous"
          isBare
          isOff={page === 0}
          onClick={() => setQuery({ ...query, page: page - 1 })}
        />
        {page + 1} / {pages}
        <Button
          label="Next page"
          icon="next"
          isBare
          isOff={page + 1 >= pages}
          onClick={() => setQuery({ ...query, page: page + 1 })}
        />
      </div>
    </Modal>
  );
}
