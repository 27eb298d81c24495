import type { JSX } from 'preact';
import type { EngineTrouble } from '../services/engine';
import type { Game } from '../services/game';
import { backUp } from '../services/safekeeping';
import { dismissOffer } from '../services/storage';
import { say, t } from '../services/words';
import { Button } from './button';
import { isEnabled, type Props } from './context';

export function Status({ game, view }: Props): JSX.Element {
  const { study, pass, board } = view;
  const best = study?.values[0];
  const isNew = view.mode === 'game' && view.moves.trunk.length === 0 && board.legal.length > 0;
  const terms = study ? [] : view.terms;
  return (
    <section class="status" aria-label={t('state-of-play')}>
      <h2>
        {say(study?.outcome ?? study?.place ?? view.state)}
        {best && (
          <span class="best">
            {best.name} {best.score}{' '}
            <small>{best.depth === null ? t('exact') : t('depth', { depth: best.depth })}</small>
          </span>
        )}
      </h2>
      <p class="news">
        {pass && <strong class="pass">{say(pass.text)}</strong>}{' '}
        {say(view.message) || (isNew && t('choose-square'))}{' '}
        {isEnabled(view, 'refute') && (
          <button type="button" class="link" onClick={() => game.act('refute')}>
            {t('show-why')}
          </button>
        )}
      </p>
      {terms.length > 0 && <p class="terms">{terms.map(say).join(' · ')}</p>}
    </section>
  );
}

const troubleInWords = (trouble: EngineTrouble): string =>
  ({
    downloading: t('engine-downloading'),
    unreachable: t('engine-unreachable'),
    failing: t('engine-failing'),
  })[trouble];

/** What is wrong or slow, for as long as it is. */
export function Troubles({ game }: { game: Game }): JSX.Element {
  const { engine, unsaved, reading } = game.state;
  return (
    <div class="troubles" role="status">
      {reading !== null && <p>{t('reading', { name: reading })}</p>}
      {engine !== null && (
        <p>
          {troubleInWords(engine)}
          {engine !== 'downloading' && <Button label={t('retry')} onClick={() => game.retry()} />}
        </p>
      )}
      {unsaved !== null && (
        <p>
          {t('not-saved-because', { cause: say(unsaved) })}
          <Button label={t('download')} onClick={() => game.update({ dialog: 'share' })} />
        </p>
      )}
    </div>
  );
}

/** It comes last in the panel, so that it moves no control. */
export function BackupOffer({ game }: { game: Game }): JSX.Element | null {
  const { isAtRisk, install, view } = game.state;
  if (!isAtRisk || view?.mode !== 'game') return null;
  const dismiss = (): void => {
    dismissOffer();
    game.update({ isAtRisk: false });
  };
  return (
    <section class="offer" aria-label={t('keeping-games')}>
      <p class="note">{install ? t('at-risk') : t('at-risk-menu')}</p>
      <div>
        <Button label={t('back-up')} onClick={() => void backUp(game)} />
        {install && <Button label={t('install')} onClick={install} />}
        <Button label={t('not-now')} onClick={dismiss} />
      </div>
    </section>
  );
}
