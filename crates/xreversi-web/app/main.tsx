import { render } from 'preact';
import { Game } from './services/game';
import { acceptGames } from './services/opening';
import { App } from './ui/app';
import { listenForShortcuts } from './ui/shortcuts';

const game = new Game();
render(<App game={game} />, document.getElementById('app') ?? document.body);
listenForShortcuts(game);
void game.start().then(() => {
  if (game.state.failure === null) acceptGames(game);
});
