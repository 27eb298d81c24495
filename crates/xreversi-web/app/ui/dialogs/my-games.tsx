// The person's own games: to find, open, delete, bring back and back up.

import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { KeptRow } from '../../generated/library';
import { myGames } from '../../services/library';
import { backUp } from '../../services/safekeeping';
import { countOlderGames } from '../../services/storage';
import { Button } from '../button';
import { classes, plural } from '../context';
import { Icon } from '../icons';
import { useAnswer } from '../use-answer';
import { Pages, SearchFields, useQuery } from './list-parts';
import { type DialogProps, Modal } from './modal';

export function MyGames(props: DialogProps & { startsHere: boolean }): JSX.Element {
  const { game, view, close, startsHere } = props;
  const [query, change] = useQuery(props, 'mine', startsHere);
  const { text, position = null, page } = query;
  const [showsDeleted, setShowsDeleted] = useState(false);
  const [note, setNote] = useState(game.state.listNote);
  const fail = (error: unknown): void => setNote(`Sorry: ${(error as Error).message}.`);
  useEffect(() => game.update({ listNote: '' }), []);

  const library = useMemo(() => {
    const library = myGames();
    library.ask('readMine').then((unreadable) => {
      const count = unreadable + countOlderGames();
      if (count > 0)
        setNote(`Not listed, being damaged or from a later XReversi: ${plural(count, 'game')}.`);
    }, fail);
    return library;
  }, []);
  const list = useAnswer(
    () =>
      library.ask('findMine', {
        text,
        position,
        page,
        is_deleted: showsDeleted,
        palette: view.palette,
      }),
    [text, position, page, showsDeleted],
  );

  // A row stays until the next search, so that no other takes its place under a finger.
  const [marks, setMarks] = useState<Record<string, boolean>>({});
  const setDeleted = async (id: string, isDeleted: boolean): Promise<void> => {
    await library.ask('setDeleted', id, isDeleted);
    setMarks((marks) => ({ ...marks, [id]: isDeleted }));
    setNote(isDeleted ? 'The game is deleted. Its arrow brings it back.' : 'The game is back.');
    game.send('refresh');
  };
  const open = async (place: number): Promise<void> => {
    const sgf = await library.ask('extractMine', place);
    close();
    if (sgf !== undefined) game.send(position === null ? { load: sgf } : { consult: sgf });
  };

  const drawRow = (row: KeptRow): JSX.Element => {
    const [isDeleted, [black, white]] = [marks[row.id] ?? row.is_deleted, row.players];
    return (
      <li key={row.id} class={classes({ deleted: isDeleted })}>
        <button type="button" disabled={isDeleted} onClick={() => void open(row.place).catch(fail)}>
          <small>{row.size}</small> <span>{black}</span> <b>{row.result}</b> <span>{white}</span>{' '}
          <small>
            {row.is_annotated && (
              <span role="img" aria-label="Annotated" title="It has variations or comments">
                <Icon name="comment" />
              </span>
            )}
            {row.date} {row.about}
          </small>
        </button>
        <Button
          label={`${isDeleted ? 'Bring back' : 'Delete'} ${black} v ${white}, ${row.date}`}
          icon={isDeleted ? 'undo' : 'delete'}
          isBare
          onClick={() => void setDeleted(row.id, !isDeleted).catch(fail)}
        />
      </li>
    );
  };
  return (
    <Modal title="My games" onCancel={close} isWide>
      <SearchFields
        view={view}
        label="Name, date, size, result or opening"
        query={query}
        onChange={change}
      />
      <ul class="games mine" key={page}>
        {list?.rows.map(drawRow)}
        {list?.all === 0 && !showsDeleted && (
          <li>Every game that you play or open is kept here, in this browser.</li>
        )}
      </ul>
      <Pages list={list} all={list?.all ?? 0} query={query} onChange={change} />
      <div class="beside">
        <label class="check">
          <input
            type="checkbox"
            checked={showsDeleted}
            onChange={() => {
              setShowsDeleted(!showsDeleted);
              change({});
            }}
          />
          Deleted games
        </label>
        <Button label="Back up all" onClick={() => void backUp(game)} />
      </div>
      <p class="note footer" role="status">
        {note || 'To restore a backup, open it as you would any file.'}
      </p>
    </Modal>
  );
}
