import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { t } from '../services/words';
import { classes, type Props } from './context';
import { Icon } from './icons';
import { Menu } from './menu';
import { menusOf } from './menus';

export function Header(props: Props): JSX.Element {
  const { game, view } = props;
  // A narrow header has room for the menus only on request.
  const [isUnfolded, setUnfolded] = useState(false);
  const { titled, sizes } = menusOf(props);
  const isLearning = view.mode === 'drill';
  const isClassic = view.palette === 'blue-and-yellow';
  const colors = isClassic ? t('black-and-white') : t('blue-and-yellow');
  const goPlay = (): void => {
    if (view.mode === 'game') game.update({ dialog: 'play' });
    else for (let steps = view.is_refuting ? 2 : 1; steps > 0; steps--) game.act('leave');
  };
  const show = (dialog: 'learn' | 'my-games'): void => {
    game.send('refresh');
    game.update({ dialog });
  };
  useEffect(() => {
    // Any click folds them away again, but for one that opens a menu or does nothing.
    const fold = ({ target }: Event): void => {
      const stays = '.unfold, .menus [aria-haspopup], .menus [aria-disabled=true]';
      if (!(target as Element).closest(stays)) setUnfolded(false);
    };
    addEventListener('click', fold);
    return () => removeEventListener('click', fold);
  }, []);
  return (
    <header>
      <h1>
        <img src="icon.svg" alt="" width="28" height="28" />
        <span>XReversi</span>
      </h1>
      <nav class="ways" aria-label={t('nav-main')}>
        <button type="button" aria-current={!isLearning} onClick={goPlay}>
          {t('play')}
        </button>
        <button
          type="button"
          aria-current={isLearning}
          class={classes({ due: view.due > 0 })}
          onClick={() => show('learn')}
        >
          {t('learn')}
        </button>
        <button type="button" onClick={() => show('my-games')}>
          {t('my-games')}
        </button>
      </nav>
      <nav class={classes({ menus: true, unfolded: isUnfolded })} aria-label={t('menus')}>
        {titled.map(([title, groups]) => (
          <Menu key={title} title={title} groups={groups} />
        ))}
        <button type="button" onClick={() => game.update({ dialog: 'rules' })}>
          {t('rules')}
        </button>
      </nav>
      <div class="tools">
        <Menu title={`${view.board.side}×${view.board.side}`} groups={sizes} />
        <button
          type="button"
          class={`swatch ${isClassic ? 'black-and-white' : 'blue-and-yellow'}`}
          aria-label={colors}
          title={colors}
          onClick={() => game.act({ palette: isClassic ? 'black-and-white' : 'blue-and-yellow' })}
        >
          <span class="dot black" />
          <span class="dot white" />
        </button>
        <button
          type="button"
          class="unfold"
          aria-label={t('menus')}
          aria-expanded={isUnfolded}
          onClick={() => setUnfolded(!isUnfolded)}
        >
          <Icon name="menu" />
        </button>
      </div>
    </header>
  );
}
