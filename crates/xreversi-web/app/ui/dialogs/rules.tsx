import type { JSX } from 'preact';
import { Button } from '../button';
import { type DialogProps, Modal } from './modal';

const KEYS = [
  ['Arrows, Return', 'Move about the board, and play'],
  ['f5, Return', 'Play a square by its name'],
  ['?', 'A hint'],
  ['< and >', 'Undo and redo'],
  ['F2, Esc', 'Study the game, and come back'],
  ['F4', 'My games'],
  ['← →, ↑ ↓', 'In a study: step, and change variation'],
  ['Page Up, Page Down', 'In a study: go to a mistake'],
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

export function Rules({ view, close }: DialogProps): JSX.Element {
  const [first, second] = view.sides.map(({ title }) => title);
  return (
    <Modal title="How to play" onCancel={close}>
      <p tabIndex={-1} autofocus>
        {first} moves first. Put a disc so that it traps a straight line of the other side's discs
        against one of your own. Every trapped line turns over: across, down or diagonally.
      </p>
      <div
        class="example"
        role="img"
        aria-label={`${first} traps two discs of ${second ?? ''}'s, and they turn over.`}
      >
        {drawRow(['black', 'white', 'white', 'black ghost'])}→
        {drawRow(['black', 'black', 'black', 'black'])}
      </div>
      <p>
        If you can trap nothing, you pass. When neither side can move, whoever shows more discs
        wins. Corners can never be turned, so they are worth a lot.
      </p>
      <h3>The opening of 1888</h3>
      <p>
        The board starts empty, and the winner of a toss chooses to go first or second. The first
        four moves fill the centre, and turn nothing.
      </p>
      <h3>Studying</h3>
      <p>
        Each legal square shows the final lead that it should bring the side to move, underlined if
        it is proven. A move that you try is a variation, and the game stays as it was.
      </p>
      <dl class="keys">
        {KEYS.map(([keys, use]) => (
          <div key={keys}>
            <dt>{keys}</dt>
            <dd>{use}</dd>
          </div>
        ))}
      </dl>
      <p class="note">
        After Rick Rutt's Extended Reversi of 1995. Everything runs in your browser, and nothing is
        sent anywhere.
      </p>
      <div class="answers">
        <Button label="Play" isPrimary onClick={close} />
      </div>
    </Modal>
  );
}
