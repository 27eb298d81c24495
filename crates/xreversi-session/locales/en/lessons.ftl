### The lessons, in English.

lesson-flipping-title = Flipping
lesson-flipping-teaching = Put a disc so that a straight line of the other side's discs lies between it and one of yours. That line turns to your colour.
lesson-flipping-task = Trap the line.
lesson-flipping-moral = A line may run across, down or diagonally. Every move must flip at least one disc.

lesson-lines-title = Several lines at once
lesson-lines-teaching = One disc can close lines in several directions, and all of them flip.
lesson-lines-task = Find the square that traps every line.
lesson-lines-moral = You cannot choose which lines flip, so look in all eight directions before you move.

lesson-corners-title = Corners
lesson-corners-teaching = No line runs through a corner, so a disc there can never be flipped. It also anchors two edges.
lesson-corners-task = Take the corner.
lesson-corners-moral = Before each move, look whether you can take a corner, and whether your move offers one.

lesson-x-squares-title = X-squares
lesson-x-squares-teaching = The square diagonally next to a corner is an X-square. While the corner is empty, a disc there is a stepping stone for the other side.
lesson-x-squares-task = Only one of your moves is not next to a corner. Find it.
lesson-x-squares-moral = Keep off an X-square unless you can see why it is safe.

lesson-c-squares-title = C-squares
lesson-c-squares-teaching = The two edge squares next to a corner are C-squares. They are less risky than an X-square, but can still open the way to the corner.
lesson-c-squares-task = Two of your moves are C-squares. Find the safe one instead.
lesson-c-squares-moral = Before you play a C-square, look along the edge and the diagonal for the reply.

lesson-winning-corners-title = Winning a corner
lesson-winning-corners-teaching = To take a corner you need a line that runs to it. One move can put your disc at the far end of that line.
lesson-winning-corners-task = Find the move that lets you take a corner next, whatever the reply.
lesson-winning-corners-moral = When the other side has a disc next to a corner, look for a way onto that line.

lesson-stable-discs-title = Stable discs
lesson-stable-discs-teaching = A disc that can never flip is stable. Stable discs grow out from your corners, along the edges.
lesson-stable-discs-task = Find the move that makes more of your discs stable.
lesson-stable-discs-moral = A corner is worth what you build on it. The View menu can shade the stable discs.

lesson-fewer-discs-title = Fewer discs can be better
lesson-fewer-discs-teaching = Only the last count matters. Early on, each disc of yours is one more for the other side to flip, and so gives them moves.
lesson-fewer-discs-task = Find the move that flips only one disc.
lesson-fewer-discs-moral = Do not count discs in the opening. Count moves.

lesson-mobility-title = Mobility
lesson-mobility-teaching = Mobility is the number of moves that a side has. A side that has few must soon play a bad one.
lesson-mobility-task = Find the move that leaves the other side the fewest moves.
lesson-mobility-moral = Each side's number of moves is under its name. Keep yours up and theirs down.

lesson-quiet-moves-title = Quiet moves
lesson-quiet-moves-teaching = Discs next to empty squares are the frontier, and the other side moves by flipping them. A quiet move flips only discs that are inside.
lesson-quiet-moves-task = Find the move that flips no disc on the frontier.
lesson-quiet-moves-moral = Stay in the middle, and let the other side build the walls.

lesson-passing-title = Making them pass
lesson-passing-teaching = A side that has no move must pass, and you move again. That is often better than any number of flips.
lesson-passing-task = Find the move that leaves the other side no move.
lesson-passing-moral = When the other side is short of moves, look for the move that gives them none.

lesson-edges-title = Edges
lesson-edges-teaching = An edge disc can be flipped only along its edge. So an edge often holds a move that opens nothing new for the other side.
lesson-edges-task = Find the move on the edge that flips only along it.
lesson-edges-moral = Such a move gains a turn: the other side has to break out first.

lesson-wedges-title = Wedges
lesson-wedges-teaching = A disc between two of the other side's on an edge is a wedge. It cannot be flipped along that edge, and can lead you to a corner.
lesson-wedges-task = Find the wedge.
lesson-wedges-moral = A gap of one square on an edge is an invitation. Take theirs, and leave none of your own.

lesson-parity-title = Parity
lesson-parity-teaching = Near the end, the empty squares fall into regions. Whoever moves last in a region keeps what they flip there.
lesson-parity-task = Play in the region that has an odd number of empty squares.
lesson-parity-moral = Play into odd regions, and leave the even ones to the other side.

lesson-counting-title = Counting an endgame
lesson-counting-teaching = With few squares left, try each order in your head. Add the discs that you flip, and take away those that flip back.
lesson-counting-task = Only one move wins. Count it out.
lesson-counting-moral = In each of these, the move that flips more at once loses. Count to the end.

lesson-large-boards-title = Large boards
lesson-large-boards-teaching = On a large board the corners are far away, and the middle game is long. Quiet moves and mobility count for more.
lesson-large-boards-task = Find the quiet move.
lesson-large-boards-moral = Stay small and inside, but keep a few discs safe: a side that has none has lost.
