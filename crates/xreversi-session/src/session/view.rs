//! What is on show: the game, or something that it waits behind.

use xreversi_core::{Bitboard, Game, Move, Position, Square};

use super::Session;
use super::drill::Drill;
use super::replay::Replay;
use super::study::Study;
use crate::effect::Event;

/// What a [`Session`] has on show. In all but [`Game`](Self::Game), the game and its clocks wait.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// The game, to be played.
    Game,
    /// A [`Replay`].
    Replay,
    /// A [`Study`].
    Study,
    /// A position that is being set up.
    Editor,
    /// A [`Drill`].
    Drill,
}

#[derive(Clone, Debug)]
pub(super) enum View {
    Game,
    Replay(Replay),
    Study(Box<Study>),
    /// A game with no moves.
    Editor(Box<Game>),
    Drill(Box<Drill>),
}

/// The position on show, and the move that led to it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shown {
    /// The position to draw.
    pub position: Position,
    /// Where the last disc was placed.
    pub last: Option<Square>,
    /// The discs that it flipped.
    pub flips: Bitboard,
    /// How many moves of the [line](Session::line), passes among them, led here.
    pub moves: usize,
}

/// `game` as it stood after this many moves, passes among them.
pub(super) fn cut_at(game: &Game, moves: usize) -> Game {
    let placements = game.moves()[..moves].iter().filter(|&&m| m != Move::Pass).count();
    let mut cut = game.up_to(placements).unwrap_or_default();
    if cut.moves().len() < moves {
        // It was legal in `game`.
        let _ = cut.play(Move::Pass);
    }
    cut
}

impl Session {
    /// What is on show.
    pub fn mode(&self) -> Mode {
        match self.view {
            View::Game => Mode::Game,
            View::Replay(_) => Mode::Replay,
            View::Study(_) => Mode::Study,
            View::Editor(_) => Mode::Editor,
            View::Drill(_) => Mode::Drill,
        }
    }

    /// The whole line that the position on show is part of: the [game](Self::game), a variation
    /// that is being studied, or a drill.
    pub fn line(&self) -> &Game {
        match &self.view {
            View::Game | View::Replay(_) => self.game(),
            View::Study(study) => &study.line,
            View::Editor(game) => game,
            View::Drill(drill) => &drill.game,
        }
    }

    /// The position to draw.
    pub fn shown(&self) -> Shown {
        let (game, moves) = (self.line(), self.moves_shown());
        let placed =
            game.history().take(moves).filter_map(|(before, m)| Some((before, m.square()?)));
        let last = placed.last();
        Shown {
            position: game.history().nth(moves).map_or(game.position(), |(before, _)| before),
            last: last.map(|(_, square)| square),
            flips: last
                .map_or(Bitboard::empty(game.size()), |(before, square)| before.flips(square)),
            moves,
        }
    }

    /// Whether a disc may be placed on the position on show: in the game, or as a try.
    pub fn takes_moves(&self) -> bool {
        match &self.view {
            _ if self.is_waiting() => false,
            View::Game => self.awaits_person(),
            View::Replay(_) | View::Study(_) => true,
            View::Editor(_) => false,
            View::Drill(drill) => drill.is_asking(),
        }
    }

    pub(super) fn moves_shown(&self) -> usize {
        match &self.view {
            View::Replay(replay) => replay.moves(),
            View::Study(study) => study.moves,
            _ => self.line().moves().len(),
        }
    }

    pub(super) fn shown_line(&self) -> &[Move] {
        &self.line().moves()[..self.moves_shown()]
    }

    pub(super) fn shows_the_record(&self) -> bool {
        !matches!(self.mode(), Mode::Editor | Mode::Drill)
    }

    /// Whether it steps along a line, as a replay and a study do.
    pub(super) fn is_stepping(&self) -> bool {
        matches!(self.mode(), Mode::Replay | Mode::Study)
    }

    /// Drops all that was about the position on show. Only a review goes on.
    pub(super) fn change_view(&mut self, view: View) {
        self.stop_job();
        (self.thought, self.hint, self.pass, self.is_preparing) = (None, None, None, false);
        (self.view, self.replay_at, self.moved_at) = (view, None, None);
        self.announce(Event::Changed);
    }

    /// Goes back to the game, with nothing under way.
    pub(super) fn forget_position(&mut self) {
        self.stop_review();
        self.change_view(View::Game);
    }
}
