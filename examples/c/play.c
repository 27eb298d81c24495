// Two computer players play a game, which is then printed. Its transcript is the last line.
//
//   cargo build --release -p xreversi-c
//   cc examples/c/play.c -Icrates/xreversi-c/include target/release/libxreversi.a -lm -o play
//   ./play [SIZE]

#include <stdio.h>
#include <stdlib.h>

#include "xreversi.h"

static void check(XrStatus status) {
    if (status != XR_OK) {
        fprintf(stderr, "%s: %s\n", xr_status_message(status), xr_last_error());
        exit(EXIT_FAILURE);
    }
}

static void print_board(const XrGame *game, int size) {
    uint8_t cells[XR_MAX_SQUARES];
    size_t length;
    check(xr_game_cells(game, cells, sizeof cells, &length));
    for (int square = 0; square < size * size; square++) {
        printf("%c%c", "-XO"[cells[square]], square % size == size - 1 ? '\n' : ' ');
    }
}

static void print_transcript(const XrGame *game) {
    // With no buffer, the call only says how long the text is.
    size_t length = 0;
    xr_game_transcript(game, NULL, 0, &length);
    char *text = (char *)malloc(length + 1);
    check(xr_game_transcript(game, text, length + 1, &length));
    puts(text);
    free(text);
}

int main(int argc, char **argv) {
    int size = argc > 1 ? atoi(argv[1]) : 8;
    XrGame *game;
    XrPlayer *black, *white;
    check(xr_game_new(size, XR_OPENING_MODERN, 0, &game));
    check(xr_player_new("search", 1, 1, &black));
    check(xr_player_new("level:4", 2, 1, &white));

    const XrLimits limits = {0, 1000, 0.0, NULL}; // depth, nodes, seconds, stop
    for (;;) {
        XrColor to_move;
        check(xr_game_to_move(game, &to_move));
        if (to_move == XR_NONE) break;

        // A forced pass is a move like any other.
        XrChoice choice;
        check(xr_player_choose(to_move == XR_BLACK ? black : white, game, &limits, &choice));
        check(xr_game_play(game, choice.best));
    }

    XrResult result;
    check(xr_game_result(game, &result));
    print_board(game, size);
    printf("Black %d, white %d\n", (int)result.black, (int)result.white);
    print_transcript(game);

    check(xr_player_free(white));
    check(xr_player_free(black));
    check(xr_game_free(game));
    return EXIT_SUCCESS;
}
