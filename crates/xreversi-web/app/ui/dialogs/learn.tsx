// What there is to learn: today's practice, and the lessons.

import type { JSX } from 'preact';
import { say, t } from '../../services/words';
import { classes } from '../context';
import { Icon } from '../icons';
import { type DialogProps, finish, Modal } from './modal';

export function Learn(props: DialogProps): JSX.Element | null {
  const { game, view, close } = props;
  const { learning, due } = view;
  if (!learning) return null;
  const { lessons, has_solved_daily, names } = learning;
  const next = lessons.find(({ is_done }) => !is_done);
  const mistakes = names === null ? t('mistakes-unnamed') : t('mistakes-due', { count: due });
  return (
    <Modal title={t('learn')} onCancel={close} isWide>
      <h3>
        {t('lessons')}{' '}
        <small>
          {t('lessons-done', {
            done: lessons.filter(({ is_done }) => is_done).length,
            all: lessons.length,
          })}
        </small>
      </h3>
      <ol class="lessons">
        {lessons.map((lesson, at) => (
          <li key={lesson.name}>
            <button
              type="button"
              class={classes({ done: lesson.is_done, next: lesson === next })}
              autofocus={lesson === next}
              onClick={() => finish(props, { lesson: lesson.name })}
            >
              <span class="badge">{lesson.is_done ? <Icon name="check" /> : at + 1}</span>
              {say(lesson.title)}
              {lesson.is_done && <span class="unseen">{t('lesson-done')}</span>}
            </button>
          </li>
        ))}
      </ol>
      <h3>{t('today')}</h3>
      <div class="cards">
        <button type="button" onClick={() => finish(props, 'daily_endgame')}>
          <b>{t('daily-endgame')}</b>
          <small>{has_solved_daily ? t('daily-solved') : t('daily-about')}</small>
        </button>
        <button
          type="button"
          onClick={() =>
            due > 0 ? finish(props, 'drill_due') : game.update({ dialog: 'progress' })
          }
        >
          <b>{t('your-mistakes')}</b>
          <small>{mistakes}</small>
        </button>
      </div>
    </Modal>
  );
}
