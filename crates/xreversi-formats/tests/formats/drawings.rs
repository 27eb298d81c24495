//! Pictures of a board.

use xreversi_core::{Game, Square, Symmetry};
use xreversi_formats::{Drawing, Mark};

#[test]
fn a_disc_is_in_line_with_its_letter_and_its_number_in_every_orientation() {
    let game: Game = "f5d6c3".parse().unwrap();
    let (played, square): (_, Square) = (game.position(), "d6".parse().unwrap());
    for symmetry in Symmetry::ALL {
        let svg = Drawing::new(played).orientation(symmetry).to_string();
        let image = square.transformed(symmetry, game.size());
        let (x, y) = (image.column() + 1, image.row() + 1);
        assert!(svg.contains(&format!(r#"cx="{x}.5" cy="{y}.5" r="0.42" fill="white""#)));
        let name_at = |place: String| {
            let after = svg.split_once(&format!(r#"<text {place} fill="white">"#)).unwrap().1;
            after.split_once('<').unwrap().0
        };
        let mut names =
            [name_at(format!(r#"x="{x}.5" y=".7""#)), name_at(format!(r#"x=".5" y="{y}.65""#))];
        names.sort_unstable();
        assert_eq!(names, ["6", "d"], "{symmetry:?}");
    }
}

#[test]
fn a_mark_off_the_board_and_a_heat_that_is_not_finite_are_left_out() {
    let plain = Drawing::of_game(&Game::default());
    let odd = plain.clone().marks([Mark::Cross("z26".parse().unwrap())]).heat(|_| f64::NAN);
    assert_eq!(odd.to_string(), plain.to_string());
}
