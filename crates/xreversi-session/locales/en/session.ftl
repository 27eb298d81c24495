### What a session says, in English.

## Joining

verbatim = { $text }
sentences = { $first } { $second }
sorry = Sorry: { $cause }.
nothing-changed = Nothing has changed

## Sides and players

black = Black
white = White
blue = Blue
yellow = Yellow
you = You
you-as-object = you
friend = Your friend
player = Player { $number }
level = Level { $level }
random = Random
greedy = Greedy
rated = Rated
about-opponent = { $english }

## The state of play

to-move = { $color } to move
to-place = { $color } to place
thinks = { $color } thinks
paused = Paused
dealing = Dealing the first moves
your-move = Your move
friends-move = { $friend } to move
replay = Replay
replay-of = Replay. { $result }
played = { $color } played { $square }.
passed = { $color } had no move and passed.
resigned = { $color } resigned.
start-of-game = The start of the game.
in-a-variation = In a variation
wins-a-tie = { $color } wins a tie
must-win-by = { $color } must win by { $margin }
for-next-game = That holds from the next game.
lines-set =
    { $count ->
        [0] The computer has no opening lines for this board.
        [one] The computer will follow this line while it can.
       *[other] The computer will follow these { $count } lines while it can.
    }

## Results

outcome = { $color } wins { $discs }
outcome-won = You won { $discs }
outcome-lost = You lost { $discs }
outcome-draw = A draw, { $discs }
won = { $color } won
you-won = You won
you-lost = You lost
draw = A draw
result-by = { $result } by { $margin }
result-handicap = { $result } on the handicap
result-resignation = { $result } on resignation
result-time = { $result } on time
result-forfeit = { $result } on forfeit
result-agreement = { $result } as agreed
recorded-result = Result: { $result }
time-is-up = Time is up
lost-on-time = { $color } has lost on time.

## Refusals

game-over = The game is over.
off-board = There is no { $square } on this board.
occupied = { $square } is taken.
centre-first = The four centre squares are filled first.
flips-nothing = { $square } would flip nothing.
not-your-turn = It is { $name }'s turn.
no-handicap = No handicap
handicap-dropped = This game has none: { $cause }.
no-such-handicap = No such handicap
computer-stuck = The computer cannot move
player-failed = { $name }: { $cause }.

## Questions

toss = The toss
election = A disc is tossed. { $winner } won, and may go first, as { $color }, or second. The first four moves fill the centre.
went-first = { $winner } won the toss and chose to go first, as { $color }.
went-second = { $winner } won the toss and chose to go second, as { $color }.
placements = The placements were { $squares }.
ask-resign = Resign?
resignation = { $color } gives the game up. That cannot be taken back.
ask-leave = Leave this game?
is-annotated = This game has variations or comments.
is-unfinished = This game is not finished.
ask-resume = Welcome back
last-game =
    Your last game, on { $size }, { $state ->
        [editor] was left in the editor
        [annotated] has variations or comments
        [study] was being studied
        [set-up] was set up, but not begun
        [undone] was taken back to its start, and can be redone
       *[stopped] stopped after move { $moves }
    }. Go on with it?

## A friend

friends-turn = { $friend } is to move. Open their link when it comes.
link-invitation = { $friend } has invited you. You play { $color }.
link-move = { $friend } played { $square }.
link-resignation = { $friend } has resigned.
link-repeated = You have opened this link before. Nothing is new.
link-old = This link is old. The game has gone on since, and is shown as it stands.
link-own = This is a link that you made. { $friend } is the one to open it.
link-incompatible = This link changes the rules of the game, or a game that is over.
ask-diverged = The link has other moves
diverged = It changes earlier moves, or has moves of yours that were not made here. If you go on from the link, your own moves stay as a variation.

## The coach

seeking-hint = Looking for a hint...
hint-exact = Hint: { $square }; with best play it ends { $lead }.
hint-estimate = Hint: { $square }; it should end near { $lead }.
hint-only-move = It is the only move.
hint-corner = It takes a corner.
hint-wipe-out = It leads to taking every disc.
hint-contrast = By contrast, { $reason }
hint-close = No simple feature sets it apart from the others.
mistake-here = { $color } played { $square } here, a mistake.
turned-here = { $color } played { $square } here, which turned the game.
was-better =
    { $square } was { $discs } { $discs ->
        [one] disc
       *[other] discs
    } better.
refutation = What follows { $square }
reason-wipe-out = { $played } lets { $color } take every disc.
reason-misses-wipe-out = { $played } misses the chance to take every disc.
reason-gives-corner = { $played } lets { $color } take { $square }.
reason-misses-corner = { $played } misses the corner { $square }.
reason-beside-corner = { $played } is next to the empty corner { $square }.
reason-parity = { $played } gives { $color } the last move in the region of { $square }.
reason-mobility =
    { $played } { $side ->
        [own] leaves
       *[other] gives
    } { $color } { $count ->
        [0] no move
        [one] one move
       *[other] { $count } moves
    } instead of { $instead }.
reason-stable =
    { $played } { $side ->
        [own] leaves
       *[other] gives
    } { $color } { $count ->
        [0] no stable disc
        [one] one stable disc
       *[other] { $count } stable discs
    } instead of { $instead }.
reason-frontier = { $played } leaves { $color } { $count } discs next to empty squares instead of { $instead }.
opening = Opening
midgame = Midgame
endgame = Endgame

## Study

main-line = Main line
variation = Variation
variation-of = Variation: { $opening }
variation-deleted = The variation is deleted. Undo takes that back.
variation-promoted = This is now the main line. Undo takes that back.
loaded-annotated = This game has variations or comments, which Study shows.

## The editor and the drills

editor = Set up a position
editor-over = Nobody can move here.
editor-pass = { $color } is to move, and must pass.
editor-turn = { $color } is to move.
draft-reopened = This is the position that you left. Undo gives the one that was on show.
puzzle = Puzzle
daily-endgame = Today's endgame
endgame-empties = Endgame, { $empties } empty
your-mistakes = Your mistakes
mistake-number = Mistake { $number } of { $all }
position-number = Position { $number } of { $all }
drill-reviewing = Reviewing the game...
drill-preparing = Making one up...
no-mistakes = There are none in this game.
last-mistake = That was the last.
solved = Solved.
solved-with = Solved. { $outcome }.
you-play = You play { $color }.
find-best = { $color } to move. Find the best move.
find-better = { $color } played { $square } here. Find a better move.
reach-lead = { $color } to move. Best play ends at { $lead }.
wrong-tries =
    { $count ->
        [one] 1 wrong try
       *[other] { $count } wrong tries
    }
try-right = { $square } is right.
try-good-enough = { $square } is good enough: it loses about { $discs }.
try-loses =
    { $square } loses { $discs } { $discs ->
        [one] disc
       *[other] discs
    }.
try-loses-about =
    { $square } loses about { $discs } { $discs ->
        [one] disc
       *[other] discs
    }.
try-again = Try again.

## My games

after-move = move { $number }
games-added =
    { $count ->
        [one] 1 game
       *[other] { $count } games
    } added to My games.
games-known =
    { $count ->
        [one] 1 game
       *[other] { $count } games
    } there already.
games-too-long =
    { $count ->
        [one] 1 game
       *[other] { $count } games
    } left out, being longer than the limit of 4 MiB.
progress-restored = Your progress is restored.
progress-unread = The backup's progress cannot be read: { $cause }.
damaged-games = Damaged games
games-left-out =
    { $count ->
        [one] This is left out of the list: { $first }.
       *[other] { $count } are left out of the list. The first is { $first }.
    }
game-deleted = That game is deleted. My games can bring it back.

## Openings. One that has no name of its own in a language goes by its English one.

opening-name = { $english }
