import type { Orientation } from '../../package/board/state';
import type { Download, MarkKind, Message, View } from '../generated/host';
import type { EngineTrouble } from './engine';
import type { Library } from './library';

export type DialogName =
  | 'play'
  | 'invite'
  | 'send'
  | 'learn'
  | 'progress'
  | 'lines'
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

export type Tab = 'summary' | 'moves' | 'values' | 'book' | 'games';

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
  unsaved: Message | null;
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
  /** The ends of the links to the game and to a puzzle. */
  links: { game: string; puzzle: string | null } | null;
  /** The opening lines as they were last typed, and for which board. */
  typedLines: { side: number; text: string } | null;
  orientation: Orientation;
  hasNumbers: boolean;
  /** What a tap puts on a square of a study, in place of a disc. */
  marking: MarkKind | null;
  /** The list that the person has chosen in this replay or study. */
  tab: Tab | null;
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
  links: null,
  typedLines: null,
  orientation: 'identity',
  hasNumbers: false,
  marking: null,
  tab: null,
  download: null,
};
