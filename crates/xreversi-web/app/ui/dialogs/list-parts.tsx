// What both lists of games have: a search that stays, and pages.

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { State } from '../../services/state';
import { Button } from '../button';
import type { Props } from '../context';
import { t } from '../../services/words';

export interface Query {
  text: string;
  /** The position on the board, if the games must reach it. */
  position: string | undefined;
  page: number;
}

/** The text stays in the page's state, for when the list is opened again. */
export function useQuery(
  { game, view }: Props,
  list: keyof State['searches'],
  startsHere: boolean,
): [Query, (changes: Partial<Query>) => void] {
  const { searches } = game.state;
  const [rest, setRest] = useState({
    position: startsHere ? view.study?.position : undefined,
    page: 0,
  });
  const query = { ...rest, text: searches[list] };
  const change = (changes: Partial<Query>): void => {
    const { text, position, page } = { ...query, page: 0, ...changes };
    setRest({ position, page });
    game.update({ searches: { ...searches, [list]: text } });
  };
  return [query, change];
}

interface QueryProps {
  query: Query;
  onChange: (changes: Partial<Query>) => void;
}

export function SearchFields({
  view,
  label,
  query,
  onChange,
}: QueryProps & { view: Props['view']; label: string }): JSX.Element {
  return (
    <>
      <label>
        {label}
        <input
          type="search"
          maxLength={200}
          value={query.text}
          onInput={(event) => onChange({ text: event.currentTarget.value })}
        />
      </label>
      {view.study && (
        <label class="check">
          <input
            type="checkbox"
            checked={query.position !== undefined}
            onChange={() =>
              onChange({ position: query.position ? undefined : view.study?.position })
            }
          />
          {t('only-here')}
        </label>
      )}
    </>
  );
}

interface PagesProps extends QueryProps {
  list: { found: number; pages: number } | undefined;
  all: number;
}

export function Pages({ list, all, query: { page }, onChange }: PagesProps): JSX.Element {
  const pages = Math.max(1, list?.pages ?? 1);
  return (
    <div class="pages">
      <span role="status">{list && t('found-of', { found: list.found, all })}</span>
      <Button
        label={t('previous-page')}
        icon="previous"
        isBare
        isOff={page === 0}
        onClick={() => onChange({ page: page - 1 })}
      />
      {page + 1} / {pages}
      <Button
        label={t('next-page')}
        icon="next"
        isBare
        isOff={page + 1 >= pages}
        onClick={() => onChange({ page: page + 1 })}
      />
    </div>
  );
}
