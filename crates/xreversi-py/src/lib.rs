//! The native module of the Python package. Its doc comments become the docstrings.

#![expect(missing_debug_implementations, reason = "Python shows a class by its `__repr__`")]

mod arrays;
mod choice;
mod plumbing;
mod records;
mod rules;
mod study;
mod thinking;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        arrays::environment::Environment,
        arrays::games::Games,
        arrays::labels::evaluate,
        arrays::positions::Positions,
        arrays::random::random_games,
        plumbing::errors::{IllegalMoveError, PlayerError, RecordError},
        records::drawing::draw,
        records::node::Node,
        records::reading::{Reader, parse, read},
        records::record::Record,
        records::writing::write,
        rules::counts::{perft, playouts},
        rules::game::Game,
        rules::moves::{action_of, image_actions, move_of},
        rules::position::Position,
        study::book::Book,
        study::openings::{explore, opening_name},
        thinking::analysis::{review, solve},
        thinking::matches::play_match,
        thinking::player::Player,
        thinking::ratings::{elo, ratings, tournament},
        thinking::serve::serve,
        thinking::tree_search::TreeSearch,
    };

    #[pymodule_export]
    #[expect(non_upper_case_globals, reason = "it is Python's name")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
