import type { JSX } from 'preact';
import type { Action } from '../generated/host';
import { chooseFiles } from '../services/opening';
import type { DialogName } from '../services/state';
import { isChosen, isEnabled, type Props } from './context';
import { type Item, Menu } from './menu';

/** Rutt's boards. */
const CLASSIC_SIZES = [8, 10, 16, 20];

export function Header({ game, view }: Props): JSX.Element {
  const act = (label: string, action: Action, kind?: Item['kind']): Item => ({
    label,
    kind,
    isChecked: isChosen(view, action),
    isOff: !isEnabled(view, action),
    run: () => game.act(action),
  });
  /** `like` stands for the action that the dialog ends with. */
  const ask = (label: string, dialog: DialogName, like?: Action): Item => ({
    label,
    isOff: like && !isEnabled(view, like),
    run: () => game.update({ dialog }),
  });
  const { side } = view.board;
  const others = view.offers.sizes.filter((size) => !CLASSIC_SIZES.includes(size));

  const play = [
    [
      act('New game', 'new_game'),
      act('New game from a balanced opening', 'balanced_opening'),
      act('Resign…', 'resign'),
    ],
    [
      act('Modern opening', { opening: 'modern' }, 'radio'),
      act('1888 opening, with a toss', { opening: 'original' }, 'radio'),
      act('1888 opening, simulated', { opening: 'original-random' }, 'radio'),
    ],
    [
      act('Swap sides', 'swap_sides'),
      { ...ask('Names…', 'names'), isOff: !view.has_person || !isEnabled(view, 'swap_sides') },
      ask('Handicap…', 'handicap', { handicap: null }),
      ask('Clocks…', 'clocks', { clock: null }),
    ],
  ];
  const file = [
    [
      ask('My games…', 'my-games'),
      { label: 'Open…', run: () => chooseFiles(game) },
      ask('Paste a game…', 'paste'),
      { ...ask('Games of the file…', 'games'), isOff: game.state.list === null },
    ],
    [ask('Share or download…', 'share')],
  ];
  const study = [
    [
      act('Study this game', 'study'),
      act('Replay and review', 'replay'),
      act('Set up a position', 'edit'),
    ],
    [
      act('Drill my mistakes', 'drill_mistakes'),
      ask('Drill an endgame…', 'endgame', { drill_endgame: view.offers.endgame_lengths[0] }),
    ],
  ];
  const looks = [
    [
      act('Blue and yellow', { palette: 'blue-and-yellow' }, 'radio'),
      act('Black and white', { palette: 'black-and-white' }, 'radio'),
    ],
    [
      act('Watch it think', 'watch_it_think', 'checkbox'),
      act('Replay when a game ends', 'instant_replay', 'checkbox'),
    ],
  ];
  return (
    <header>
      <h1>
        <img src="icon.svg" alt="" width="28" height="28" />
        <span>XReversi</span>
      </h1>
      <nav aria-label="Menus">
        <Menu title="Game" groups={play} />
        <Menu title="File" groups={file} />
        <Menu title="Study" groups={study} />
        <Menu title="View" groups={looks} />
        <button type="button" onClick={() => game.update({ dialog: 'rules' })}>
          Rules
        </button>
      </nav>
      <div class="sizes" role="group" aria-label="Size of the board">
        {CLASSIC_SIZES.map((size) => (
          <button
            key={size}
            type="button"
            aria-pressed={size === side}
            onClick={() => size !== side && game.act({ size })}
          >
            {size}×{size}
          </button>
        ))}
        <Menu
          title={others.includes(side) ? `${side}×${side}` : 'Other'}
          isCurrent={others.includes(side)}
          groups={[others.map((size) => act(`${size}×${size}`, { size }, 'radio'))]}
        />
      </div>
    </header>
  );
}
