// The panels of a drill and of the editor.

import type { JSX } from 'preact';
import type { Color, View } from '../generated/host';
import type { Props } from './context';

export function Practice({ view, lines }: { view: View; lines: string[] }): JSX.Element {
  const [title, task, misses] = lines;
  const { progress } = view.graph;
  return (
    <section class="status" aria-label="Practice">
      <h2>{title}</h2>
      <p aria-live="polite">
        {view.pass && <strong class="pass">{view.pass.text}</strong>} {task}
      </p>
      {view.mode === 'drill' && <p class="verdict">{view.message}</p>}
      {progress !== null && <progress value={progress} aria-label="Review" />}
      {misses && <p class="terms">{misses}</p>}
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
      <div role="group" aria-label="What a click puts down">
        <span>Put</span>
        {view.sides.map(({ title, color }) =>
          choice(title, color, brush === color, () => onBrush(color)),
        )}
        {choice('Empty', null, brush === null, () => onBrush(null))}
      </div>
      <div role="group" aria-label="Side to move">
        <span>To move</span>
        {view.sides.map(({ title, color, is_to_move }) =>
          choice(title, color, is_to_move, () => game.act({ turn: color })),
        )}
      </div>
    </div>
  );
}
