//! What a session asks of its front end, and tells it.

use xreversi_ai::{Choice, Reason};
use xreversi_core::{Color, HandicapError, Move, Square, Toss};

use crate::arrival::Arrival;
use crate::job::Job;
use crate::play::friend::Delivery;
use crate::practice::drill::Attempt;
use crate::saved::SavedGame;
use crate::settings::Settings;

/// Something for the front end to do; see [`Session::take_effects`](crate::Session::take_effects).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Effect {
    /// Run this job, and pass its reports on. Any job before it has ended or been stopped.
    Think(Box<Job>),
    /// Have the latest such job answer now.
    Hurry,
    /// It is not wanted any more. Reports that it still makes do no harm.
    Stop,
    /// Run this job too, beside the others, which must not wait for it.
    Review(Box<Job>),
    /// The latest review is not wanted any more.
    StopReview,
    /// Run this job too, beside all the others. It reviews one of the
    /// [kept games](crate::Session::set_kept_games), and the next comes once it has reported.
    Assess(Box<Job>),
    /// Another game takes the place of the last. The saves that follow are of the new one.
    BeginGame(Arrival),
    /// Keep this game, in place of its last save. A [`Keeper`](crate::Keeper) knows where.
    SaveGame(Box<SavedGame>),
    /// Keep these settings, in place of the last.
    SaveSettings(Box<Settings>),
    /// [Merge](crate::Session::merge_progress) the stored progress into the session's, and keep that.
    SaveProgress,
    /// Put this into words.
    Announce(Event),
}

/// Something that has happened.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// The position or its players have changed, so what was last said may not hold.
    Changed,
    /// This side placed a disc.
    Played(Color, Square),
    /// This side had no move, and passed.
    Passed(Color),
    /// The toss of an 1888 opening was made and its election drawn, with nobody to ask.
    Tossed(Toss),
    /// A new game has no handicap, since its board is too small for the one in the settings.
    HandicapDropped(HandicapError),
    /// A game was taken up by [`PlayAction::Load`](crate::PlayAction::Load).
    Loaded,
    /// A friend's link has been opened.
    Delivered(Delivery),
    /// The hint that was asked for, and another move with the reason why it is worse.
    Hint(Choice, Option<(Move, Reason)>),
    /// This side's computer gave no legal move, for this reason, and is paused.
    PlayerFailed(Color, String),
    /// A replay or a study shows another move, or the review has come to the one on show.
    Replayed,
    /// This side has lost on time.
    OutOfTime(Color),
    /// This side has resigned.
    Resigned(Color),
    /// What was just chosen holds from the next game, since this one is finished or under way.
    ForNextGame,
    /// The editor has opened on a position that was left in it, and not on the one on show.
    DraftReopened,
    /// A try in a drill has been judged.
    Tried(Attempt),
}
