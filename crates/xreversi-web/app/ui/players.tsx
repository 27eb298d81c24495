import type { JSX } from 'preact';
import type { Side } from '../generated/host';
import { classes, type Props } from './context';

export function Players({ game, view }: Props): JSX.Element {
  const [black, white] = view.sides;
  const share = black.discs / Math.max(1, black.discs + white.discs);
  return (
    <section class="players" aria-label="Players">
      {view.sides.map((side) => (
        <div key={side.color} class={classes({ player: true, 'to-move': side.is_to_move })}>
          <span class={classes({ disc: true, [side.color]: true, thinking: side.is_thinking })}>
            {side.discs}
            <span class="unseen"> {side.title} discs</span>
          </span>
          {view.mode === 'game' ? (
            <PlayerChoice game={game} view={view} side={side} />
          ) : (
            <span class="name">{(!view.practice && side.name) || side.title}</span>
          )}
          {side.clock && (
            <span
              role="timer"
              aria-label={`${side.title}'s clock`}
              class={classes({
                clock: true,
                running: side.clock.is_running,
                low: side.clock.is_low,
              })}
            >
              {side.clock.text}
            </span>
          )}
        </div>
      ))}
      <div class="share" style={{ '--share': black.discs + white.discs > 0 ? share : 0.5 }} />
    </section>
  );
}

function PlayerChoice({ game, view, side }: Props & { side: Side }): JSX.Element {
  const { color, player } = side;
  const isListed = player === null || view.opponents.some(({ name }) => name === player);
  const isAlone = view.sides.every((it) => it === side || it.player !== null);
  return (
    <span class="name">
      {side.is_recorded && <span class="recorded">{side.name}</span>}
      <select
        aria-label={`Who plays ${side.title}`}
        value={player ?? ''}
        onChange={({ currentTarget: { value } }) =>
          game.act(value === '' ? { person: color } : { player: [color, value] })
        }
      >
        <option value="">
          {side.own_name ??
            (isAlone ? 'You' : player === null ? `Player ${side.seat}` : 'A person')}
        </option>
        {view.opponents.map(({ name, title, summary }) => (
          <option key={name} value={name}>
            {summary && name !== player ? `${title}: ${summary}` : title}
          </option>
        ))}
        {!isListed && <option value={player}>{player}</option>}
      </select>
    </span>
  );
}
