import type { Download, View } from '../generated/host';
import type { EngineTrouble } from './engine';
import type { Library } from './library';

export type DialogName =
  | 'rules'
  | 'handicap'
  | 'clocks'
  | 'names'
  | 'comment'
  | 'endgame'
  | 'paste'
  | 'share'
  | 'my-games'
  | 'my-games-here'
  | 'games'
  | 'games-here';

export interface Notice {
  title: string;
  text: string;
}

/** All that the page draws. */
export interface State {
  /** Null until the session has started. */
  view: View | null;
  /** Why there will be no game. */
  failure: string | null;
  dialog: DialogName | null;
  /** The first is on show, in front of any dialog. */
  notices: Notice[];
  /** A remark that goes away by itself. */
  toast: string | null;
  /** The latest few, for a screen reader. */
  announcements: { id: number; text: string }[];
  engine: EngineTrouble | null;
  /** Whether this board's book has come, if it has one. */
  book: 'downloading' | 'unreachable' | 'ready';
  /** Why the game could not be stored. */
  unsaved: string | null;
  /** Whether to offer a backup, since the browser may clear its storage. */
  isAtRisk: boolean;
  /** Has the browser offer to install the game, where a page can. */
  install: (() => void) | null;
  /** What is being read, if anything. */
  reading: string | null;
  list: { library: Library; games: number; files: File[] } | null;
  /** What was last searched for in each list. */
  searches: { file: string; mine: string };
  /** What to say on top of the list that is about to open. */
  listNote: string;
  link: string;
  download: Download | null;
}

export const FIRST_STATE: State = {
  view: null,
  failure: null,
  dialog: null,
  notices: [],
  toast: null,
  announcements: [],
  engine: null,
  book: 'downloading',
  unsaved: null,
  isAtRisk: false,
  install: null,
  reading: null,
  list: null,
  searches: { file: '', mine: '' },
  listNote: '',
  link: '',
  download: null,
};
