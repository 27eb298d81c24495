// The person's own games: to find, open, delete, bring back and back up.

import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { KeptRow } from '../../generated/library';
import { myGames } from '../../services/library';
import { backUp } from '../../services/safekeeping';
import { countOlderGames } from '../../services/storage';
import { Button } from '../button';
import { classes } from '../context';
import { Icon } from '../icons';
import { useAnswer } from '../use-answer';
import { Pages, SearchFields, useQuery } from './list-parts';
import { type DialogProps, Modal } from './modal';
import { MyTabs } from './progress';
import { say, t } from '../../services/words';

export function MyGames(props: DialogProps & { startsHere: boolean }): JSX.Element {
  const { game, view, close, startsHere } = props;
  const [query, change] = useQuery(props, 'mine', startsHere);
  const { text, position = null, page } = query;
  const [showsDeleted, setShowsDeleted] = useState(false);
  const [note, setNote] = useState(game.state.listNote);
  const fail = (error: unknown): void => setNote(t('sorry', { cause: (error as Error).message }));
  useEffect(() => game.update({ listNote: '' }), []);

  const library = useMemo(() => {
    const library = myGames();
    library.ask('readMine').then((unreadable) => {
      const count = unreadable + countOlderGames();
      if (count > 0) setNote(t('not-listed', { count }));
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
    setNote(isDeleted ? t('deleted') : t('brought-back'));
    game.send('refresh');
  };
  const open = async (place: number): Promise<void> => {
    const sgf = await library.ask('extractMine', place);
    close();
    if (sgf !== undefined) game.send(position === null ? { load: sgf } : { consult: sgf });
  };

  const drawRow = (row: KeptRow): JSX.Element => {
    const isDeleted = marks[row.id] ?? row.is_deleted;
    const [black, white, date] = [say(row.players[0]), say(row.players[1]), row.date];
    return (
      <li key={row.id} class={classes({ deleted: isDeleted })}>
        <button type="button" disabled={isDeleted} onClick={() => void open(row.place).catch(fail)}>
          <small>{row.size}</small> <span>{black}</span> <b>{say(row.result)}</b>{' '}
          <span>{white}</span>{' '}
          <small>
            {row.is_annotated && (
              <span role="img" aria-label={t('annotated')} title={t('is-annotated')}>
                <Icon name="comment" />
              </span>
            )}
            {row.date} {row.about.map(say).join(', ')}
          </small>
        </button>
        <Button
          label={
            isDeleted
              ? t('bring-back', { black, white, date })
              : t('delete-game', { black, white, date })
          }
          icon={isDeleted ? 'undo' : 'delete'}
          isBare
          onClick={() => void setDeleted(row.id, !isDeleted).catch(fail)}
        />
      </li>
    );
  };
  return (
    <Modal title={t('my-games')} onCancel={close} isWide>
      <MyTabs game={game} />
      <SearchFields view={view} label={t('search-mine')} query={query} onChange={change} />
      <ul class="games mine" key={page}>
        {list?.rows.map(drawRow)}
        {list?.all === 0 && !showsDeleted && <li>{t('all-kept')}</li>}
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
          {t('deleted-games')}
        </label>
        <Button label={t('back-up-all')} onClick={() => void backUp(game)} />
      </div>
      <p class="note footer" role="status">
        {note || t('how-to-restore')}
      </p>
    </Modal>
  );
}
