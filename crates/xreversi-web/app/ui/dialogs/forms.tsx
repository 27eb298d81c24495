// The dialogs that ask for a value or two.

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Color } from '../../generated/host';
import { open } from '../../services/opening';
import { Button } from '../button';
import { type DialogProps, finish, Form } from './modal';
import { say, t } from '../../services/words';

export function Handicap(props: DialogProps): JSX.Element {
  const { handicap, sides, board } = props.view;
  const [stronger, setStronger] = useState<string>(handicap?.stronger ?? '');
  const submit = (field: (name: string) => string): void => {
    const margin = Number(field('margin'));
    finish(props, { handicap: stronger ? { stronger: stronger as Color, margin } : null });
  };
  return (
    <Form title={t('handicap')} verb={t('apply')} close={props.close} onSubmit={submit}>
      <label>
        {t('stronger-side')}
        <select value={stronger} onChange={(event) => setStronger(event.currentTarget.value)}>
          <option value="">{t('neither')}</option>
          {sides.map(({ color, title }) => (
            <option key={color} value={color}>
              {say(title)}
            </option>
          ))}
        </select>
      </label>
      <label>
        {t('margin')}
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
      <p class="note">{t('handicap-note')}</p>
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
    <Form title={t('clocks')} verb={t('apply')} close={props.close} onSubmit={submit}>
      <label>
        {t('minutes')}
        <input
          name="minutes"
          type="number"
          min={0}
          max={1440}
          step="any"
          placeholder={t('no-clocks')}
          defaultValue={minutes}
        />
      </label>
      <label>
        {t('increment')}
        <input
          name="increment"
          type="number"
          min={0}
          max={86400}
          defaultValue={String(clock?.increment ?? 0)}
        />
      </label>
      <p class="note">{t('clocks-note')}</p>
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
    <Form title={t('names')} verb={t('apply')} close={close} onSubmit={submit}>
      {people.map(({ color, title, own_name }) => (
        <label key={color}>
          {say(title)}
          <input name={color} type="text" maxLength={100} defaultValue={own_name ?? ''} />
        </label>
      ))}
      <p class="note">{t('names-note')}</p>
    </Form>
  );
}

export function Endgame(props: DialogProps): JSX.Element {
  const [least, most] = props.view.offers.endgame_lengths;
  return (
    <Form
      title={t('drill-endgame')}
      verb={t('start')}
      close={props.close}
      onSubmit={(field) => finish(props, { drill_endgame: Number(field('empties')) })}
    >
      <label>
        {t('empty-squares', { least, most })}
        <input
          name="empties"
          type="number"
          min={least}
          max={most}
          required
          defaultValue={String(Math.min(8, most))}
        />
      </label>
      <p class="note">{t('endgame-note')}</p>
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
      title={t('comment')}
      verb={t('save')}
      close={save}
      discard={() => finish(props, { comment: before })}
      onSubmit={save}
    >
      <label>
        {t('on-position')}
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
      title={t('paste-game')}
      verb={t('open')}
      close={close}
      onSubmit={(field) => void open(game, field('text')).then(setError)}
    >
      <label>
        {t('paste-what')}
        <textarea name="text" class="code" rows={6} required spellcheck={false} />
      </label>
      <p role="alert" class="error">
        {error}
      </p>
    </Form>
  );
}

export function OpeningLines({ game, view, close }: DialogProps): JSX.Element | null {
  // What was typed is still here after a notice that a line is wrong.
  const { typedLines } = game.state;
  const [text, setText] = useState(typedLines?.side === view.board.side ? typedLines.text : null);
  const stored = view.learning?.opening_lines.join('\n');
  if (stored === undefined) return null;
  const shown = text ?? stored;
  const moves = view.moves.shown.filter((name) => name !== 'pass').join('');
  const submit = (): void => {
    game.update({ typedLines: { side: view.board.side, text: shown } });
    finish({ game, view, close }, { opening_lines: shown });
  };
  return (
    <Form title={t('opening-lines')} verb={t('apply')} close={close} onSubmit={submit}>
      <label>
        {t('lines-what')}
        <textarea
          class="code"
          rows={6}
          spellcheck={false}
          value={shown}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </label>
      <Button
        label={t('add-shown')}
        icon="plus"
        isOff={moves === ''}
        onClick={() => setText(`${shown.trim()}\n${moves}`.trim())}
      />
      <p class="note">{t('lines-note')}</p>
    </Form>
  );
}
