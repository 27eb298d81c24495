import type { JSX } from 'preact';
import type { Side } from '../generated/host';
import { classes, type Props } from './context';
import { say, t } from '../services/words';

export function Players({ game, view }: Props): JSX.Element {
  return (
    <section class="players" aria-label={t('players')}>
      {view.sides.map((side) => (
        <div key={side.color} class={classes({ player: true, 'to-move': side.is_to_move })}>
          <span class={classes({ disc: true, [side.color]: true, thinking: side.is_thinking })}>
            {side.discs}
            <span class="unseen"> {t('side-discs', { color: say(side.title) })}</span>
          </span>
          {view.mode === 'game' && !view.friend ? (
            <PlayerChoice game={game} view={view} side={side} />
          ) : (
            <span class="name">{say((!view.practice && side.name) || side.title)}</span>
          )}
          <span class="figures">
            {side.clock && (
              <span
                role="timer"
                aria-label={t('side-clock', { color: say(side.title) })}
                class={classes({
                  clock: true,
                  running: side.clock.is_running,
                  low: side.clock.is_low,
                })}
              >
                {side.clock.text}
              </span>
            )}
            {side.moves !== null && <small>{t('move-count', { count: side.moves })}</small>}
          </span>
        </div>
      ))}
    </section>
  );
}

function PlayerChoice({ game, view, side }: Props & { side: Side }): JSX.Element {
  const { color, player } = side;
  const isListed = player === null || view.opponents.some(({ name }) => name === player);
  const isAlone = view.sides.every((it) => it === side || it.player !== null);
  return (
    <span class="name">
      {side.is_recorded && <span class="recorded">{say(side.name)}</span>}
      <select
        aria-label={t('who-plays', { color: say(side.title) })}
        value={player ?? ''}
        onChange={({ currentTarget: { value } }) =>
          game.act(value === '' ? { person: color } : { player: [color, value] })
        }
      >
        <option value="">
          {side.own_name ??
            (isAlone
              ? t('you')
              : player === null
                ? t('player', { number: side.seat })
                : t('a-person'))}
        </option>
        {view.opponents.map(({ name, title, summary }) => (
          <option key={name} value={name}>
            {summary && name !== player ? `${say(title)}: ${say(summary)}` : say(title)}
          </option>
        ))}
        {!isListed && <option value={player}>{player}</option>}
      </select>
    </span>
  );
}
