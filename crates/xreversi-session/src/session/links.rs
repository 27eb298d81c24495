//! Making links to the game, and opening them.

use xreversi_ai::Participant;
use xreversi_core::Color;
use xreversi_formats::{Link, Record};

use super::view::Mode;
use super::{Pending, Session};
use crate::action::{Question, Refusal};
use crate::context::cut_at;
use crate::effect::Event;
use crate::play::action::PlayAction;
use crate::play::friend::{Delivery, set_seat};
use crate::practice::Practice;
use crate::practice::drill::Drill;
use crate::study::action::StudyAction;

impl Session {
    /// A link that holds the game, and from a replay or a study opens at the move on show.
    ///
    /// Whoever opens it keeps their own opponent and has no clock running, so only a game between real
    /// names goes with its names and its date.
    pub fn link(&self) -> Link {
        let mut record = self.record_to_share();
        let is_ours =
            |name: &str| matches!(name.parse(), Ok(Participant::Person | Participant::BuiltIn(_)));
        if Color::ALL.into_iter().all(|color| record.player(color).is_some_and(is_ours)) {
            (record.black, record.white, record.date) = (None, None, None);
        }
        record.clocks = None;
        set_seat(&mut record, None);
        let mut link = Link::new(record);
        let is_stepping = matches!(self.mode(), Mode::Replay | Mode::Study);
        link.shown = self.shown_node().filter(|_| is_stepping).map(|node| node.line());
        link
    }

    /// A link that sets the position on show as a puzzle, if there is a choice of moves in it. It has
    /// nothing that could give the answer away.
    pub fn link_to_puzzle(&self) -> Option<Link> {
        let mut link = Link::new(cut_at(self.line(), self.shown().moves).into());
        link.is_puzzle = true;
        (self.shown().position.legal_squares().len() > 1).then_some(link)
    }

    /// The link to send in a game with a friend, if they are to move or have yet to see the end. Once
    /// it has gone, say [so](PlayAction::Sent).
    pub fn link_for_friend(&self) -> Option<Link> {
        self.play.link_for_friend()
    }

    /// The person's own side, in a game with a friend that has yet to end.
    pub fn side_against_friend(&self) -> Option<Color> {
        self.play.side_against_friend()
    }

    pub(super) fn open_link(&mut self, link: Link, kept: Option<Record>) -> Result<(), Refusal> {
        let Link { record, shown, is_puzzle, invitation, .. } = link;
        if is_puzzle {
            let game = record.end().game();
            game.to_move().ok_or(Refusal::EmptyPuzzle)?;
            self.studies.close();
            self.practice = Practice::Drill(Drill::of_puzzle(game, &mut self.cx).into());
        } else if let Some(seat) = invitation {
            self.show_the_game();
            let delivery = self.play.receive(&record, seat, kept, &mut self.cx);
            if delivery == Delivery::Diverged {
                let adopt = PlayAction::Adopt(Box::new(record)).into();
                self.pending = Some(Pending::Confirm(Question::Diverged, adopt));
            }
            self.cx.announce(Event::Delivered(delivery));
        } else {
            self.perform(PlayAction::Load(Box::new(record)).into())?;
            shown
                .into_iter()
                .try_for_each(|line| self.perform(StudyAction::ShowLine(line).into()))?;
        }
        Ok(())
    }
}
