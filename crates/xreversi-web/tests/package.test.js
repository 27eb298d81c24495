// The npm package in Node.js.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { fromRoot, install } from './installed.js';

const project = install();
project.write('all.js', 'export * from "xreversi";');
const xr = await import(pathToFileURL(join(project.folder, 'all.js')));
const { Game, Player, Position, Record } = xr;

const SHORTEST = 'e6f4e3f6g5d6e7f5c5';
const BEFORE_A_PASS = 'c4c3e6b4a4a5b2';

async function playOut(game, ...players) {
  while (!game.isOver)
    game.play((await players.at(game.moves.length % players.length).choose(game)).move);
  return game;
}

test("the manual's samples run, and the process then exits", () => {
  const pages = ['docs/embedding.md', 'crates/xreversi-web/package/README.md'].map(fromRoot);
  const samples = pages.join('').matchAll(/^```js\n(.*?)^```/gms);
  const outputs = [...samples].map(([, code]) =>
    project.run('node', '--input-type=module', '--eval', code),
  );
  assert.match(outputs[0], /^(black|white|null) ([a-j]\d+)+$/m);
  assert.ok(outputs.length >= 3);
});

test('its types check in a strict project, and refuse a wrong call', () => {
  project.write(
    'typed.ts',
    `import { type Choice, Game, Player, parse, review, solve } from 'xreversi';
    import 'xreversi/board';
    const [game, board] = [new Game({ size: 10 }), document.createElement('xreversi-board')];
    const choice: Choice = await (await Player.create('rated')).choose(game, { depth: 1 });
    const leads: (number | null | undefined)[] = [choice.score, (await solve(game)).atLeast];
    leads.push((await review((await parse('f5'))[0])).worstMove?.loss);
    board.set({ cells: game.position.cells, legal: game.legalMoves, last: game.moves.at(-1) });
    board.addEventListener('move', ({ detail }) => game.play(detail.move));
    // @ts-expect-error There is no such opening.
    new Game({ opening: 'french' });`,
  );
  const options = ['--strict', '--noEmit', '--module', 'nodenext', '--target', 'es2023'];
  assert.equal(project.tool('tsc', ...options, 'typed.ts'), '');
});

test('perft counts what it does in Rust', () => {
  const perft = (position, depth) =>
    depth === 0
      ? 1
      : position.legalMoves.reduce((sum, move) => sum + perft(position.after(move), depth - 1), 0);
  assert.equal(perft(new Position(), 6), 8200);
  assert.equal(perft(new Position({ size: 26 }), 4), 244);
});

test('the engine plays every size, and a whole game beats a random player', async () => {
  const [bot, random] = await Promise.all(
    ['search:depth=1', 'random'].map((name) => Player.create(name, { seed: 1 })),
  );
  for (let size = 4; size <= 26; size += 2) {
    const game = new Game({ size, opening: 'original-random', seed: 2n ** 63n + 1n });
    const choice = await bot.choose(game);
    assert.deepEqual([choice.measure, choice.action], ['discs', xr.actionOf(choice.move, size)]);
    game.play(choice.action);
    assert.deepEqual(
      [game.size, game.dealt, game.undo(), game.undo()],
      [size, 4, choice.move, null],
    );
  }
  const game = await playOut(new Game({ size: 12 }), bot, random);
  assert.deepEqual([game.winner, game.toMove, game.legalMoves], ['black', null, []]);
  assert.deepEqual(Game.fromTranscript(game.transcript(), { size: 12 }).moves, game.moves);
  await assert.rejects(bot.choose(game), { name: 'PlayerError', message: /over/ });
});

test('a seed fixes the game, and a level plays from its book', async () => {
  const play = async (seed) =>
    (await playOut(new Game({ size: 6 }), await Player.create('level:3', { seed }))).transcript();
  const [first, again, other] = await Promise.all([1, 1n, 2].map(play));
  assert.ok(first === again && first !== other);
  const { nodes, depth } = await (await Player.create('level:7')).choose(new Game());
  assert.ok(nodes === 0 && depth > 8);
});

test('a game has passes, undo, redo, a handicap and a stored form', () => {
  const game = Game.fromTranscript(BEFORE_A_PASS);
  game.play('a3');
  assert.deepEqual(game.legalMoves, ['pass']);
  game.play(64);
  const copy = Game.fromJSON(JSON.parse(JSON.stringify(game)));
  assert.deepEqual(
    [game.undo(), game.undo(), game.redo(), game.copy().redo()],
    ['pass', 'a3', 'a3', 'pass'],
  );
  assert.deepEqual([copy.redo(), copy.moves.at(-1), copy.history().length], [null, 'pass', 9]);
  assert.equal(String(copy.history()[8][0]), String(game.position));
  assert.equal(Game.fromTranscript(SHORTEST).winner, 'black');
  assert.equal(Game.fromTranscript(SHORTEST, { handicap: ['black', 14] }).winner, 'white');

  const position = new Position('XXO-OO--X------- X');
  assert.deepEqual(
    [
      position.size,
      position.flips('d1'),
      position.discAt('a1'),
      position.count('white'),
      position.cells[3],
    ],
    [4, ['c1'], 'black', 3, null],
  );
  assert.deepEqual(
    [position.stableDiscs('black'), position.frontier('black')],
    [
      ['a1', 'b1'],
      ['b1', 'a3'],
    ],
  );
  assert.equal(Game.fromPosition(position).start.diagram(), position.diagram());
});

test('bad input names its cause, and changes nothing', async () => {
  const [game, bot] = [new Game(), await Player.create('search')];
  for (const [call, name, message] of [
    [() => game.play('a1'), 'IllegalMoveError', /a1/],
    [() => game.play('pass'), 'IllegalMoveError', /pass/],
    [() => game.play(65), 'IllegalMoveError', /0 to the pass, 64/],
    [() => game.play(2 ** 32 + 37), 'RangeError', /whole number/],
    [() => game.play(37.5), 'RangeError', /37.5/],
    [() => game.play(Promise.resolve()), 'TypeError', /not awaited/],
    [() => game.position.discAt('pass'), 'RangeError', /not a square/],
    [() => game.position.count('red'), 'RangeError', /red/],
    [() => new Game(10), 'TypeError', /an object such as \{ size/],
    [() => new Game({ size: 7 }), 'RangeError', /7/],
    [() => new Game({ size: '8' }), 'TypeError', /size is "8"/],
    [() => new Game({ sise: 10 }), 'TypeError', /no option "sise"/],
    [() => new Game({ opening: 'french' }), 'RangeError', /french/],
    [() => new Game({ handicap: ['black', 99] }), 'RangeError', /99/],
    [() => new Position('XO X'), 'RangeError', /./],
    [() => Game.fromTranscript('f5f5'), 'RecordError', /f5/],
    [() => Player.create('level:11'), 'RangeError', /1 to 10/],
    [() => Player.create('rated', { seed: -1n }), 'RangeError', /seed/],
    [() => bot.choose('f5'), 'TypeError', /a Game or a Position/],
    [() => bot.choose(game, { time: NaN }), 'RangeError', /time is NaN/],
    [() => bot.choose(game, { signal: new AbortController() }), 'TypeError', /AbortSignal/],
    [async () => (await Player.create('search:weights=x')).choose(game), 'PlayerError', /x/],
    [() => xr.parse('(;GM[2];B[aa])'), 'RecordError', /a1/],
    [() => xr.read('game.sgf'), 'TypeError', /contents/],
    [() => xr.read(new Uint8Array(257 << 20)), 'RecordError', /at most 256 MB/],
    [() => xr.write(new Game({ size: 6 }), { format: 'obf1' }), 'RecordError', /obf1/],
  ]) {
    await assert.rejects(async () => call(), { name, message });
  }
  game.play((await bot.choose(game, { depth: 1 })).move);
  assert.equal(game.moves.length, 1);
});

test('a signal stops a question, whether it is running or waiting, and no other', async () => {
  const [game, controller] = [new Game({ size: 10 }), new AbortController()];
  const { signal } = controller;
  const bot = await Player.create('search');
  const endless = [xr.solve(game, { signal }), bot.choose(game, { depth: 99, signal })];
  assert.equal((await bot.rank(game, { depth: 2 })).length, 4);
  endless.push(...Array.from({ length: 4 }, () => xr.solve(game, { signal })));
  const later = xr.solve(new Position({ size: 4 }));
  await new Promise((wake) => setTimeout(wake, 100));
  controller.abort(new Error('enough'));
  await Promise.all(endless.map((it) => assert.rejects(it, /enough/)));
  await assert.rejects(bot.choose(game, { signal }), /enough/);
  const { score, result, line } = await later;
  assert.deepEqual([score, result, line.length > 9], [-10, 'loss', true]);
});

test('the solver says how far it got, and a review finds the blunder', async () => {
  const { score, atLeast, atMost, move } = await xr.solve(new Game(), { nodes: 1000 });
  assert.deepEqual([score, atLeast, atMost, move !== null], [null, -64, 64, true]);
  assert.equal((await xr.solve(new Position({ size: 4 }), { wld: true })).result, 'loss');
  const { moves, worstMove, totalLoss, svg } = await xr.review(
    new Record(Game.fromTranscript(SHORTEST)),
    { depth: 2 },
  );
  assert.deepEqual([moves.length, worstMove.color, worstMove.mistake], [9, 'white', true]);
  assert.ok(totalLoss.white > totalLoss.black && svg.includes('<svg'));
});

test('a record is written back with all that it was read with', async () => {
  const sgf = '(;GM[2]PB[Zoë]RE[W+R]ZZ[mine];B[fe]C[well played](;W[df])(;W[ff]))';
  const [record] = await xr.read(new Blob([gzipSync(sgf)]));
  assert.deepEqual(
    [record.black, record.white, record.result],
    ['Zoë', null, { winner: 'white', margin: null, ending: 'resignation' }],
  );
  record.white = 'a]b';
  record.game.play('c3');
  const text = await record.toSgf();
  for (const kept of ['ZZ[mine]', 'C[well played]', 'W[ff]']) assert.ok(text.includes(kept), text);
  const [again] = await xr.parse(text);
  assert.deepEqual([again.white, again.game.transcript()], ['a]b', 'f5d6c3']);

  const pgn = await xr.parse('[Black "Ann"]\n[Weather "fine"]\n\n1. f5 d6 *\n');
  assert.match(await xr.write(pgn, { format: 'pgn', onDrop: assert.fail }), /\[Weather "fine"\]/);
  const dropped = [];
  const both = await xr.write([record, again.game], {
    format: 'transcript',
    onDrop: (it) => dropped.push(it),
  });
  assert.deepEqual(both.trim().split('\n'), ['f5d6c3', 'f5d6c3']);
  assert.match(dropped.join(), /writing transcript drops.*comments/);
  assert.equal((await xr.parse('g6', { size: 10 }))[0].game.size, 10);
});
