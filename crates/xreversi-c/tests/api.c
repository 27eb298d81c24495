// Every function, as a caller of the header meets it. `.ci/check-c` runs it under valgrind.

#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "xreversi.h"

#define EXPECT(truth) \
    ((truth) ? (void)0 : (printf("line %d: %s; %s\n", __LINE__, #truth, xr_last_error()), exit(1)))
#define OK(call) EXPECT((call) == XR_OK)
#define FAILS(call, status, cause) EXPECT((call) == (status) && strstr(xr_last_error(), cause))

static char text[8192];
static XrMove moves[2 * XR_MAX_SQUARES];
static uint8_t cells[XR_MAX_SQUARES];
static size_t length;

static XrGame *game_of(const char *record, int size) {
    XrGame *game;
    OK(xr_game_read(record, strlen(record), size, &game));
    return game;
}

static bool has_transcript(const XrGame *game, const char *transcript) {
    OK(xr_game_transcript(game, text, sizeof text, &length));
    return length == strlen(transcript) && strcmp(text, transcript) == 0;
}

static uint64_t perft(const XrGame *game, int depth) {
    XrMove legal[64];
    size_t count;
    OK(xr_game_legal_moves(game, legal, 64, &count));
    uint64_t leaves = depth == 1 ? count : 0;
    for (size_t i = 0; depth > 1 && i < count; i++) {
        OK(xr_game_play(game, legal[i]));
        leaves += perft(game, depth - 1);
        OK(xr_game_undo(game));
    }
    return leaves;
}

static void the_rules_hold(void) {
    XrGame *game, *other;
    XrMove move;
    OK(xr_game_new(8, XR_OPENING_MODERN, 0, &game));
    EXPECT(perft(game, 4) == 244);
    FAILS(xr_game_undo(game), XR_NO_MORE, "no move");
    FAILS(xr_game_play(game, 0), XR_ILLEGAL_MOVE, "a1");
    FAILS(xr_game_play(game, 64), XR_ILLEGAL_MOVE, "pass");
    FAILS(xr_game_play(game, 65), XR_INVALID_ARGUMENT, "0 to the pass, 64");
    FAILS(xr_game_play(game, XR_NO_MOVE), XR_INVALID_ARGUMENT, "no move -1");

    OK(xr_move_parse("F5", 8, &move));
    OK(xr_game_flips(game, move, moves, 1, &length));
    EXPECT(move == 37 && length == 1 && moves[0] == 36);
    OK(xr_game_play(game, move));
    OK(xr_game_copy(game, &other));
    OK(xr_game_undo(game));
    EXPECT(has_transcript(game, "") && has_transcript(other, "f5"));
    OK(xr_game_redo(game));
    FAILS(xr_game_redo(game), XR_NO_MORE, "taken back");
    OK(xr_game_free(other));

    OK(xr_game_cells(game, cells, sizeof cells, &length));
    EXPECT(length == 64 && cells[37] == XR_BLACK && cells[27] == XR_WHITE && cells[0] == XR_NONE);
    OK(xr_game_from_cells(cells, 64, XR_WHITE, &other));
    EXPECT(perft(other, 2) == 14);
    OK(xr_game_free(other));
    FAILS(xr_game_from_cells(cells, 63, XR_WHITE, &other), XR_INVALID_ARGUMENT, "63 squares");
    FAILS(xr_game_from_cells(cells, 64, XR_NONE, &other), XR_INVALID_ARGUMENT, "to move");
    cells[0] = 3;
    FAILS(xr_game_from_cells(cells, 64, XR_WHITE, &other), XR_INVALID_ARGUMENT, "3 is not");
    OK(xr_game_free(game));

    OK(xr_move_name(676, 26, text, 5, &length));
    EXPECT(strcmp(text, "pass") == 0);
    FAILS(xr_move_parse("i1", 8, &move), XR_INVALID_ARGUMENT, "not a square of 8x8");
    FAILS(xr_move_parse("\xff", 8, &move), XR_INVALID_ARGUMENT, "UTF-8");
}

static void every_size_is_played_to_its_end(void) {
    XrPlayer *player;
    OK(xr_player_new("random", 1, 1, &player));
    for (int size = 4; size <= 26; size += 2) {
        XrGame *game;
        XrChoice choice;
        XrResult result;
        int32_t side;
        size_t played = 0;
        OK(xr_game_new(size, XR_OPENING_ORIGINAL, 0, &game));
        for (; xr_player_choose(player, game, NULL, &choice) == XR_OK; played++) {
            OK(xr_game_play(game, choice.best));
        }
        FAILS(xr_player_choose(player, game, NULL, &choice), XR_GAME_OVER, "over");
        OK(xr_game_size(game, &side));
        OK(xr_game_moves(game, moves, 2 * XR_MAX_SQUARES, &length));
        OK(xr_game_result(game, &result));
        EXPECT(side == size && length == played && result.is_over);
        EXPECT((result.winner == XR_BLACK) == (result.black > result.white));
        OK(xr_game_free(game));
    }
    OK(xr_player_free(player));
}

static void a_handicap_decides_the_winner(void) {
    XrGame *game = game_of("e6f4e3f6g5d6e7f5c5", 8);
    XrResult result;
    OK(xr_game_set_handicap(game, XR_BLACK, 14));
    OK(xr_game_result(game, &result));
    EXPECT(result.black == 13 && result.white == 0 && result.winner == XR_WHITE);
    FAILS(xr_game_set_handicap(game, XR_BLACK, 99), XR_INVALID_ARGUMENT, "99");
    OK(xr_game_set_handicap(game, XR_NONE, 0));
    OK(xr_game_result(game, &result));
    EXPECT(result.winner == XR_BLACK);
    OK(xr_game_free(game));
}

static void a_short_buffer_is_left_alone(void) {
    XrGame *game = game_of("f5d6", 8);
    strcpy(text, "kept");
    FAILS(xr_game_transcript(game, text, 4, &length), XR_BUFFER_TOO_SMALL, "for 5");
    EXPECT(length == 4 && strcmp(text, "kept") == 0);
    FAILS(xr_game_legal_moves(game, NULL, 0, &length), XR_BUFFER_TOO_SMALL, "room for 0");
    EXPECT(length == 5);
    FAILS(xr_game_cells(game, cells, 63, &length), XR_BUFFER_TOO_SMALL, "64");
    OK(xr_game_flips(game, 0, NULL, 0, &length));
    EXPECT(length == 0);
    OK(xr_game_free(game));
}

static void null_pointers_and_bad_numbers_are_errors(void) {
    XrGame *game = game_of("f5", 8), *made = game;
    XrPlayer *player;
    XrReader *reader;
    XrChoice choice;
    XrSolution solution;
    XrResult result;
    XrColor color;
    int32_t number;
    OK(xr_player_new("greedy", 0, 1, &player));
    const XrStatus nulls[] = {
        xr_game_new(8, 0, 0, NULL), xr_game_from_cells(NULL, 64, XR_BLACK, &made),
        xr_game_copy(NULL, &made), xr_game_copy(game, NULL), xr_game_free(NULL),
        xr_game_set_handicap(NULL, 0, 0), xr_game_size(NULL, &number), xr_game_size(game, NULL),
        xr_game_to_move(NULL, &color), xr_game_cells(game, NULL, 64, &length),
        xr_game_cells(game, cells, 64, NULL), xr_game_legal_moves(NULL, moves, 64, &length),
        xr_game_flips(NULL, 0, moves, 64, &length), xr_game_play(NULL, 0), xr_game_undo(NULL),
        xr_game_redo(NULL), xr_game_moves(NULL, moves, 64, &length),
        xr_game_transcript(NULL, text, 64, &length), xr_game_result(NULL, &result),
        xr_move_name(0, 8, NULL, 5, &length), xr_move_parse(NULL, 8, &number),
        xr_player_new("greedy", 0, 1, NULL), xr_player_free(NULL),
        xr_player_choose(NULL, game, NULL, &choice), xr_player_choose(player, NULL, NULL, &choice),
        xr_player_choose(player, game, NULL, NULL), xr_solve(NULL, 0, NULL, 1, &solution),
        xr_solve(game, 0, NULL, 1, NULL), xr_stop_new(NULL), xr_stop_request(NULL),
        xr_stop_free(NULL), xr_game_read(NULL, 0, 8, &made),
        xr_game_write(NULL, 0, text, 64, &length, NULL), xr_game_detail(NULL, 0, text, 64, &length),
        xr_game_set_detail(game, 0, NULL), xr_reader_new(NULL, 0, 8, &reader),
        xr_reader_next(NULL, &made), xr_reader_free(NULL),
    };
    for (size_t i = 0; i < sizeof nulls / sizeof *nulls; i++) EXPECT(nulls[i] == XR_NULL_POINTER);
    EXPECT(made == NULL && reader == NULL);

    const XrLimits never = {0, 0, NAN, NULL};
    FAILS(xr_player_choose(player, game, &never, &choice), XR_INVALID_ARGUMENT, "seconds");
    FAILS(xr_game_new(7, XR_OPENING_MODERN, 0, &made), XR_INVALID_ARGUMENT, "7");
    FAILS(xr_game_new(-8, XR_OPENING_MODERN, 0, &made), XR_INVALID_ARGUMENT, "-8");
    FAILS(xr_game_new(8, 3, 0, &made), XR_INVALID_ARGUMENT, "XrOpening");
    FAILS(xr_game_write(game, -1, text, 64, &length, NULL), XR_INVALID_ARGUMENT, "XrFormat");
    FAILS(xr_game_read("f5", SIZE_MAX, 8, &made), XR_INVALID_ARGUMENT, "bytes long");
    OK(xr_player_free(player));
    FAILS(xr_player_new("level:11", 0, 1, &player), XR_INVALID_ARGUMENT, "1 to 10");
    FAILS(xr_player_new(NULL, 0, 1, &player), XR_NULL_POINTER, "`name`");
    EXPECT(strstr(xr_status_message(XR_BUSY), "busy") && strstr(xr_status_message(-1), "no such"));
    EXPECT(strstr(xr_status_message(XR_INTERNAL_ERROR), "failed") && strchr(xr_version(), '.'));
    OK(xr_game_free(game));
}

static void a_record_keeps_what_it_was_read_with(void) {
    XrGame *game = game_of("(;GM[2]PB[Zo\xc3\xab];B[fe]C[well played](;W[df])(;W[ff]))", 8), *read;
    bool is_whole;
    OK(xr_game_detail(game, XR_DETAIL_BLACK, text, sizeof text, &length));
    EXPECT(strcmp(text, "Zo\xc3\xab") == 0);
    OK(xr_game_set_detail(game, XR_DETAIL_WHITE, "a]b"));
    OK(xr_game_play(game, 18));
    OK(xr_game_write(game, XR_FORMAT_SGF, text, sizeof text, &length, &is_whole));
    EXPECT(is_whole && strstr(text, "C[well played]") && strstr(text, "W[ff]"));
    read = game_of(text, 8);
    OK(xr_game_detail(read, XR_DETAIL_WHITE, text, sizeof text, &length));
    EXPECT(strcmp(text, "a]b") == 0 && has_transcript(read, "f5d6c3"));
    OK(xr_game_write(game, XR_FORMAT_TRANSCRIPT, text, sizeof text, &length, &is_whole));
    EXPECT(!is_whole && strstr(text, "f5d6c3"));
    OK(xr_game_free(read));
    OK(xr_game_free(game));

    const char three[] = "(;GM[2];B[fe])(;GM[2];B[aa])(;GM[2];B[dc])";
    XrReader *reader;
    FAILS(xr_game_read("(;GM[2])(;GM[2])", 16, 8, &game), XR_BAD_RECORD, "several");
    OK(xr_reader_new(three, strlen(three), 8, &reader));
    OK(xr_reader_next(reader, &game));
    FAILS(xr_reader_next(reader, &read), XR_BAD_RECORD, "a1");
    OK(xr_reader_next(reader, &read));
    EXPECT(has_transcript(game, "f5") && has_transcript(read, "d3"));
    OK(xr_game_free(read));
    FAILS(xr_reader_next(reader, &read), XR_NO_MORE, "no more");
    OK(xr_reader_free(reader));
    OK(xr_game_free(game));
}

static void the_solver_says_how_far_it_got(void) {
    XrGame *game;
    XrSolution solution;
    const XrLimits few = {0, 10, 0.0, NULL};
    OK(xr_game_new(4, XR_OPENING_MODERN, 0, &game));
    OK(xr_solve(game, XR_GOAL_SCORE, NULL, 0, &solution));
    EXPECT(solution.is_solved && solution.at_least == -10 && solution.at_most == -10);
    OK(xr_solve(game, XR_GOAL_WINNER, NULL, 1, &solution));
    EXPECT(solution.is_solved && solution.at_most < 0);
    OK(xr_solve(game, XR_GOAL_SCORE, &few, 1, &solution));
    EXPECT(!solution.is_solved && solution.at_least < solution.at_most);
    OK(xr_game_play(game, solution.best));
    OK(xr_game_free(game));
}

struct Thinking {
    XrPlayer *player;
    XrGame *game;
    XrLimits limits;
    XrChoice choice;
};

static void *think(void *argument) {
    struct Thinking *it = argument;
    XrStatus status;
    do status = xr_player_choose(it->player, it->game, &it->limits, &it->choice);
    while (status == XR_BUSY);
    OK(status);
    return NULL;
}

static void another_thread_stops_a_search_that_would_never_end(void) {
    struct Thinking it = {.limits.depth = 99};
    const XrLimits quick = {1, 0, 0.0, NULL};
    XrChoice choice;
    XrStop *stop;
    pthread_t thread;
    OK(xr_player_new("search", 0, 1, &it.player));
    OK(xr_game_new(10, XR_OPENING_MODERN, 0, &it.game));
    OK(xr_stop_new(&stop));
    it.limits.stop = stop;
    EXPECT(pthread_create(&thread, NULL, think, &it) == 0);
    while (xr_player_choose(it.player, it.game, &quick, &choice) != XR_BUSY) sched_yield();
    OK(xr_stop_request(stop));
    EXPECT(pthread_join(thread, NULL) == 0);
    EXPECT(it.choice.has_score && !it.choice.is_exact && it.choice.depth < 99);
    OK(xr_game_play(it.game, it.choice.best));
    OK(xr_stop_free(stop));
    OK(xr_player_free(it.player));
    OK(xr_game_free(it.game));
}

int main(void) {
    the_rules_hold();
    every_size_is_played_to_its_end();
    a_handicap_decides_the_winner();
    a_short_buffer_is_left_alone();
    null_pointers_and_bad_numbers_are_errors();
    a_record_keeps_what_it_was_read_with();
    the_solver_says_how_far_it_got();
    another_thread_stops_a_search_that_would_never_end();
    puts("the C library passes");
    return 0;
}
