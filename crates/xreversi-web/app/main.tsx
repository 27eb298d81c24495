import { render } from 'preact';
import { Game } from './services/game';
import { acceptGames } from './services/opening';
import { watchForInstalling } from './services/safekeeping';
import { prepareSounds } from './services/sounds';
import { App } from './ui/app';
import { guardAgainstDoubleTaps } from './ui/double-tap';
import { listenForShortcuts } from './ui/shortcuts';

const game = new Game();
render(<App game={game} />, document.getElementById('app') ?? document.body);
listenForShortcuts(game);
guardAgainstDoubleTaps();
watchForInstalling(game);
prepareSounds(() => game.hasSounds());
void game.start().then(() => {
  if (game.state.failure === null) acceptGames(game);
});
