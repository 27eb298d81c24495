//! Turning and mirroring a record.

use xreversi_core::{Game, Opening, S8, Symmetry};
use xreversi_formats::Record;

use crate::read_one;

#[test]
fn a_record_turns_with_its_variations_and_marks_and_is_saved_whole() {
    let mut undone: Game = "f5d6c3".parse().unwrap();
    undone.undo();
    let marked = read_one("(;GM[2]PB[Ann];B[fe]TR[aa]LB[ba:A](;W[df])(;W[ff]C[Diagonal]CR[hc]))");
    let simulated = Game::new(S8, Opening::OriginalRandom { seed: 3 });
    for record in [marked, undone.into(), Record::new(simulated)] {
        for symmetry in Symmetry::ALL {
            let image = record.transformed(symmetry).unwrap();
            for (node, turned) in record.nodes().zip(image.nodes()) {
                assert_eq!(turned.game().position(), node.position().transformed(symmetry));
                let mut squares =
                    node.notes().marks.iter().map(|it| it.square().transformed(symmetry, S8));
                assert!(
                    squares.all(|it| turned.notes().marks.iter().any(|mark| mark.square() == it))
                );
            }
            let counts =
                |it: &Record| (it.nodes().count(), it.game().dealt(), it.game().undone().len());
            assert_eq!(counts(&image), counts(&record));
            assert_eq!(read_one(image.to_sgf()).to_sgf(), image.to_sgf());
            let back = image.transformed(symmetry.inverse()).unwrap();
            assert_eq!(back.game().opening().is_some(), record.game().opening().is_some());
        }
    }
}

#[test]
fn squares_that_are_only_text_are_not_left_behind() {
    for (sgf, cause) in [(";B[fe]AR[aa:bb]", "the property AR"), ("(;B[fe])(;B[aa])", "a branch")] {
        let error =
            read_one(format!("(;GM[2]{sgf})")).transformed(Symmetry::Transpose).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
