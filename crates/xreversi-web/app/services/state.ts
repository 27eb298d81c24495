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
  | 'recent'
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
  isUnsaved: boolean;
  /** What is being read, if anything. */
  reading: string | null;
  list: { library: Library; games: number } | null;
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
  isUnsaved: false,
  reading: null,
  list: null,
  link: '',
  download: null,
};
