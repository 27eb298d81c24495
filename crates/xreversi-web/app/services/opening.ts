// The ways in which a game comes from elsewhere: a link, a paste, a drop or a chosen file.

import type { Game } from './game';
import { Library } from './library';
import { admit } from './safekeeping';
import { say, t } from './words';

const LINK = '#xreversi=';
/** The most that the files of one list may take together. */
const MAX_MEBIBYTES = 64;

/** The latest that was begun. An earlier one that ends later is dropped. */
let latest: string | File[] | undefined;

const isNames = ({ name }: File): boolean => /^wthor\.(jou|trn)$/i.test(name);
const isWthor = ({ name }: File): boolean => /\.wtb$/i.test(name);

/** Whether these are WTHOR's games, without both of the files that name their players and events. */
export const lacksNames = (files: File[]): boolean =>
  files.some(isWthor) && files.filter(isNames).length < 2;

/** WTHOR's files of names, when they come alone, go with the games that are listed. */
function withListedGames(game: Game, files: File[]): File[] {
  const listed = game.state.list?.files ?? [];
  if (!files.every(isNames) || !listed.some(isWthor)) return files;
  const names = files.map(({ name }) => name.toLowerCase());
  return [...listed.filter(({ name }) => !names.includes(name.toLowerCase())), ...files];
}

/** Takes up the game, or lists them if there are several, or restores a backup. */
async function read(game: Game, library: Library, source: string | File[]): Promise<void> {
  const files = typeof source === 'string' ? [] : withListedGames(game, source);
  const bytes = files.reduce((sum, it) => sum + it.size, source.length);
  if (bytes > MAX_MEBIBYTES << 20) {
    throw new Error(`it is larger than the limit of ${MAX_MEBIBYTES} MiB`);
  }
  const side = game.state.view?.board.side ?? 8;
  const contents = await library.ask('read', files.length > 0 ? files : source, side);
  const { games, is_backup, damage } = contents;
  // Where nothing can be stored, a backup is listed as any other file is.
  const kept =
    is_backup && (await library.ask('keepAll', '', undefined).catch(() => false as const));
  const restored = kept && admit(game, kept);
  const sgf = games > 1 || damage ? null : await library.ask('extract', 1);
  if (latest !== source) return;
  const { searches, list } = game.state;
  if (sgf !== null) {
    game.update({ dialog: null });
    game.send({ load: sgf });
    if (typeof restored === 'string') game.toast(restored);
  } else if (typeof restored === 'string') {
    game.update({ dialog: null });
    // The list is to be read anew, even if it is open.
    await new Promise((next) => setTimeout(next));
    game.update({ dialog: 'my-games', listNote: restored, searches: { ...searches, mine: '' } });
  } else {
    list?.library.close();
    game.update({
      list: { library, games, files },
      dialog: 'games',
      searches: { ...searches, file: '' },
    });
  }
  if (damage) game.notify({ title: say(damage[0]), text: say(damage[1]) });
}

/** Gives the reason if it cannot be read. */
export async function open(game: Game, source: string | File[]): Promise<string | null> {
  const isText = typeof source === 'string';
  // One link, alone or in a message, that says how it is to be opened.
  const links = isText ? source.split(LINK, 3).slice(1) : [];
  if (links.length === 1 && links[0]?.startsWith('2&')) {
    openLink(game, LINK + links[0]);
    return null;
  }
  const name = isText
    ? t('the-text')
    : source
        .map((file) => file.name)
        .join(', ')
        .slice(0, 200);
  latest = source;
  game.update({ reading: name });
  const library = new Library();
  try {
    await read(game, library, source);
    return null;
  } catch (error) {
    const cause = (error as Error).message;
    return isText ? `${cause.charAt(0).toUpperCase()}${cause.slice(1)}.` : `${name}: ${cause}.`;
  } finally {
    if (library !== game.state.list?.library) library.close();
    if (latest === source) game.update({ reading: null });
  }
}

async function openOrNotify(game: Game, source: string | File[]): Promise<void> {
  const text = await open(game, source);
  if (text !== null) game.notify({ title: t('unreadable'), text });
}

export function chooseFiles(game: Game): void {
  // iOS tells only an input that is in the document what was chosen.
  document.querySelector('input[type=file]')?.remove();
  const input = document.body.appendChild(document.createElement('input'));
  Object.assign(input, { type: 'file', multiple: true, hidden: true });
  input.onchange = () => {
    if (input.files?.length) void openOrNotify(game, [...input.files]);
  };
  input.click();
}

function openTransfer(game: Game, event: Event, data: DataTransfer | null): void {
  const [files, text] = [[...(data?.files ?? [])], data?.getData('text/plain') ?? ''];
  const isInField = event.target instanceof Element && event.target.matches('input, textarea');
  if (files.length === 0 && (isInField || text.trim() === '')) return;
  event.preventDefault();
  void openOrNotify(game, files.length > 0 ? files : text);
}

function openLink(game: Game, link: string): void {
  game.update({ dialog: null });
  game.send({ open_link: { link, kept: null } });
}

function followLink(game: Game): void {
  if (!location.hash.startsWith(LINK)) return;
  openLink(game, location.hash);
  // Or a reload would go back to the link's game.
  history.replaceState(null, '', location.pathname + location.search);
}

/** Opens the page's own link, and from then on whatever is pasted, dropped or linked to. */
export function acceptGames(game: Game): void {
  followLink(game);
  addEventListener('hashchange', () => followLink(game));
  addEventListener('paste', (event) => openTransfer(game, event, event.clipboardData));
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => openTransfer(game, event, event.dataTransfer));
}
