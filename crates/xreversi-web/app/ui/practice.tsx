// The panels of a drill, a lesson and the editor.

import type { JSX } from 'preact';
import type { Color, Practice as Panel, View } from '../generated/host';
import type { Props } from './context';
import { say, t } from '../services/words';

export function Practice({ view, practice }: { view: View; practice: Panel }): JSX.Element {
  const { title, teaching, task, standing, is_done } = practice;
  const { progress } = view.graph;
  return (
    <section class="status" aria-label={t('practice')}>
      <h2>
        {say(title)} <small>{say(standing)}</small>
      </h2>
      {teaching && <p class="teaching">{say(teaching)}</p>}
      <p class={is_done ? 'task done' : 'task'} aria-live="polite">
        {view.pass && <strong class="pass">{say(view.pass.text)}</strong>} {say(task)}
      </p>
      {view.mode === 'drill' && !is_done && <p class="verdict">{say(view.message)}</p>}
      {progress !== null && <progress value={progress} aria-label={t('review')} />}
    </section>
  );
}

interface EditorProps extends Props {
  /** What a click puts on a square. */
  brush: Color | null;
  onBrush: (brush: Color | null) => void;
}

export function Editor({ game, view, brush, onBrush }: EditorProps): JSX.Element {
  const choice = (
    label: string,
    color: Color | null,
    isOn: boolean,
    choose: () => void,
  ): JSX.Element => (
    <button key={label} type="button" class="button" aria-pressed={isOn} onClick={choose}>
      {color && <span class={`dot ${color}`} />}
      {label}
    </button>
  );
  return (
    <div class="brushes">
      <div role="group" aria-label={t('brushes')}>
        <span>{t('put')}</span>
        {view.sides.map(({ title, color }) =>
          choice(say(title), color, brush === color, () => onBrush(color)),
        )}
        {choice(t('empty'), null, brush === null, () => onBrush(null))}
      </div>
      <div role="group" aria-label={t('side-to-move')}>
        <span>{t('turn')}</span>
        {view.sides.map(({ title, color, is_to_move }) =>
          choice(say(title), color, is_to_move, () => game.act({ turn: color })),
        )}
      </div>
    </div>
  );
}
