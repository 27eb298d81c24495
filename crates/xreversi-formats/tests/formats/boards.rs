//! Positions as people paste them: diagrams, scripts and lines of training data.

use xreversi_core::{BoardSize, Color, Game, Opening, Position};

use crate::pasted::whole_game;
use crate::{read, read_one, refused};

/// White is to move, and may play a1, c1 or a3.
const SMALL: &str = "-X---XX--XO----- O";

#[test]
fn every_diagram_of_ours_reads_back() {
    for size in BoardSize::all() {
        let game = whole_game(size.side(), 1);
        let middle = game.up_to(game.placements() / 2).unwrap().position();
        let placing = Game::new(size, Opening::Original).position();
        for position in [Position::new(size), placing, middle, game.position()] {
            let (diagram, side) = (position.diagram(), position.to_move());
            let caption = format!("Discs: black (X) 2, white (O) 2\nTo move: {side} (d3 c4 f5)");
            for text in [
                format!("{diagram}\n{caption}\n"),
                format!(
                    "Black: R2D2\nWhite: level:7\n{diagram}\n{caption}\nPosition: {position}\n"
                ),
                format!("{diagram}\nGame over: draw\nPosition: {position}\n"),
            ] {
                let twice = format!("{text}\n{text}");
                let expected = Game::from_position(position).transcript();
                assert_eq!(read(twice), [expected.as_str(); 2], "{text:?}");
            }
        }
        // The hints show whose turn it is.
        assert_eq!(read_one(middle.diagram().trim_start()).game().position(), middle);
    }
}

#[test]
fn a_board_may_be_drawn_in_many_ways() {
    for text in [
        "O -X---XX--XO-----",
        "\u{200e}-X---XX-\u{ad}-XO-\u{200b}---- O",
        "White\n-X---XX--XO-----",
        "White to move: -X-- -XX- -XO- ----",
        "-X---XX--XO----- (white to move)",
        "-X---XX--XO-----\nWhite to move\nSaved by a program",
        "setboard -*---**--*O-----O",
        "FFO #12: -X---XX--XO----- O % hard",
        "12. -X---XX--XO----- O; a name",
        "-X--/-XX-/-XO-/---- O",
        "https://example.org/?board=-X---XX--XO-----&turn=white",
        "0 B 0 0\n0 B B 0\n0 B W 0\n0 0 0 0\nW",
        "_@___@@__@0_____ 0",
        "* X * -\n- X X -\n* X O -\n- - - -\nO",
        "- X - -\n\n- X X -\n\n- X O -\n\n- - - -\n\nX: 4  O: 1\nTurn: O",
        "・●・・\n・●●・\n・●○・\n・・・・\n○",
        "[['.', 'X', '.', '.'],\n ['.', 'X', 'X', '.'],\n ['.', 'X', 'O', '.'],\n ['.', '.', '.', '.']]\nO",
        "White (o) to play:\n  a b c d\n1 - x - - 1\n2 - x x - 2\n3 - x o - 3\n4 - - - - 4\n  a b c d",
        "  A B C D\n1 . * . - 1\n2 - * * - 2 O to move\n3 . * O - 3 *: discs = 4\n4 - - - - 4\n  A B C D",
        "  A B C D  BLACK\n1 . * . - 1  1 |  | 1|\n2 - * * - 2  White's turn (O)\n3 . * O - 3\n4 - - - - 4\n  A B C D  WHITE",
        "     a b c d\n\n  1    *       Black\n  2    * *      1. b1\n  3    * O     White\n  4\n\nWhite to move",
        "  | a | b | c | d |\n--+---+---+---+---+\n1 |   | X |   |   |\n2 |   | X | X |   |\n3 |   | X | O |   |\n4 |   |   |   |   |\n-------------------\nNext: white",
        "4 - - - -\n3 - X O -\n2 - X X -\n1 - X - -\n  a b c d\nWhite to move",
        "  d c b a\n4 - - - -\n3 - O X -\n2 - X X -\n1 - - X -\nO",
        "  0 1 2 3\n0 . B . .\n1 . B B .\n2 . B W .\n3 . . . .\nCurrent player: W",
    ] {
        assert_eq!(read(text), [SMALL], "{text:?}");
        assert_eq!(read(format!("{text}\n\n{text}")), [SMALL; 2], "{text:?}");
    }
}

#[test]
fn a_long_position_may_be_wrapped() {
    let position = whole_game(20, 2).up_to(200).unwrap().position();
    for width in [20, 40, 72, 79, 80] {
        let text = position.to_string();
        let lines = text.as_bytes().chunks(width).map(|line| str::from_utf8(line).unwrap());
        assert_eq!(read_one(lines.collect::<Vec<_>>().join("\n")).game().position(), position);
    }
}

#[test]
fn a_script_may_have_comments_and_names() {
    let script = format!(
        "%\n% #40, 51-13\n% a2 +38  c7 +36\n{SMALL}\n%\n{SMALL}  FFO 41\nend42\n{SMALL}\nend43"
    );
    assert_eq!(read(script), [SMALL; 3]);
    assert_eq!(read(format!("{SMALL}\na1 b4")).len(), 1);
}

#[test]
fn in_training_data_x_is_to_move() {
    for score in ["0", "+0", "-12", "6", "2.5"] {
        let position = read_one(format!("-X---XX--XO----- {score}")).game().position();
        assert_eq!((position.to_move(), position.count(Color::Black)), (Color::Black, 4));
    }
}

#[test]
fn a_board_that_may_mean_two_things_is_refused() {
    let row = "- - - X O - - -\n";
    for (text, cause) in [
        ("-X---XX--XO-----", "no side to move"),
        ("-X---XX--XO----- 1", "no side to move"),
        ("-X---XX--XO-----\nBlack: Ann", "no side to move"),
        ("-X---XX--XO-----\nBlack (O) to move", "no side to move"),
        ("Black to move\n-X---XX--XO-----\nWhite to move", "both above and below"),
        ("Event: Next X\n-X---XX--XO-----\nDiscs: 5\nTo move: white", "both above and below"),
        ("-X---XX--XO----- (white to move) a1", "\"a1\" looks like a move"),
        ("-X---X0--XO----- X", "0 may be a white disc or an empty square"),
        ("-X-*-XX--XO----- X", "the * on d1"),
        ("0 0 0 0\n0 1 2 0\n0 2 1 0\n0 0 0 0\n1", "digit"),
        ("0000012002100000 1", "digit"),
        (&format!("{}X", row.repeat(2)), "stops after row 2 of 8"),
        (&format!("{row}- - X O - - -\n- {}X", row.repeat(6)), "row 2 of the position has 7 cells"),
        (
            "  a b c d\n1 - X - -\n2 - X X\n3 - X O -\n4 - - - -\nO",
            "row 2 of the position has 3 cells",
        ),
        ("1 - X - -\n3 - X X -\n2 - X O -\n4 - - - -\nO", "not numbered in order"),
        (&format!("{}\nPosition: {SMALL}", Position::new(BoardSize::MIN).diagram()), "differ"),
    ] {
        refused(text, cause);
    }
}
