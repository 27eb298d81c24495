import type { JSX } from 'preact';

/** Strokes on a grid of 24. */
const PATHS = {
  first: 'M6 5v14M18 5l-7 7 7 7',
  previous: 'M15 5l-7 7 7 7',
  next: 'M9 5l7 7-7 7',
  last: 'M18 5v14M6 5l7 7-7 7',
  play: 'M7 5l12 7-12 7z',
  pause: 'M8 5v14M16 5v14',
  hurry: 'M4 6l7 6-7 6zM13 6l7 6-7 6z',
  undo: 'M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-3',
  redo: 'M15 5l5 5-5 5M20 10H10a5 5 0 000 10h3',
  hint: 'M10 21h4M9 17c0-3-3-4-3-8a6 6 0 0112 0c0 4-3 5-3 8z',
  plus: 'M12 5v14M5 12h14',
  minus: 'M5 12h14',
  close: 'M6 6l12 12M18 6L6 18',
  check: 'M5 13l4 4L19 7',
  comment: 'M4 5h16v11h-9l-4 4v-4H4z',
  keep: 'M7 4h10v16l-5-4-5 4z',
  promote: 'M12 20V5M6 11l6-6 6 6',
  delete: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13',
  study: 'M4 4v16h16M7 15l4-5 3 3 5-7',
  more: 'M5 12h.1M12 12h.1M19 12h.1',
  menu: 'M4 7h16M4 12h16M4 17h16',
  mark: 'M4 20l1-4L16 5l3 3L8 19zM14 7l3 3',
  send: 'M21 3L3 10l7 4 4 7zM21 3L10 14',
  flag: 'M6 21V4h12l-3 4 3 4H6',
  mistake: 'M12 4L3 20h18zM12 10v4M12 17v.1',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
