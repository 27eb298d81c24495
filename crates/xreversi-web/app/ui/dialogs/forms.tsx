// The dialogs that ask for a value or two.

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Action, Color } from '../../generated/host';
import { open } from '../../services/opening';
import { type DialogProps, Form } from './modal';

function finish({ game, close }: DialogProps, action: Action): void {
  close();
  game.act(action);
}

export function Handicap(props: DialogProps): JSX.Element {
  const { handicap, sides, board } = props.view;
  const [stronger, setStronger] = useState<string>(handicap?.stronger ?? '');
  const submit = (field: (name: string) => string): void => {
    const margin = Number(field('margin'));
    finish(props, { handicap: stronger ? { stronger: stronger as Color, margin } : null });
  };
  return (
    <Form title="Handicap" verb="Apply" close={props.close} onSubmit={submit}>
      <label>
        The stronger side
        <select value={stronger} onChange={(event) => setStronger(event.currentTarget.value)}>
          <option value="">Neither: no handicap</option>
          {sides.map(({ color, title }) => (
            <option key={color} value={color}>
              {title}
            </option>
          ))}
        </select>
      </label>
      <label>
        Must win by this many discs
        <input
          name="margin"
          type="number"
          min={1}
          max={board.names.length}
          required
          disabled={stronger === ''}
          defaultValue={String(handicap?.margin ?? 1)}
        />
      </label>
      <p class="note">
        With 1, the weaker side wins a tie. It applies to later games, and to this one unless it has
        ended.
      </p>
    </Form>
  );
}

export function Clocks(props: DialogProps): JSX.Element {
  const { clock } = props.view;
  const submit = (field: (name: string) => string): void => {
    const seconds = Math.round(60 * Number(field('minutes')));
    finish(props, {
      clock: seconds > 0 ? { seconds, increment: Number(field('increment')) } : null,
    });
  };
  const minutes = clock ? String(Number((clock.seconds / 60).toFixed(2))) : '';
  return (
    <Form title="Clocks" verb="Apply" close={props.close} onSubmit={submit}>
      <label>
        Minutes for each side
        <input
          name="minutes"
          type="number"
          min={0}
          max={1440}
          step="any"
          placeholder="No clocks"
          defaultValue={minutes}
        />
      </label>
      <label>
        Seconds added by each move
        <input
          name="increment"
          type="number"
          min={0}
          max={86400}
          defaultValue={String(clock?.increment ?? 0)}
        />
      </label>
      <p class="note">
        A game that has begun keeps its own clocks. They start with the first move, and wait while
        you study.
      </p>
    </Form>
  );
}

export function Names({ game, view, close }: DialogProps): JSX.Element {
  const people = view.sides.filter(({ player }) => player === null);
  const submit = (field: (name: string) => string): void => {
    const changed = people.filter(({ color, own_name }) => field(color) !== (own_name ?? ''));
    for (const { color } of changed) game.act({ name: [color, field(color)] });
    close();
  };
  return (
    <Form title="Names" verb="Apply" close={close} onSubmit={submit}>
      {people.map(({ color, title, own_name }) => (
        <label key={color}>
          {title}
          <input name={color} type="text" maxLength={100} defaultValue={own_name ?? ''} />
        </label>
      ))}
      <p class="note">They go into the record of this game and of later ones.</p>
    </Form>
  );
}

export function Endgame(props: DialogProps): JSX.Element {
  const [least, most] = props.view.offers.endgame_lengths;
  return (
    <Form
      title="Drill an endgame"
      verb="Start"
      close={props.close}
      onSubmit={(field) => finish(props, { drill_endgame: Number(field('empties')) })}
    >
      <label>
        Empty squares, from {least} to {most}
        <input
          name="empties"
          type="number"
          min={least}
          max={most}
          required
          defaultValue={String(Math.min(8, most))}
        />
      </label>
      <p class="note">Play it to the end against perfect defence. Your game waits.</p>
    </Form>
  );
}

/** It is saved as it is typed, and only Cancel drops it. */
export function Comment(props: DialogProps): JSX.Element {
  const { game, view } = props;
  const [before] = useState(view.study?.comment ?? '');
  const [comment, setComment] = useState(before);
  const save = (): void => finish(props, { comment });
  return (
    <Form
      title="Comment"
      verb="Save"
      close={save}
      discard={() => finish(props, { comment: before })}
      onSubmit={save}
    >
      <label>
        On this position
        <textarea
          rows={6}
          maxLength={view.study?.comment_limit ?? 0}
          value={comment}
          onInput={({ currentTarget: { value } }) => {
            setComment(value);
            game.act({ draft: value });
          }}
        />
      </label>
    </Form>
  );
}

export function Paste({ game, close }: DialogProps): JSX.Element {
  const [error, setError] = useState<string | null>(null);
  return (
    <Form
      title="Paste a game"
      verb="Open"
      close={close}
      onSubmit={(field) => void open(game, field('text')).then(setError)}
    >
      <label>
        Moves such as f5d6c3, a position, a link or a whole record
        <textarea name="text" class="code" rows={6} required spellcheck={false} />
      </label>
      <p role="alert" class="error">
        {error}
      </p>
    </Form>
  );
}
