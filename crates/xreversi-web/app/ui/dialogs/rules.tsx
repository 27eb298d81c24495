import type { JSX } from 'preact';
import { Button } from '../button';
import { type DialogProps, Modal } from './modal';
import { say, t } from '../../services/words';

const keys = (): string[][] => [
  ['← → ↑ ↓, Return', t('key-arrows')],
  ['f5, Return', t('key-name')],
  ['?', t('hint')],
  ['< >', t('key-undo')],
  ['F2, Esc', t('key-study')],
  ['F4', t('my-games')],
  ['← →, ↑ ↓', t('key-step')],
  ['Page Up, Page Down', t('key-mistake')],
];

const drawRow = (discs: string[]): JSX.Element => (
  <span class="strip">
    {discs.map((disc, at) => (
      <span key={at}>
        <span class={`dot ${disc}`} />
      </span>
    ))}
  </span>
);

export function Rules({ game, view, close }: DialogProps): JSX.Element {
  const [first, second] = [say(view.sides[0].title), say(view.sides[1].title)];
  return (
    <Modal title={t('how-to-play')} onCancel={close}>
      <p tabIndex={-1} autofocus>
        {t('rules-move', { first })}
      </p>
      <div class="example" role="img" aria-label={t('rules-example', { first, second })}>
        {drawRow(['black', 'white', 'white', 'black ghost'])}→
        {drawRow(['black', 'black', 'black', 'black'])}
      </div>
      <p>{t('rules-end')}</p>
      <h3>{t('rules-1888-title')}</h3>
      <p>{t('rules-1888')}</p>
      <h3>{t('rules-study-title')}</h3>
      <p>{t('rules-study')}</p>
      <dl class="keys">
        {keys().map(([keys, use]) => (
          <div key={keys}>
            <dt>{keys}</dt>
            <dd>{use}</dd>
          </div>
        ))}
      </dl>
      <p class="note">{t('about')}</p>
      <div class="answers">
        <Button label={t('ok')} isPrimary onClick={close} />
        <Button label={t('lessons')} onClick={() => game.update({ dialog: 'learn' })} />
      </div>
    </Modal>
  );
}
