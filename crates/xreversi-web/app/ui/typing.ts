// Typing a square's name, anywhere on the page, puts the cursor on it.

import { useEffect } from 'preact/hooks';
import type { Game } from '../services/game';
import { isForThePage } from './shortcuts';
import { t } from '../services/words';

const MODIFIERS = ['Shift', 'CapsLock', 'Control', 'Alt', 'AltGraph', 'Meta'];

export function useTyping(game: Game, names: string[], focus: (square: string) => void): void {
  useEffect(() => {
    let typed = '';
    const onKey = (event: KeyboardEvent): void => {
      const key = event.key.toLowerCase();
      if (MODIFIERS.includes(event.key)) return;
      if (!isForThePage(event) || event.ctrlKey || event.metaKey) {
        typed = '';
      } else if (/^[a-z\d]$/.test(key)) {
        // Or a player's list would jump to a name that starts with it.
        if ((event.target as Element).matches('select')) event.preventDefault();
        typed = /\d/.test(key) ? (typed + key).slice(0, 8) : key;
      } else if (key === 'backspace') {
        typed = typed.slice(0, -1);
      } else {
        // The cursor is on some earlier square, which must not be played in place of this one.
        if ((key === 'enter' || key === ' ') && typed !== '' && !names.includes(typed)) {
          event.preventDefault();
          event.stopPropagation();
          const isName = /^[a-z]\d/.test(typed);
          game.toast(isName ? t('off-board', { square: typed }) : t('type-square'));
        }
        typed = '';
      }
      if (names.includes(typed)) focus(typed);
    };
    const forget = (): void => void (typed = '');
    addEventListener('keydown', onKey, true);
    addEventListener('pointerdown', forget);
    return () => {
      removeEventListener('keydown', onKey, true);
      removeEventListener('pointerdown', forget);
    };
  }, [names.length]);
}
