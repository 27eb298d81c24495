// Choosing whom to play: a level, or a friend.

import type { JSX } from 'preact';
import type { Color } from '../../generated/host';
import { addressOf } from '../../services/sharing';
import { say, t } from '../../services/words';
import { Button } from '../button';
import { classes, isChosen } from '../context';
import { Icon } from '../icons';
import { type DialogProps, finish, Form, Modal } from './modal';

export function Play(props: DialogProps): JSX.Element {
  const { game, view, close } = props;
  const { next_side: side, learning } = view;
  const beaten = learning?.beaten ?? [];
  // The one above the highest that has been beaten.
  const suggested = Math.max(1, ...beaten) + 1;
  const start = (label: string, opening: 'modern' | 'xot' | 'late'): JSX.Element => (
    <button
      type="button"
      class="button"
      aria-pressed={isChosen(view, { opening })}
      onClick={() => finish(props, { opening })}
    >
      {label}
    </button>
  );
  return (
    <Modal title={t('new-game-on', { side })} onCancel={close}>
      <h3>{t('against-computer')}</h3>
      <div class="ladder">
        {view.opponents.map(
          ({ name, level, title }) =>
            level !== null && (
              <button
                key={name}
                type="button"
                class={classes({
                  button: true,
                  primary: level === suggested,
                  beaten: beaten.includes(level),
                })}
                aria-label={beaten.includes(level) ? t('level-beaten', { level }) : say(title)}
                onClick={() => finish(props, { challenge: name })}
              >
                {level}
                {beaten.includes(level) && <Icon name="check" />}
              </button>
            ),
        )}
      </div>
      <p class="note">{t('ladder-note')}</p>
      <h3>{t('start-from')}</h3>
      <div class="choices">
        {start(t('start-usual'), 'modern')}
        {start(t('start-xot'), 'xot')}
        {side > 8 && start(t('start-late'), 'late')}
      </div>
      <h3>{t('with-someone')}</h3>
      <Button
        label={`${t('play-friend')}…`}
        icon="send"
        onClick={() => game.update({ dialog: 'invite' })}
      />
    </Modal>
  );
}

export function Invite(props: DialogProps): JSX.Element {
  const { sides, next_side: side, learning } = props.view;
  const known = sides.find(({ own_name }) => own_name !== null)?.own_name ?? learning?.names?.[0];
  const submit = (field: (name: string) => string): void => {
    const [color, own, friend] = [field('color') as Color, field('own'), field('friend')];
    finish(props, { invite: [color, color === 'black' ? [own, friend] : [friend, own]] });
  };
  return (
    <Form title={t('play-friend')} verb={t('start')} close={props.close} onSubmit={submit}>
      <label>
        {t('your-name')}
        <input name="own" type="text" maxLength={100} required defaultValue={known ?? ''} />
      </label>
      <label>
        {t('friends-name')}
        <input name="friend" type="text" maxLength={100} required />
      </label>
      <label>
        {t('your-side')}
        <select name="color">
          <option value="black">{t('moves-first', { color: say(sides[0].title) })}</option>
          <option value="white">{t('moves-second', { color: say(sides[1].title) })}</option>
        </select>
      </label>
      <p class="note">{t('invite-note', { side })}</p>
    </Form>
  );
}

/** For a browser that lets the page neither share nor copy. */
export function Send({ view, close }: DialogProps): JSX.Element {
  return (
    <Modal title={t('send-move')} onCancel={close}>
      <label>
        {t('send-this')}
        <textarea
          class="code"
          rows={5}
          readOnly
          value={addressOf(view.friend?.link ?? '')}
          onFocus={(event) => event.currentTarget.select()}
        />
      </label>
    </Modal>
  );
}
