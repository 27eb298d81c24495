//! What the coach says: of a hint, of a mistake, and of a whole game.

use xreversi_ai::{Choice, MoveReview, Reason};
use xreversi_core::{Color, Move};

use super::{Message, Narrator};

impl Narrator<'_> {
    /// Why the move `played` by `mover` is worse than another, as a sentence.
    pub fn reason(self, reason: Reason, played: Move, mover: Color) -> Option<Message> {
        let words = self.words;
        let whose = |color| match self.session.own_color() == Some(color)
            && self.session.drill().is_none()
        {
            true => message!("you-as-object"),
            false => words.color(color),
        };
        let counted = |id, color, count: usize, instead: usize| {
            let side = if color == mover { "own" } else { "other" };
            message!(id, side = side, color = whose(color), count = count, instead = instead)
        };
        let at = |id, square| message!(id, color = whose(!mover), square = words.square(square));
        let text = match reason {
            Reason::WipeOut => message!("reason-wipe-out", color = whose(!mover)),
            Reason::MissesWipeOut => message!("reason-misses-wipe-out"),
            Reason::GivesCorner(corner) => at("reason-gives-corner", corner),
            Reason::MissesCorner(corner) => at("reason-misses-corner", corner),
            Reason::BesideCorner(corner) => at("reason-beside-corner", corner),
            Reason::Parity(last) => at("reason-parity", last),
            Reason::Mobility { color, moves, instead } => {
                counted("reason-mobility", color, moves, instead)
            }
            Reason::StableDiscs { color, discs, instead } => {
                counted("reason-stable", color, discs, instead)
            }
            Reason::Frontier { discs, instead } => {
                counted("reason-frontier", mover, discs, instead)
            }
            _ => return None,
        };
        Some(text.with("played", words.name_of(played)))
    }

    /// The reason for a mistake, or else which move was better.
    pub fn why(self, mistake: &MoveReview) -> Message {
        let reason =
            mistake.reason().and_then(|it| self.reason(it, mistake.played(), mistake.color()));
        reason.unwrap_or_else(|| self.better(mistake))
    }

    fn better(self, mistake: &MoveReview) -> Message {
        let square = self.words.name_of(mistake.best().best_move());
        message!("was-better", square = square, discs = (mistake.loss().round() as usize).max(1))
    }

    pub(super) fn hint(self, choice: &Choice, contrast: Option<(Move, Reason)>) -> Message {
        let (position, best) = (self.session.game().position(), choice.best_move());
        let lead = format!("{:+}", choice.score().unwrap_or(0.0).round() as i32);
        let id = if choice.is_exact() { "hint-exact" } else { "hint-estimate" };
        let why = match contrast {
            _ if position.legal_squares().len() == 1 => Some(message!("hint-only-move")),
            Some((_, Reason::MissesCorner(corner))) if best == corner.into() => {
                Some(message!("hint-corner"))
            }
            Some((_, Reason::MissesWipeOut)) => Some(message!("hint-wipe-out")),
            Some((rival, reason)) => {
                let reason = self.reason(reason, rival, position.to_move());
                reason.map(|reason| message!("hint-contrast", reason = reason))
            }
            None => Some(message!("hint-close")),
        };
        message!(id, square = self.words.name_of(best), lead = lead).then(why)
    }

    /// What the review makes of the position that a replay or a study shows: the mistake that was
    /// made in it, or else the move that led to it.
    pub(super) fn commentary(self) -> Message {
        let (session, words, shown) = (self.session, self.words, self.session.shown());
        if let Some(mistake) = session.refuted() {
            return self.why(mistake);
        } else if let Some(mistake) = session.shown_mistake() {
            let id = if mistake.is_turning_point() { "turned-here" } else { "mistake-here" };
            let (color, square) = (words.color(mistake.color()), words.name_of(mistake.played()));
            let reason = mistake.reason().map(|_| self.why(mistake));
            return message!(id, color = color, square = square)
                .then(reason)
                .then(Some(self.better(mistake)));
        }
        let mover = !shown.position.to_move();
        match session.reviewed_moves().take(shown.moves).last() {
            None => message!("start-of-game"),
            Some((Move::Pass, _)) => self.pass(mover),
            Some((m, review)) => {
                let played =
                    message!("played", color = words.color(mover), square = words.name_of(m));
                played.then(review.filter(|it| it.is_mistake()).map(|it| self.why(it)))
            }
        }
    }
}
