import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { ORIENTATIONS } from '../../../package/board/state';
import type { FileFormat } from '../../generated/host';
import { saveFile } from '../../services/safekeeping';
import { addressOf, copy, pngOf } from '../../services/sharing';
import { say, t } from '../../services/words';
import { Button } from '../button';
import { type DialogProps, Modal } from './modal';

const formats = (): Record<FileFormat, string> => ({
  sgf: t('format-sgf'),
  ggf: 'GGF',
  pgn: 'PGN',
  txt: t('format-txt'),
  obf: t('format-obf'),
  png: t('format-png'),
  svg: t('format-svg'),
});
/** Mail and chat programs begin to cut links at about this many characters. */
const LONG_LINK = 4000;
/** So much of a long text is shown. */
const PREVIEW = 5000;

export function Share({ game, close }: DialogProps): JSX.Element {
  const { links, download } = game.state;
  const [format, setFormat] = useState<FileFormat>('sgf');
  const [isPuzzle, setPuzzle] = useState(false);
  const [outcome, setOutcome] = useState('');
  useEffect(() => {
    game.send('links');
    return () => game.update({ links: null, download: null });
  }, []);
  const orientation = Object.keys(ORIENTATIONS).indexOf(game.state.orientation);
  useEffect(() => game.send({ download: { format, orientation } }), [format]);

  const fragment = isPuzzle ? links?.puzzle : links?.game;
  const link = fragment ? addressOf(fragment) : '';
  const text = download?.format === format ? download.text : null;
  const isPicture = format === 'png' || format === 'svg';
  const copyAndSay = async (content: string, done: string): Promise<void> =>
    setOutcome((await copy(content)) ? done : t('cannot-copy'));
  const save = async (): Promise<void> => {
    const file =
      format === 'png'
        ? await pngOf(text ?? '')
        : new Blob([text ?? ''], { type: 'application/octet-stream' });
    saveFile(file, `${download?.name ?? 'game'}.${format}`);
  };
  return (
    <Modal title={t('share')} onCancel={close}>
      <div class="beside">
        <label>
          {isPuzzle ? t('puzzle-link') : t('game-link')}
          <input
            class="code"
            readOnly
            value={link.length > 20 * PREVIEW ? '' : link}
            onFocus={(event) => event.currentTarget.select()}
          />
        </label>
        <Button
          label={t('copy-link')}
          isPrimary
          isOff={link === ''}
          onClick={() => void copyAndSay(link, t('link-copied'))}
        />
      </div>
      <label class="check">
        <input
          type="checkbox"
          checked={isPuzzle}
          disabled={!links?.puzzle}
          onChange={() => setPuzzle(!isPuzzle)}
        />
        {t('as-puzzle')}
      </label>
      {link.length > LONG_LINK && <p class="note">{t('long-link')}</p>}
      <label>
        {t('format')}
        <select
          value={format}
          onChange={(event) => setFormat(event.currentTarget.value as FileFormat)}
        >
          {Object.entries(formats()).map(([value, title]) => (
            <option key={value} value={value}>
              {title}
            </option>
          ))}
        </select>
      </label>
      {isPicture ? (
        <Picture svg={text} />
      ) : (
        <textarea
          class="code"
          aria-label={t('in-format')}
          rows={4}
          readOnly
          value={text && text.length > PREVIEW ? `${text.slice(0, PREVIEW)}…` : (text ?? '')}
        />
      )}
      <p class="note" role="status">
        {say(download?.caveat)} {outcome}
      </p>
      <div class="answers">
        <Button
          label={t('download')}
          isOff={text === null}
          onClick={() =>
            void save().catch((error: unknown) =>
              setOutcome(t('sorry', { cause: (error as Error).message })),
            )
          }
        />
        <Button
          label={t('copy-text')}
          isOff={text === null || format === 'png'}
          onClick={() => void copyAndSay(text ?? '', t('text-copied'))}
        />
      </div>
    </Modal>
  );
}

function Picture({ svg }: { svg: string | null }): JSX.Element {
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    if (svg === null) return undefined;
    const made = URL.createObjectURL(new Blob([svg], { type: 'image/svg+xml' }));
    setUrl(made);
    return () => URL.revokeObjectURL(made);
  }, [svg]);
  return <img class="picture" src={url} alt={t('picture')} width="220" height="220" />;
}
