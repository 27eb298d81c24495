// What the header's menus hold.

import type { Orientation } from '../../package/board/state';
import type { Action, Language } from '../generated/host';
import { chooseFiles } from '../services/opening';
import type { DialogName } from '../services/state';
import { LANGUAGES, t } from '../services/words';
import { isChosen, isEnabled, type Props } from './context';
import type { Item } from './menu';

/** Rutt's boards. */
const CLASSIC_SIZES = [8, 10, 16, 20];
/** Each is the one before it, after a quarter turn clockwise. The second row is the first in a mirror. */
const TURNS: Orientation[][] = [
  ['identity', 'rotate-90', 'rotate-180', 'rotate-270'],
  ['mirror-left-right', 'anti-transpose', 'mirror-top-bottom', 'transpose'],
];

/** The orientation after a quarter turn, or after left and right are swapped on the screen. */
function changed(orientation: Orientation, how: 'turn' | 'mirror'): Orientation {
  const row = TURNS.findIndex((turns) => turns.includes(orientation));
  const turns = TURNS[row]?.indexOf(orientation) ?? 0;
  const next = how === 'turn' ? TURNS[row]?.[(turns + 1) % 4] : TURNS[1 - row]?.[(4 - turns) % 4];
  return next ?? 'identity';
}

export interface Menus {
  titled: [string, Item[][]][];
  sizes: Item[][];
}

export function menusOf({ game, view }: Props): Menus {
  const act = (label: string, action: Action, kind?: Item['kind']): Item => ({
    label,
    kind,
    isChecked: isChosen(view, action),
    isOff: !isEnabled(view, action),
    run: () => game.act(action),
  });
  /** `like` stands for the action that the dialog ends with. */
  const ask = (label: string, dialog: DialogName, like?: Action): Item => ({
    label: `${label}…`,
    isOff: like && !isEnabled(view, like),
    run: () => game.update({ dialog }),
  });
  const { orientation, hasNumbers } = game.state;
  const orient = (label: string, to: Orientation): Item => ({
    label,
    isOff: to === orientation,
    run: () => game.update({ orientation: to }),
  });
  const speak = ([language, label]: [Language | null, string]): Item => ({
    label,
    kind: 'radio',
    isChecked: view.language === language,
    run: () => game.act({ language }),
  });
  const late = act(t('start-late'), { opening: 'late' }, 'radio');

  const play = [
    [
      act(t('new-game'), 'new_game'),
      ask(t('play-friend'), 'invite'),
      act(`${t('resign')}…`, 'resign'),
    ],
    [
      act(t('start-modern'), { opening: 'modern' }, 'radio'),
      act(t('start-xot'), { opening: 'xot' }, 'radio'),
      { ...late, isOff: late.isOff === true || view.next_side <= 8 },
      act(t('start-1888'), { opening: 'original' }, 'radio'),
      act(t('start-simulated'), { opening: 'original-random' }, 'radio'),
    ],
    [
      act(t('swap-sides'), 'swap_sides'),
      { ...ask(t('names'), 'names'), isOff: !view.has_person || !isEnabled(view, 'swap_sides') },
      ask(t('handicap'), 'handicap', { handicap: null }),
      ask(t('clocks'), 'clocks', { clock: null }),
      ask(t('opening-lines'), 'lines', { clock: null }),
    ],
  ];
  const file = [
    [
      { label: `${t('open')}…`, run: () => chooseFiles(game) },
      ask(t('paste-game'), 'paste'),
      { ...ask(t('file-games'), 'games'), isOff: game.state.list === null },
    ],
    [ask(t('share'), 'share')],
  ];
  const study = [
    [act(t('study-game'), 'study'), act(t('replay-review'), 'replay'), act(t('editor'), 'edit')],
    [
      act(t('drill-mistakes'), 'drill_mistakes'),
      ask(t('drill-endgame'), 'endgame', { drill_endgame: view.offers.endgame_lengths[0] }),
    ],
  ];
  const looks: Item[][] = [
    [
      orient(t('turn-board'), changed(orientation, 'turn')),
      orient(t('mirror-board'), changed(orientation, 'mirror')),
      orient(t('reset-board'), 'identity'),
    ],
    [
      {
        label: t('number-discs'),
        kind: 'checkbox',
        isChecked: hasNumbers,
        run: () => game.update({ hasNumbers: !hasNumbers }),
      },
      act(t('shade-stable'), 'shade_stable', 'checkbox'),
      act(t('watch-it-think'), 'watch_it_think', 'checkbox'),
      act(t('instant-replay'), 'instant_replay', 'checkbox'),
      act(t('sounds'), 'sounds', 'checkbox'),
    ],
    [
      speak([null, t('browser-language')]),
      ...(Object.entries(LANGUAGES) as [Language, string][]).map(speak),
    ],
  ];
  const size = (size: number): Item => ({
    ...act(`${size}×${size}`, { size }, 'radio'),
    run: () => (size !== view.board.side || view.practice ? game.act({ size }) : undefined),
  });
  return {
    titled: [
      [t('menu-game'), play],
      [t('menu-file'), file],
      [t('study'), study],
      [t('menu-view'), looks],
    ],
    sizes: [
      CLASSIC_SIZES.map(size),
      view.offers.sizes.filter((it) => !CLASSIC_SIZES.includes(it)).map(size),
    ],
  };
}
