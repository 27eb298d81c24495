// XReversi: Reversi on every even board from 4x4 to 26x26. MIT or Apache-2.0, as you choose.
//
// Errors. Each call returns an XrStatus. If that is not XR_OK, xr_last_error() names the cause, and
// no game has changed. A pointer may be NULL only where that is said.
//
// Ownership. A handle that a call puts in `out` is yours, and is freed once by its own xr_*_free.
// After a failure, `out` holds NULL. The library keeps no pointer of yours once a call returns, and
// no handle depends on another. Strings are UTF-8, and end in a NUL.
//
// Buffers. A call that fills `buffer` takes its `capacity` in elements, and sets `length` to the
// number that there are. If they do not fit, it writes none and returns XR_BUFFER_TOO_SMALL. So to
// ask for the length, give NULL and 0. Text needs room for its NUL, which `length` leaves out.
//
// Threads. Any calls may run at once, on the same handles too, with two exceptions. A handle must
// not be freed while a call is using it. A player thinks about one move at a time, and meanwhile
// answers XR_BUSY. A search works on a copy of the game, taken as the call begins.
//
// cbindgen makes this file from the Rust source. To renew it: XREVERSI_UPDATE=1 cargo test -p xreversi-c

#ifndef XREVERSI_H
#define XREVERSI_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The most squares that a board has. So many elements hold any board's cells or legal moves.
#define XR_MAX_SQUARES 676

// How a call went.
enum XrStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  XR_OK = 0,
  XR_NULL_POINTER = 1,
  XR_INVALID_ARGUMENT = 2,
  XR_BUFFER_TOO_SMALL = 3,
  XR_ILLEGAL_MOVE = 4,
  // The game is over, and so has no move to choose.
  XR_GAME_OVER = 5,
  // There is no move to take back or to play again, or no more games to read.
  XR_NO_MORE = 6,
  XR_BAD_RECORD = 7,
  XR_BUSY = 8,
  // A fault in the library. The handles may still be used and freed.
  XR_INTERNAL_ERROR = 9,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum XrStatus XrStatus;
#else
typedef int32_t XrStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A disc, or a side.
enum XrColor
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // An empty square, or neither side.
  XR_NONE = 0,
  XR_BLACK = 1,
  XR_WHITE = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum XrColor XrColor;
#else
typedef int32_t XrColor;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a game begins.
enum XrOpening
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The game starts with four discs on the board.
  XR_OPENING_MODERN = 0,
  // As in 1888, where the players place the first four.
  XR_OPENING_ORIGINAL = 1,
  // The opening of 1888, with the four discs placed by the seed.
  XR_OPENING_ORIGINAL_RANDOM = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum XrOpening XrOpening;
#else
typedef int32_t XrOpening;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What is to be proven.
enum XrGoal
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The final lead.
  XR_GOAL_SCORE = 0,
  // Only a win, a draw or a loss, which is quicker.
  XR_GOAL_WINNER = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum XrGoal XrGoal;
#else
typedef int32_t XrGoal;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A format to write.
enum XrFormat
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // SGF, which keeps the most, and has every size.
  XR_FORMAT_SGF = 0,
  XR_FORMAT_GGF = 1,
  XR_FORMAT_PGN = 2,
  XR_FORMAT_OBF = 3,
  XR_FORMAT_TRANSCRIPT = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum XrFormat XrFormat;
#else
typedef int32_t XrFormat;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A text that a record has about its game.
enum XrDetail
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The name of the player with black.
  XR_DETAIL_BLACK = 0,
  // The name of the player with white.
  XR_DETAIL_WHITE = 1,
  XR_DETAIL_EVENT = 2,
  XR_DETAIL_PLACE = 3,
  XR_DETAIL_DATE = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum XrDetail XrDetail;
#else
typedef int32_t XrDetail;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A game: its start, its handicap and its moves, with all else that its record held.
typedef struct XrGame XrGame;

// A computer player. It plays every size.
typedef struct XrPlayer XrPlayer;

// The games of a file, which are read one at a time.
typedef struct XrReader XrReader;

// A flag by which one thread cuts another's thinking short.
typedef struct XrStop XrStop;

// A square, counted row by row from 0 for a1. A pass is `size * size`.
typedef int32_t XrMove;

// How a game stands.
typedef struct XrResult {
  // Whether neither side can move.
  bool is_over;
  // The handicap is counted. It is XR_NONE in a draw, and until the game is over.
  XrColor winner;
  // The black discs on the board.
  int32_t black;
  // The white discs on the board.
  int32_t white;
} XrResult;

// Bounds on thinking. A field that is zero sets none.
typedef struct XrLimits {
  // How many moves to look ahead.
  uint32_t depth;
  // How many positions to visit.
  uint64_t nodes;
  // How long to think.
  double seconds;
  // Once this is requested, the call gives its best answer so far.
  const struct XrStop *stop;
} XrLimits;

// A player's move, and what it knows about it.
typedef struct XrChoice {
  // The move.
  XrMove best;
  // Whether the player gives a score.
  bool has_score;
  // Whether the score is proven.
  bool is_exact;
  // For the side to move. That of "search" and of the levels is the final lead, in discs.
  double score;
  // How many moves it looked ahead.
  uint32_t depth;
  // How many positions it visited.
  uint64_t nodes;
} XrChoice;

// What is proven of the final lead of the side to move, with the empty squares to the winner.
typedef struct XrSolution {
  // Whether the goal was reached before the limits were.
  bool is_solved;
  // The least that the lead can be.
  int32_t at_least;
  // The most that it can be.
  int32_t at_most;
  // The best move so far, or XR_NO_MOVE if the game is over.
  XrMove best;
  // How many positions were visited.
  uint64_t nodes;
} XrSolution;

// Stands where there is no move.
#define XR_NO_MOVE -1

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Makes a game on a board with `size` squares along a side. `opening` is an XrOpening.
XrStatus xr_game_new(int32_t size, int32_t opening, uint64_t seed, struct XrGame **out);

// Makes a game that starts from a position. Each of the `length` cells, and `to_move`, is an XrColor.
XrStatus xr_game_from_cells(const uint8_t *cells,
                            size_t length,
                            int32_t to_move,
                            struct XrGame **out);

// Makes a game that goes on by itself from here.
XrStatus xr_game_copy(const struct XrGame *game, struct XrGame **out);

// Frees a game.
XrStatus xr_game_free(struct XrGame *game);

// Has the `stronger` side, an XrColor, need to win by `margin` discs. XR_NONE takes a handicap away.
XrStatus xr_game_set_handicap(const struct XrGame *game,
                              int32_t stronger,
                              uint32_t margin);

// The number of squares along a side.
XrStatus xr_game_size(const struct XrGame *game, int32_t *out);

// The side to move, or XR_NONE when the game is over.
XrStatus xr_game_to_move(const struct XrGame *game, XrColor *out);

// The XrColor on each square, row by row.
XrStatus xr_game_cells(const struct XrGame *game, uint8_t *buffer, size_t capacity, size_t *length);

// The legal moves: only the pass when that is forced, and none at the end.
XrStatus xr_game_legal_moves(const struct XrGame *game,
                             XrMove *buffer,
                             size_t capacity,
                             size_t *length);

// The discs that a move would flip. There are none if it is not legal.
XrStatus xr_game_flips(const struct XrGame *game,
                       XrMove move,
                       XrMove *buffer,
                       size_t capacity,
                       size_t *length);

// Plays a move. A forced pass must be played too.
XrStatus xr_game_play(const struct XrGame *game, XrMove move);

// Takes the last move back. It returns XR_NO_MORE if there is none.
XrStatus xr_game_undo(const struct XrGame *game);

// Plays the move that was last taken back. It returns XR_NO_MORE if there is none.
XrStatus xr_game_redo(const struct XrGame *game);

// The moves so far, passes included. There are at most twice as many as squares.
XrStatus xr_game_moves(const struct XrGame *game, XrMove *buffer, size_t capacity, size_t *length);

// The moves as one string, such as "f5d6c3", after the start if that is not the modern one.
XrStatus xr_game_transcript(const struct XrGame *game,
                            char *buffer,
                            size_t capacity,
                            size_t *length);

// The discs of each side, and the winner once there is one.
XrStatus xr_game_result(const struct XrGame *game, struct XrResult *out);

// The name of a move on a board of this size, such as "f5" or "pass". Five bytes hold any.
XrStatus xr_move_name(XrMove move, int32_t size, char *buffer, size_t capacity, size_t *length);

// The move with this name, on a board of this size.
XrStatus xr_move_parse(const char *name, int32_t size, XrMove *out);

// Reads the one game in a file's `bytes`, or in pasted moves, in any format and encoding. `size` is
// the board of a game that does not say its own. For a file of several games, use an XrReader.
XrStatus xr_game_read(const char *bytes, size_t length, int32_t size, struct XrGame **out);

// Writes the game in an XrFormat, with the variations and comments that it was read with.
// `is_whole`, which may be NULL, is set to whether the format could keep everything.
XrStatus xr_game_write(const struct XrGame *game,
                       int32_t format,
                       char *buffer,
                       size_t capacity,
                       size_t *length,
                       bool *is_whole);

// The text of an XrDetail, or "" if the record has none.
XrStatus xr_game_detail(const struct XrGame *game,
                        int32_t detail,
                        char *buffer,
                        size_t capacity,
                        size_t *length);

// Sets the text of an XrDetail. "" takes it away.
XrStatus xr_game_set_detail(const struct XrGame *game, int32_t detail, const char *text);

// Makes a reader of a copy of a file's `bytes`. `size` is as in xr_game_read.
XrStatus xr_reader_new(const char *bytes, size_t length, int32_t size, struct XrReader **out);

// Reads the next game, or returns XR_NO_MORE. After XR_BAD_RECORD, it goes on with the game after.
XrStatus xr_reader_next(const struct XrReader *reader, struct XrGame **out);

// Frees a reader.
XrStatus xr_reader_free(struct XrReader *reader);

// What an XrStatus means. The string lasts for good.
const char *xr_status_message(int32_t status);

// The cause of this thread's last failure, or "". The string lasts until its next failure.
const char *xr_last_error(void);

// The release, such as "0.2.0". The string lasts for good.
const char *xr_version(void);

// Makes a player by its name: "random", "greedy", "rated", "level:1" to "level:10", "mcts:1000",
// "search", "search:depth=8", "search:time=100ms" or "search:nodes=50000". The same seed gives the
// same choices. Only "search" uses more than one thread; with `threads` of 0 it uses every core.
XrStatus xr_player_new(const char *name, uint64_t seed, uint32_t threads, struct XrPlayer **out);

// Frees a player.
XrStatus xr_player_free(struct XrPlayer *player);

// Has the player choose a move, and does not play it. `limits` are added to its own, and may be NULL.
XrStatus xr_player_choose(const struct XrPlayer *player,
                          const struct XrGame *game,
                          const struct XrLimits *limits,
                          struct XrChoice *out);

// Searches to the end of the game, for an XrGoal. With no `limits`, which may be NULL, that can take
// minutes from 30 empty squares, and for ever from many more. With `threads` of 0 it uses every core.
XrStatus xr_solve(const struct XrGame *game,
                  int32_t goal,
                  const struct XrLimits *limits,
                  uint32_t threads,
                  struct XrSolution *out);

// Makes a stop that has not been requested.
XrStatus xr_stop_new(struct XrStop **out);

// Cuts short every call that has this stop in its limits, now or later. It cannot be undone, so
// take a new stop for each move.
XrStatus xr_stop_request(const struct XrStop *stop);

// Frees a stop.
XrStatus xr_stop_free(struct XrStop *stop);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* XREVERSI_H */
