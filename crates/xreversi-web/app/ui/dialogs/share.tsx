import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Export } from '../../generated/host';
import { saveFile } from '../../services/safekeeping';
import { Button } from '../button';
import { type DialogProps, Modal } from './modal';

const FORMATS: Record<Export, string> = {
  sgf: 'SGF, which keeps everything',
  ggf: 'GGF',
  pgn: 'PGN',
  txt: 'The moves, as text',
  obf: 'OBF, the last position',
  svg: 'SVG, a picture with numbered discs',
};
/** Mail and chat programs begin to cut links at about this many characters. */
const LONG_LINK = 4000;
/** So much of a long text is shown. */
const PREVIEW = 5000;

export function Share({ game, close }: DialogProps): JSX.Element {
  const { link, download } = game.state;
  const [format, setFormat] = useState<Export>('sgf');
  const [outcome, setOutcome] = useState('');
  useEffect(() => {
    game.send('link');
    return () => game.update({ link: '', download: null });
  }, []);
  useEffect(() => game.send({ download: format }), [format]);

  const text = download?.format === format ? download.text : null;
  const copy = async (what: string, content: string): Promise<void> => {
    try {
      await navigator.clipboard.writeText(content);
      setOutcome(`The ${what} is copied.`);
    } catch {
      setOutcome(
        `This browser does not let the page copy. Select the ${what}, and copy it yourself.`,
      );
    }
  };
  return (
    <Modal title="Share or download" onCancel={close}>
      <div class="beside">
        <label>
          A link that holds the game
          <input
            class="code"
            readOnly
            value={link.length > 20 * PREVIEW ? '' : link}
            onFocus={(event) => event.currentTarget.select()}
          />
        </label>
        <Button
          label="Copy link"
          isPrimary
          isOff={link === ''}
          onClick={() => void copy('link', link)}
        />
      </div>
      {link.length > LONG_LINK && (
        <p class="note">So long a link may be cut short on its way. A file is safer.</p>
      )}
      <label>
        Format
        <select value={format} onChange={(event) => setFormat(event.currentTarget.value as Export)}>
          {Object.entries(FORMATS).map(([value, title]) => (
            <option key={value} value={value}>
              {title}
            </option>
          ))}
        </select>
      </label>
      <textarea
        class="code"
        aria-label="The game in that format"
        rows={4}
        readOnly
        value={text && text.length > PREVIEW ? `${text.slice(0, PREVIEW)}…` : (text ?? '')}
      />
      <p class="note" role="status">
        {download?.caveat} {outcome}
      </p>
      <div class="answers">
        <Button
          label="Download"
          isOff={text === null}
          onClick={() =>
            saveFile(
              new Blob([text ?? ''], { type: 'application/octet-stream' }),
              `${download?.name ?? 'game'}.${format}`,
            )
          }
        />
        <Button
          label="Copy text"
          isOff={text === null}
          onClick={() => void copy('text', text ?? '')}
        />
      </div>
    </Modal>
  );
}
