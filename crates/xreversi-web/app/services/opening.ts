// The ways in which a game comes from elsewhere: a link, a paste, a drop or a chosen file.

import type { Game } from './game';
import { Library } from './library';

const LINK = '#xreversi=';

/** The latest that was begun. An earlier one that ends later is dropped. */
let latest: string | File[] | undefined;

/** Takes up the game, or lists them if there are several. Gives the reason if it cannot. */
export async function open(game: Game, source: string | File[]): Promise<string | null> {
  const isText = typeof source === 'string';
  const name = isText
    ? 'the text'
    : source
        .map((file) => file.name)
        .join(', ')
        .slice(0, 200);
  latest = source;
  game.update({ reading: name });
  let library: Library | undefined;
  try {
    library = await Library.open(source, game.state.view?.board.side ?? 8);
    const { games, damage } = await library.ask('contents');
    if (latest !== source) return null;
    if (games > 1 || damage) {
      game.state.list?.library.close();
      game.update({ list: { library, games }, dialog: 'games' });
      if (damage) game.notify({ title: damage[0], text: damage[1] });
      return null;
    }
    const sgf = await library.ask('extract', 1);
    game.update({ dialog: null });
    game.load(sgf);
    return null;
  } catch (error) {
    const cause = (error as Error).message;
    return isText ? `${cause.charAt(0).toUpperCase()}${cause.slice(1)}.` : `${name}: ${cause}.`;
  } finally {
    if (library !== game.state.list?.library) library?.close();
    if (latest === source) game.update({ reading: null });
  }
}

async function openOrNotify(game: Game, source: string | File[]): Promise<void> {
  const text = await open(game, source);
  if (text !== null) game.notify({ title: 'That cannot be read', text });
}

export function chooseFiles(game: Game): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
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

function followLink(game: Game): void {
  if (!location.hash.startsWith(LINK)) return;
  game.update({ dialog: null });
  game.load(location.hash);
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
