### The page's own words, in English. The session's are in its crate, under locales/.

a-file = A file…
a-mistake = a mistake
a-person = A person
about = After Rick Rutt's Extended Reversi of 1995. Everything runs in your browser, and nothing is sent anywhere.
add-names = Add names…
add-shown = Add the moves on the board
against-computer = Against the computer
all-games = All games
all-kept = Every game that you play or open is kept here, in this browser.
annotated = Annotated
another = Another
answer = Answer
apply = Apply
as-puzzle = Set the position as a puzzle
at-risk = This browser may clear your games. Back them up, or install XReversi.
at-risk-menu = This browser may clear your games. Back them up, or install XReversi from the browser's menu, or with Add to Home Screen.
back = Back
back-to-mistake = Back to the mistake
back-up = Back up
back-up-all = Back up all
black-and-white = Black and white
blue-and-yellow = Blue and yellow, as in 1888
board-label = Board, { $size } by { $size }
board-size = Size of the board
book = Book
book-downloading = Downloading the book…
book-unreachable = The book could not be downloaded.
bring-back = Bring back { $black } v { $white }, { $date }
brought-back = The game is back.
browser-language = The browser's language
brushes = What a click puts down
cancel = Cancel
cannot-copy = This browser does not let the page copy. Select the text, and copy it yourself.
change-names = My names
chart-label =
    { $count ->
        [one] 1 game
       *[other] { $count } games
    }. Lately { $loss } discs a move.
choose-square = Choose a marked square.
circle = Circle
clear = Clear
clocks = Clocks
clocks-note = A game that has begun keeps its own clocks. They start with the first move, and wait while you study.
close = Close
comment = Comment
confirm-move = Confirm the move
controls = Controls
copy-link = Copy link
copy-text = Copy text
cross = Cross
daily-about = Eight squares to go, and the same for everyone.
daily-solved = Solved. There is another tomorrow.
delete-game = Delete { $black } v { $white }, { $date }
delete-variation = Delete the variation from this move
deleted = The game is deleted. Its arrow brings it back.
deleted-games = Deleted games
depth = depth { $depth }
discs-lost = Discs lost
done = Done
download = Download
drill-endgame = Drill an endgame
drill-mistakes = Drill my mistakes
empty = Empty
empty-squares = Empty squares, from { $least } to { $most }
endgame-note = Play it to the end against perfect defence. Your game waits.
engine-downloading = Downloading the engine for this board…
engine-failing = The engine keeps stopping, perhaps for lack of memory.
engine-unreachable = The engine for this board could not be downloaded.
even = Even
exact = exact
faster = Faster
file-games = Games of the file
first-position = First position
format = Format
format-obf = OBF, the last position
format-png = PNG, a picture with numbered discs
format-sgf = SGF, which keeps everything
format-svg = SVG, a picture with numbered discs
format-txt = The moves, as text
found-of =
    { $found } of { $all ->
        [one] 1 game
       *[other] { $all } games
    }
friend-link-copied = The link is copied. Paste it into a message to your friend.
friends-name = Your friend's name
game-before = The game before is under My games.
game-count =
    { $count ->
        [one] 1 game
       *[other] { $count } games
    }
game-has-ended = The game is over. { $result }.
game-link = A link to the game, at this move
game-too-long = the game is longer than the limit of 4 MiB
games = Games
games-to-explore = Games to explore
games-to-review =
    { $count ->
        [one] Reviewing 1 game…
       *[other] Reviewing { $count } games…
    }
go-first = Go first
go-on = Go on
go-second = Go second
graph-label = The lead after each move
handicap = Handicap
handicap-note = With 1, the weaker side wins a tie. It applies to later games, and to this one unless it has ended.
hint = Hint
how-to-play = How to play
how-to-restore = To restore a backup, open it as you would any file.
hurry = Hurry
in-all = In all
in-format = The game in that format
increment = Seconds added by each move
install = Install
instant-replay = Replay when a game ends
invite-note = The game is on { $side }×{ $side }, with the opening and the handicap of the Game menu. After each move you send a link, by any messenger, and your friend sends one back. No server is involved.
keep-all = Keep all
keep-found = Keep all found
keep-game = Keep game { $number }
keep-mine = Keep my game
keeping = Keeping…
keeping-games = Keeping your games
key-arrows = Move about the board, and play
key-mistake = In a study: go to a mistake
key-moments = Key moments
key-name = Play a square by its name
key-step = In a study: step, and change variation
key-study = Study the game, and come back
key-undo = Undo and redo
ladder-note = Level 1 is for a child, and 10 is the strongest. A tick marks a level that you have beaten on this board.
last-game-left = It is damaged, or from a later XReversi, and is left as it is.
last-game-unread = Your last game cannot be read
last-position = Last position
learn = Learn
leave-it = Leave it
leaves-out = This leaves out { $what }.
left-as-it-is = It is left as it is: { $cause }.
lesson-done = , done
lessons = Lessons
lessons-done = { $done } of { $all } done
letter = A letter
level-beaten = Level { $level }, beaten
lines-note = On this board the computer follows one of these for as long as you do, in any mirror image. Then it plays for itself.
lines-what = One line of moves to a row, such as f5d6c3d3c4
link-copied = The link is copied.
list-games =
    { $count ->
        [0] No game gets here
        [one] List the 1 game
       *[other] List the { $count } games
    }
lists = Lists
long-link = So long a link may be cut short on its way. A file is safer.
loss-by-phase = By phase, in your last 20 games
loss-over-time = Discs lost by each of your moves, game by game
lower-is-better = Lower is better
margin = Must win by this many discs
mark-squares = Mark squares
marks-legend = ? is a mistake, which loses { $discs } discs or more. ?? gave away a win or a draw. On the board, red is the move played, and the white ring a better one.
menu-file = File
menu-game = Game
menu-view = View
menus = Menus
minutes = Minutes for each side
mirror-board = Mirror the board
mistake = Mistake
mistakes-due =
    { $count ->
        [0] Nothing is due today.
        [one] 1 is due today.
       *[other] { $count } are due today.
    }
mistakes-unnamed = Have your games reviewed, and your worst moves come back here.
more = More
move-count =
    { $count ->
        [one] 1 move
       *[other] { $count } moves
    }
moves = Moves
moves-first = { $color }, and move first
moves-second = { $color }, and move second
my-games = My games
my-names = The names that are yours in a record, one to a row
my-names-note = Games that you have played here against the computer count with no name.
names = Names
names-note = They go into the record of this game and of later ones.
names-why = Your finished games are reviewed in the background, on this device. You get a chart of how much your moves lose, and your worst mistakes come back as drills.
nav-main = Main
near-moves = The moves around this one
neither = Neither: no handicap
new-game = New game
new-game-on = New game on { $side }×{ $side }
next = Next
next-legal = Next legal square
next-lesson = Next lesson
next-mistake = Next mistake
next-move = Next move
next-page = Next page
no-backup = No backup
no-book = There is no book for this board.
no-clocks = No clocks
no-download = The game could not be downloaded. Check the connection, and reload the page.
no-mistake-made = Nobody made a mistake.
no-moves = The moves will be listed here.
no-own-games = Finish a game, and it is reviewed here.
no-wasm = XReversi needs WebAssembly, which this browser lacks or has turned off.
not-in-book = This position is not in the book.
not-listed =
    Not listed, being damaged or from a later XReversi: { $count ->
        [one] 1 game
       *[other] { $count } games
    }.
not-now = Not now
not-saved = It is not saved.
not-saved-because = This game is not saved: { $cause }.
nothing-kept = Nothing is kept: { $cause }.
number-discs = Number the discs
ok = OK
old-browser = This browser is too old for XReversi, which needs WebAssembly with SIMD.
on-position = On this position
only-here = Only those that reach the position on the board
open = Open
opening-lines = The computer's opening lines
pass = pass
paste-game = Paste a game
paste-what = Moves such as f5d6c3, a position, a link or a whole record
pause = Pause
picture = The board, with numbered discs
place-on = Place on { $square }
play = Play
play-friend = Play a friend
play-from-here = Play from here
play-level = Play level { $level }
play-on = Play on
play-replay = Play
players = Players
practice = Practice
previous-legal = Previous legal square
previous-move = Previous move
previous-page = Previous page
progress = Progress
progress-left = Your stored progress cannot be read, and has not been deleted: { $cause }.
promote = Make this the main line
put = Put
puzzle-link = A link to this puzzle
reading = Reading { $name }…
redo = Redo
replay-review = Replay and review
reset-board = Put a1 back at the top left
resign = Resign
restarted = The game was restarted, from its last move.
retry = Try again
review = Review
review-my-games = Review my games
reviewing = A first look. Reviewing: { $percent }%
rules = Rules
rules-1888 = The board starts empty, and the winner of a toss chooses to go first or second. The first four moves fill the centre, and turn nothing.
rules-1888-title = The opening of 1888
rules-end = If you can trap nothing, you pass. When neither side can move, whoever shows more discs wins. Corners can never be turned, so they are worth a lot.
rules-example = { $first } traps two discs of { $second }'s, and they turn over.
rules-move = { $first } moves first. Put a disc so that it traps a straight line of the other side's discs against one of your own. Every trapped line turns over: across, down or diagonally.
rules-study = Each legal square shows the final lead that it should bring the side to move, underlined if it is proven. A move that you try is a variation, and the game stays as it was.
rules-study-title = Studying
save = Save
search-file = Player, event or year
search-mine = Name, date, size, result or opening
send-invitation = Send the invitation
send-move = Send move
send-result = Send the result
send-this = Copy this link, and send it to your friend
setting-up = Setting up the board…
settings-unread = Your settings cannot be read
settings-unsaved = The settings cannot be stored, and hold only for this visit.
shade-stable = Shade stable discs
share = Share or download
share-of-points = The share of the points that the side to move took
show-why = Play it out
side-clock = { $color }'s clock
side-discs = { $color } discs
side-to-move = Side to move
skip = Skip
slower = Slower
sounds = Sounds
square = Square
square-best = best move
square-empty = empty
square-exact = exactly { $text }
square-last = last move
square-legal = legal
square-marked = marked { $mark }
square-mistake = the move that was played
square-rated = rated { $text }
square-stable = stable
start = Start
start-1888 = 1888 opening, with a toss
start-from = Start from
start-late = Even start, 80 squares left
start-modern = Modern opening
start-simulated = 1888 opening, simulated
start-usual = The usual four discs
start-xot = XOT: eight random, even moves
starting-position = Starting position
state-of-play = State of play
stay = Stay
stays-kept = It stays under My games.
stop-marking = Stop marking
stopped-working = The game has stopped working. Reload the page to go on.
storage-full = the browser's storage is full or forbidden
stronger-side = The stronger side
study = Study
study-game = Study this game
summary = Summary
swap-sides = Swap sides
take-link = Go on from the link
text-copied = The text is copied.
the-files = The file's
the-text = the text
thinking = Thinking…
today = Today
triangle = Triangle
turn = To move
turn-board = Turn the board
turned-game = which turned the game
type-square = Type a square as in f5.
undo = Undo
unreadable = That cannot be read
usual-settings = The usual ones are used instead: { $cause }.
values = Values
watch-it-think = Watch it think
who-plays = Who plays { $color }
with-someone = With someone else
wthor-names = The names are in WTHOR.JOU and WTHOR.TRN, which come with WTHOR's games.
your-name = Your name
your-side = You play
