// The games of a file, which narrow as the person types.

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Kept } from '../../messages';
import { chooseFiles, lacksNames } from '../../services/opening';
import { admit } from '../../services/safekeeping';
import { t } from '../../services/words';
import { Button } from '../button';
import { useAnswer } from '../use-answer';
import { Pages, SearchFields, useQuery } from './list-parts';
import { type DialogProps, Modal } from './modal';

export function GameList(props: DialogProps & { startsHere: boolean }): JSX.Element {
  const { game, view, close, startsHere } = props;
  const { library, games = 0, files = [] } = game.state.list ?? {};
  const [query, change] = useQuery(props, 'file', startsHere);
  const { text, position, page } = query;
  const [note, setNote] = useState('');
  const list = useAnswer(
    () => library?.ask('find', text, position, page),
    [library, text, position, page],
  );

  const consult = async (index: number): Promise<void> => {
    try {
      const extract = await library?.ask('extract', index);
      close();
      if (extract) game.send({ consult: extract });
    } catch (error) {
      game.notify({
        title: t('unreadable'),
        text: t('sorry', { cause: (error as Error).message }),
      });
    }
  };
  const report = (keeping: Promise<Kept> | undefined): void => {
    setNote(t('keeping'));
    keeping?.then(
      (kept) => setNote(admit(game, kept)),
      (error: unknown) => setNote(t('nothing-kept', { cause: (error as Error).message })),
    );
  };
  const isAll = list?.found === games;
  return (
    <Modal title={t('file-games')} onCancel={close} isWide>
      <SearchFields view={view} label={t('search-file')} query={query} onChange={change} />
      {lacksNames(files) && (
        <div class="beside">
          <p class="note">{t('wthor-names')}</p>
          <Button label={t('add-names')} onClick={() => chooseFiles(game)} />
        </div>
      )}
      <ul class="games" key={page}>
        {list?.rows.map(({ index, black, white, score, year, event }) => (
          <li key={index}>
            <button type="button" onClick={() => void consult(index)}>
              <small>{index}</small> <span>{black || '?'}</span> <b>{score}</b>{' '}
              <span>{white || '?'}</span> <small>{[year, event].filter(Boolean).join(' ')}</small>
            </button>
            <Button
              label={t('keep-game', { number: index })}
              icon="keep"
              isBare
              onClick={() => report(library?.ask('keep', index))}
            />
          </li>
        ))}
      </ul>
      <Pages list={list} all={games} query={query} onChange={change} />
      <div class="beside footer">
        <p class="note" role="status">
          {note}
        </p>
        <Button
          label={isAll ? t('keep-all') : t('keep-found')}
          icon="keep"
          isOff={!list?.found}
          onClick={() => report(library?.ask('keepAll', text, position))}
        />
      </div>
    </Modal>
  );
}
