import type { Action, Effect, Lane, Request, View } from '../generated/host';
import hostUrl from '../generated/host_bg.wasm?url';
import type { FromHost, ToHost, Update } from '../messages';
import { today } from '../today';
import { compile, dataFile } from './downloads';
import { Engine } from './engine';
import { isKeptForOffline, keepForOffline, prefetch } from './offline';
import { askToPersist } from './safekeeping';
import { play } from './sounds';
import { blankGame, countOlderGames, olderGames, removeOlderGames, Store } from './storage';
import { FIRST_STATE, type Notice, type State } from './state';
import { WatchedWorker } from './watched-worker';
import { say, speak, t } from './words';

/** In milliseconds. A first visit fetches nothing more until a move, or a wait of this long. */
const IDLE_DELAY = 5000;
const TOAST_TIME = 5000;

/** Connects the session, in its worker, to the engines, the storage and the page's state. */
export class Game {
  state = FIRST_STATE;
  onChange: () => void = () => undefined;
  private readonly store = new Store();
  private readonly engines: Record<Lane, Engine> = {
    think: this.newEngine(),
    review: this.newEngine(),
    // Nobody waits for this one, so its troubles are not shown.
    assess: this.newEngine(),
  };
  private host: WatchedWorker<ToHost> | undefined;
  /** The sessions that have died since one last answered. */
  private deaths = 0;
  /** Those that the session has been given, or that are on their way. */
  private books = new Map<string, State['book']>();
  private isHeld = false;
  private hasBegun = false;
  private toastTimer: ReturnType<typeof setTimeout> | undefined;

  async start(): Promise<void> {
    const spoken = speak(this.store.language()).then(() => this.update({}));
    const module = await compile(hostUrl).catch((error: unknown) => ({ error }));
    await spoken;
    if (typeof WebAssembly === 'undefined') {
      this.update({ failure: t('no-wasm') });
      return;
    }
    if ('error' in module) {
      const isOld = module.error instanceof WebAssembly.CompileError;
      this.update({ failure: isOld ? t('old-browser') : t('no-download') });
      return;
    }
    this.startSession(module);
    if (this.store.game === null && countOlderGames() > olderGames().length) {
      this.notify({ title: t('last-game-unread'), text: t('last-game-left') });
    }
    setTimeout(() => this.begin(), isKeptForOffline() ? 0 : IDLE_DELAY);
    addEventListener('online', () => this.retry());
    // The flags of the engines may not have outlived the page's time in the back-forward cache.
    addEventListener('pageshow', ({ persisted }) => {
      if (persisted) for (const engine of Object.values(this.engines)) engine.restart();
    });
  }

  update(changes: Partial<State>): void {
    this.state = { ...this.state, ...changes };
    const isHeld = this.state.dialog !== null || this.state.notices.length > 0;
    if (isHeld !== this.isHeld) this.send({ hold: (this.isHeld = isHeld) });
    this.onChange();
  }

  send(request: Request): void {
    this.host?.post({ request });
  }

  act(action: Action): void {
    this.begin();
    this.send({ act: action });
  }

  hasSounds(): boolean {
    return this.state.view?.offers.chosen.includes('sounds') ?? false;
  }

  notify(notice: Notice): void {
    this.update({ notices: [...this.state.notices, notice] });
  }

  toast(toast: string): void {
    clearTimeout(this.toastTimer);
    this.toastTimer = setTimeout(() => this.update({ toast: null }), TOAST_TIME);
    this.update({ toast });
    this.announce(toast);
  }

  announce(text: string): void {
    const { announcements } = this.state;
    const id = (announcements.at(-1)?.id ?? 0) + 1;
    this.update({ announcements: [...announcements.slice(-3), { id, text }] });
  }

  /** There is now something to lose, so the browser is asked to keep it. */
  safeguard(): void {
    void askToPersist().then((isAtRisk) => isAtRisk && this.update({ isAtRisk }));
  }

  /** Tries again whatever could not be downloaded or run. */
  retry(): void {
    for (const engine of Object.values(this.engines)) engine.retry();
    this.fetchForBoard();
  }

  private newEngine(): Engine {
    return new Engine(
      (report) => this.send({ report }),
      () => this.update({ engine: this.engines.think.trouble ?? this.engines.review.trouble }),
    );
  }

  private startSession(module: WebAssembly.Module): void {
    this.books.clear();
    this.host = new WatchedWorker<ToHost>(
      new Worker(new URL('../workers/host.ts', import.meta.url)),
      (message: FromHost) => {
        if ('moved' in message) removeOlderGames(message.moved);
        else this.take(message);
        return 'moved' in message && this.state.view === null;
      },
      () => {
        for (const engine of Object.values(this.engines)) engine.stop();
        if (++this.deaths > 2) {
          this.update({ failure: t('stopped-working') });
          return;
        }
        this.toast(t('restarted'));
        this.startSession(module);
      },
    );
    const [seed = 0, high = 0, low = 0] = crypto.getRandomValues(new Uint32Array(3));
    const { game, settings, isOwn } = this.store;
    this.host.post({
      module,
      start: { seed, entropy: [high, low], game, is_own: isOwn, settings, today: today() },
      older: olderGames(),
      blank: blankGame(),
    });
    if (this.isHeld) this.send({ hold: true });
  }

  private take({ effects, view: changes }: Update): void {
    this.deaths = 0;
    const isFirst = this.state.view === null;
    const view = { ...this.state.view, ...changes } as View;
    const isBack = changes.mode !== undefined && view.mode !== 'replay' && view.mode !== 'study';
    this.update({ view, ...(isBack && { tab: null }), ...(!view.study && { marking: null }) });
    for (const effect of effects) this.carryOut(effect);
    if ('language' in changes) void speak(view.language).then(() => this.update({}));
    if (changes.is_over && !isFirst) {
      this.announce(t('game-has-ended', { result: say(view.state) }));
      if (view.board.is_turning && this.hasSounds()) play('end');
    }
    if (changes.weights ?? changes.mode) this.fetchForBoard();
  }

  private carryOut(effect: Effect): void {
    switch (effect.kind) {
      case 'run':
        this.engines[effect.lane].run(effect.job, effect.files);
        break;
      case 'hurry':
        this.engines[effect.lane].hurry();
        break;
      case 'stop':
        this.engines[effect.lane].stop();
        break;
      case 'save_copy':
        this.store.saveCopy(effect.sgf, effect.is_for_next_tab);
        break;
      case 'stored':
        if (effect.trouble?.id !== this.state.unsaved?.id) this.update({ unsaved: effect.trouble });
        if (effect.trouble === null) this.safeguard();
        break;
      case 'save_settings':
        if (!this.store.saveSettings(effect.settings, effect.before)) {
          this.toast(t('settings-unsaved'));
        }
        break;
      case 'set_settings_aside':
        this.store.setSettingsAside(effect.is_later);
        break;
      case 'announce':
        this.announce(say(effect.text));
        break;
      case 'toast':
        this.toast(say(effect.text));
        break;
      case 'notice':
        this.notify({ title: say(effect.title), text: say(effect.text) });
        break;
      case 'download':
        this.update({ download: effect.download });
        break;
      case 'links':
        this.update({ links: effect });
        break;
      case 'sound':
        play(effect.sound);
        break;
      default:
        effect satisfies never;
    }
  }

  private begin(): void {
    if (this.hasBegun) return;
    this.hasBegun = true;
    keepForOffline();
    this.fetchForBoard();
  }

  private fetchForBoard(): void {
    const { view } = this.state;
    if (!view || !this.hasBegun) return;
    prefetch(view);
    const path = view.book;
    if (path === null) return;
    const known = this.books.get(path) ?? 'unreachable';
    const note = (book: State['book']): void => {
      this.books.set(path, book);
      if (this.state.view?.book === path) this.update({ book });
    };
    note(known === 'unreachable' ? 'downloading' : known);
    if (known !== 'unreachable') return;
    dataFile(path).then(
      (book) => {
        this.host?.post({ book });
        note('ready');
      },
      () => note('unreachable'),
    );
  }
}
