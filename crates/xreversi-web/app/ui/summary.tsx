// What a review comes to: the losses by side and phase, and the moments that mattered.

import type { JSX } from 'preact';
import type { Moment } from '../generated/host';
import { say, t } from '../services/words';
import { classes, MARKS, type Props } from './context';

export const phaseNames = (): string[] => [t('opening'), t('midgame'), t('endgame')];

export function Summary({ game, view }: Props): JSX.Element {
  const { summary, sides } = view;
  if (!summary) {
    return (
      <div class="list">
        <p class="empty">{view.graph.progress === null ? t('no-moves') : t('drill-reviewing')}</p>
      </div>
    );
  }
  const show = ({ before }: Moment): void => {
    if (view.is_refuting) game.act('leave');
    game.act(view.study ? { show_in_game: before } : { show: before });
    scrollTo({ top: 0 });
  };
  return (
    <section class="list summary" aria-label={t('summary')} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {[t('discs-lost'), ...phaseNames(), t('in-all')].map((title) => (
              <th key={title} scope="col">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {sides.map(({ color, title }, side) => {
            const losses = (summary.losses[side] ?? []).map(Math.round);
            return (
              <tr key={color}>
                <th scope="row">
                  <span class={`dot ${color}`} /> {say(title)}
                </th>
                {[...losses, losses.reduce((sum, it) => sum + it)].map((loss, at) => (
                  <td key={at}>{loss}</td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
      {summary.moments.length === 0 && <p class="empty">{t('no-mistake-made')}</p>}
      {summary.moments.map((moment) => (
        <button
          key={moment.before}
          type="button"
          class={classes({ moment: true, current: moment.before === view.graph.at })}
          onClick={() => show(moment)}
        >
          <span class={`dot ${moment.color}`} />
          <b>
            <small>{moment.number}</small>{' '}
            {moment.name + (MARKS[moment.is_turning_point ? 2 : 1] ?? '')}
          </b>
          <span>{say(moment.why)}</span>
          <b>−{Math.round(moment.loss)}</b>
        </button>
      ))}
      <p class="note">{t('marks-legend', { discs: Math.ceil(view.board.names.length / 16) })}</p>
    </section>
  );
}
