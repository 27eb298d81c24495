import pytest

import xreversi as xr

SMALL = xr.Position("-----OX--XO----- X")


def test_a_seed_fixes_the_choices():
    def choices(seed):
        player = xr.Player("random", seed=seed)
        return [player.choose(xr.Game()).move for _ in range(30)]

    assert choices(1) == choices(1) != choices(2)
    assert set(choices(1)) == set(xr.Game().legal_moves)


def test_the_search_ranks_every_move():
    game = xr.Game.from_transcript("f5d6c3")
    ranked = xr.Player("search").rank(game, depth=2)
    assert sorted(choice.move for choice in ranked) == sorted(game.legal_moves)
    best = ranked[0]
    assert best.score == max(choice.score for choice in ranked)
    assert (best.action, best.line[0], best.depth) == (xr.action_of(best.move), best.move, 2)
    assert (best.measure, best.exact) == ("discs", False)


def test_a_player_says_why_it_has_no_move():
    with pytest.raises(ValueError, match="nobody"):
        xr.Player("nobody")
    with pytest.raises(xr.PlayerError, match="over"):
        xr.Player("greedy").choose(xr.Game.from_transcript("e6f4e3f6g5d6e7f5c5"))
    with pytest.raises(xr.PlayerError, match="no-such-program"):
        xr.Player("gtp:./no-such-program").choose(xr.Game())


def test_a_solved_line_ends_in_its_score():
    solution, game = xr.solve(SMALL), xr.Game.from_position(SMALL)
    assert (solution.score, solution.result, solution.move) == (-10, "loss", solution.line[0])
    for move in solution.line:
        game.play(move)
    assert (game.winner, abs(game.position.score())) == ("white", 10)


def test_a_solve_that_runs_out_claims_no_score():
    solution = xr.solve(xr.Game(), nodes=500)
    assert (solution.score, solution.result) == (None, None)
    assert solution.at_least < solution.estimate < solution.at_most


def test_a_review_finds_what_the_solver_finds():
    game, player = xr.Game(4), xr.Player("random", seed=2)
    while not game.is_over:
        game.play(player.choose(game).move)
    review, history = xr.review(game), game.history()
    assert len(review.moves) == sum(move != "pass" for move in game.moves)
    placements = [(position, move) for position, move in history if move != "pass"]
    for judged, (position, move) in zip(review.moves, placements, strict=True):
        assert (judged.played, judged.exact) == (move, True)
        assert judged.loss == xr.solve(position).score + xr.solve(position.after(move)).score
    assert review.worst_move.loss == max(judged.loss for judged in review.moves) > 0
    assert [judged.ply for judged in review.moves] == list(range(1, len(placements) + 1))


def test_a_mistake_has_a_reason_and_a_refutation():
    game = xr.Game(4)
    for move in ["c4", "d4", "a2"]:
        game.play(move)
    first, _, mistake = xr.review(game).moves
    assert (first.reason, first.explanation, first.refutation) == (None, None, [])
    assert (mistake.reason, mistake.explanation) == ("misses_corner", "a2 misses the corner a1")
    assert mistake.refutation == ["b4", "d3", "d2", "pass", "b1"]


def test_a_match_is_the_same_on_any_threads():
    def play(threads):
        games = []
        standing = xr.match("rated", "random", 20, seed=5, threads=threads, on_game=games.append)
        return standing, games

    standing, games = play(1)
    assert (standing, games) == play(2)
    assert standing.wins == sum(game.winner == game.first_color for game in games) > 15


def test_sprt_stops_a_match():
    standing = xr.match("rated", "random", 10_000, size=6, sprt=(0, 50), seed=1)
    assert standing.verdict == "H1" and standing.games < 200


def test_a_function_or_an_object_plays_a_match():
    class First:
        def choose(self, game):
            return game.position.legal_actions[0]

    by_function = xr.match(lambda game: game.legal_moves[0], "greedy", 6, size=6, seed=1)
    assert by_function == xr.match(First(), xr.Player("greedy"), 6, size=6, seed=1)
    assert (by_function.games, by_function.forfeits) == (6, 0)


@pytest.mark.parametrize("move", ["pass", "nonsense", 999])
def test_an_illegal_move_forfeits(move):
    games = []
    standing = xr.match(lambda game: move, "greedy", 2, seed=1, on_game=games.append)
    assert (standing.losses, standing.forfeits) == (2, 2)
    assert str(move) in games[0].forfeit


def test_an_exception_in_a_player_ends_the_match():
    with pytest.raises(ZeroDivisionError):
        xr.match(lambda game: 1 / 0, "greedy", 1_000_000)


def test_a_review_blames_nobody_for_the_opening_of_a_match():
    played = []
    xr.match("random", "random", 1, size=6, random_moves=10, seed=1, on_game=played.append)
    game = played[0].game

    def early_loss():
        return sum(judged.loss for judged in xr.review(game, depth=1).moves[:10])

    assert (game.dealt, early_loss()) == (10, 0)
    game.dealt = 0
    assert early_loss() > 0
    with pytest.raises(ValueError, match="dealt"):
        game.dealt = 33
