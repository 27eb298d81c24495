import type { JSX } from 'preact';
import type { View } from '../generated/host';
import type { EngineTrouble } from '../services/engine';
import type { Game } from '../services/game';
import { backUp } from '../services/safekeeping';
import { dismissOffer } from '../services/storage';
import { Button } from './button';

export function Status({ view }: { view: View }): JSX.Element {
  const { study, pass, board } = view;
  const best = study?.values[0];
  const isNew = view.mode === 'game' && view.moves.trunk.length === 0 && board.legal.length > 0;
  const terms = study ? [] : view.terms;
  return (
    <section class="status" aria-label="State of play">
      <h2>
        {study?.outcome ?? study?.place ?? view.state}
        {best && (
          <span class="best">
            {best.name} {best.score} <small>{best.basis}</small>
          </span>
        )}
      </h2>
      <p>
        {pass && <strong class="pass">{pass.text}</strong>}{' '}
        {view.message || (isNew && 'Choose a marked square.')}
      </p>
      {terms.length > 0 && <p class="terms">{terms.join(' · ')}</p>}
    </section>
  );
}

const ENGINE_TROUBLES: Record<EngineTrouble, string> = {
  downloading: 'Downloading the engine for this board…',
  unreachable: 'The engine for this board could not be downloaded.',
  failing: 'The engine keeps stopping, perhaps for lack of memory.',
};

/** What is wrong or slow, for as long as it is. */
export function Troubles({ game }: { game: Game }): JSX.Element {
  const { engine, unsaved, reading } = game.state;
  return (
    <div class="troubles" role="status">
      {reading !== null && <p>Reading {reading}…</p>}
      {engine !== null && (
        <p>
          {ENGINE_TROUBLES[engine]}
          {engine !== 'downloading' && <Button label="Try again" onClick={() => game.retry()} />}
        </p>
      )}
      {unsaved !== null && (
        <p>
          This game is not saved: {unsaved}.
          <Button label="Download" onClick={() => game.update({ dialog: 'share' })} />
        </p>
      )}
    </div>
  );
}

/** It comes last in the panel, so that it moves no control. */
export function BackupOffer({ game }: { game: Game }): JSX.Element | null {
  const { isAtRisk, install } = game.state;
  if (!isAtRisk) return null;
  const dismiss = (): void => {
    dismissOffer();
    game.update({ isAtRisk: false });
  };
  return (
    <section class="offer" aria-label="Keeping your games">
      <p class="note">
        This browser may clear your games. Back them up, or install XReversi
        {install ? '.' : " from the browser's menu, or with Add to Home Screen."}
      </p>
      <div>
        <Button label="Back up" onClick={() => void backUp(game)} />
        {install && <Button label="Install" onClick={install} />}
        <Button label="Not now" onClick={dismiss} />
      </div>
    </section>
  );
}
