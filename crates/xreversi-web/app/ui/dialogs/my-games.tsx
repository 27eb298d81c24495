import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import {
  countUnreadableGames,
  deleteGame,
  type StoredGame,
  storedGames,
} from '../../services/storage';
import { Button } from '../button';
import { plural } from '../context';
import { type DialogProps, Modal } from './modal';

const PAGE = 50;

/** `Intl` would stall the page as it loads its tables. */
const when = (date: Date): string => `${date.toDateString()}, ${date.toTimeString().slice(0, 5)}`;

const listed = (): StoredGame[] => storedGames().filter((game) => !game.is_blank);

export function Recent({ game, close }: DialogProps): JSX.Element {
  const [games, setGames] = useState(listed);
  const [unreadable] = useState(countUnreadableGames);
  const [count, setCount] = useState(PAGE);
  const [doomed, setDoomed] = useState<string | null>(null);

  const drawGame = ({ key, title, time, sgf }: StoredGame): JSX.Element => (
    <li key={key}>
      <button
        type="button"
        onClick={() => {
          close();
          game.load(sgf);
        }}
      >
        {title} <small>{when(new Date(time))}</small>
      </button>
      <Button
        label={doomed === key ? 'Delete it' : `Delete ${title}`}
        icon="delete"
        isBare={doomed !== key}
        onClick={() => {
          if (doomed === key) deleteGame(key);
          setDoomed(key);
          setGames(listed());
        }}
      />
    </li>
  );
  return (
    <Modal title="Recent games" onCancel={close}>
      {games.length > 0 ? (
        <ul class="recent">{games.slice(0, count).map(drawGame)}</ul>
      ) : (
        <p>Every game that you play or open will be kept here, in this browser.</p>
      )}
      {games.length > count && <Button label="Show more" onClick={() => setCount(count + PAGE)} />}
      {unreadable > 0 && (
        <p class="note">
          Not listed, being damaged or from a later XReversi: {plural(unreadable, 'game')}.
        </p>
      )}
    </Modal>
  );
}
