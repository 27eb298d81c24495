// How well the person plays: whose games count, and the loss over time and by phase.

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Chart } from '../../generated/host';
import type { Game } from '../../services/game';
import { language, t } from '../../services/words';
import { Button } from '../button';
import { phaseNames } from '../summary';
import { type DialogProps, Modal } from './modal';

/** The line is the mean of this many games. */
const SMOOTHING = 5;

/** The two pages of My games. */
export function MyTabs({ game }: { game: Game }): JSX.Element {
  const isProgress = game.state.dialog === 'progress';
  return (
    <div class="tabs" role="group" aria-label={t('my-games')}>
      <button
        type="button"
        aria-pressed={!isProgress}
        onClick={() => game.update({ dialog: 'my-games' })}
      >
        {t('all-games')}
      </button>
      <button
        type="button"
        aria-pressed={isProgress}
        onClick={() => game.update({ dialog: 'progress' })}
      >
        {t('progress')}
      </button>
    </div>
  );
}

export function Progress({ game, view, close }: DialogProps): JSX.Element | null {
  const [chosen, setChosen] = useState(view.board.side);
  const [isEditing, setEditing] = useState(false);
  if (!view.learning) return null;
  const { names, charts, games_to_assess: left } = view.learning;
  const chart = charts.find(({ side }) => side === chosen) ?? charts[0];
  const usual = view.sides.flatMap(({ own_name }) => own_name ?? []).slice(0, 1);
  const submit = (event: Event): void => {
    event.preventDefault();
    const text = new FormData(event.currentTarget as HTMLFormElement).get('names') as string;
    game.act({ my_names: text.split('\n') });
    setEditing(false);
  };
  return (
    <Modal title={t('my-games')} onCancel={close} isWide>
      <MyTabs game={game} />
      {names === null || isEditing ? (
        <form onSubmit={submit}>
          <p>{t('names-why')}</p>
          <label>
            {t('my-names')}
            <textarea name="names" rows={3} defaultValue={(names ?? usual).join('\n')} />
          </label>
          <p class="note">{t('my-names-note')}</p>
          <div class="answers">
            <button class="button primary">{t('review-my-games')}</button>
          </div>
        </form>
      ) : (
        <>
          {charts.length > 1 && (
            <div class="choices" role="group" aria-label={t('board-size')}>
              {charts.map(({ side }) => (
                <button
                  key={side}
                  type="button"
                  class="button"
                  aria-pressed={side === chart?.side}
                  onClick={() => setChosen(side)}
                >
                  {side}×{side}
                </button>
              ))}
            </div>
          )}
          {chart ? <Losses chart={chart} /> : left === 0 && <p>{t('no-own-games')}</p>}
          <div class="beside footer">
            <p class="note" role="status">
              {left > 0 && t('games-to-review', { count: left })}
            </p>
            <Button label={`${t('change-names')}…`} onClick={() => setEditing(true)} />
          </div>
        </>
      )}
    </Modal>
  );
}

function Losses({ chart: { games, phases } }: { chart: Chart }): JSX.Element {
  const losses = games.map(([, loss]) => loss);
  const top = Math.ceil(Math.max(1, ...losses));
  const point = (loss: number, at: number): string =>
    `${(100 * (at + 0.5)) / games.length} ${100 - (100 * loss) / top}`;
  const mean = (_: number, at: number): number => {
    const recent = losses.slice(Math.max(0, at + 1 - SMOOTHING), at + 1);
    return recent.reduce((sum, it) => sum + it) / recent.length;
  };
  const means = losses.map(mean);
  const day = (time = 0): string => new Date(time).toLocaleDateString(language());
  const worst = Math.max(0.1, ...phases.map((loss) => loss ?? 0));
  return (
    <>
      <h3>{t('loss-over-time')}</h3>
      <div class="chart">
        <small>{top}</small>
        <svg
          viewBox="0 0 100 100"
          preserveAspectRatio="none"
          role="img"
          aria-label={t('chart-label', {
            count: games.length,
            loss: (means.at(-1) ?? 0).toFixed(1),
          })}
        >
          <path class="trend" d={`M${means.map(point).join('L')}`} />
          <path
            class="games-played"
            d={losses.map((loss, at) => `M${point(loss, at)}h.01`).join('')}
          />
        </svg>
        <small>0</small>
        <small>
          <span>{day(games[0]?.[0])}</span> <span>{t('lower-is-better')}</span>{' '}
          <span>{day(games.at(-1)?.[0])}</span>
        </small>
      </div>
      <h3>{t('loss-by-phase')}</h3>
      <dl class="phases">
        {phaseNames().map((name, at) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>
              <span style={{ width: `${(80 * (phases[at] ?? 0)) / worst}%` }} />{' '}
              {phases[at]?.toFixed(1) ?? '–'}
            </dd>
          </div>
        ))}
      </dl>
    </>
  );
}
