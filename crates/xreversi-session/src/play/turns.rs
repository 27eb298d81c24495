//! Moves, forced passes, taking moves back, and the end of a game.

use xreversi_core::{Color, Game, IllegalMove, Move};
use xreversi_formats::{Ending, Node, Verdict};

use super::Play;
use crate::action::Refusal;
use crate::context::Context;
use crate::effect::Event;

impl Play {
    /// The side that has to move, unless the game is over or is still being made ready.
    pub(super) fn to_move(&self) -> Option<Color> {
        let is_ready = self.electing.is_none() && !self.is_preparing;
        self.game.to_move().filter(|_| is_ready && !self.is_over())
    }

    pub(crate) fn awaits_person(&self) -> bool {
        self.to_move().is_some_and(|color| self.is_at_hand(color))
    }

    /// Whether a person here has this side, and neither the computer nor a friend elsewhere.
    fn is_at_hand(&self, color: Color) -> bool {
        self.participant(color).is_person() && self.side_against_friend() != Some(!color)
    }

    pub(super) fn forget_position(&mut self, cx: &mut Context) {
        cx.forget_position();
        (self.thought, self.is_preparing) = (None, false);
    }

    pub(crate) fn play_for_person(&mut self, m: Move, cx: &mut Context) -> Result<(), Refusal> {
        if self.is_preparing {
            Err(Refusal::Disabled)
        } else if self.computer_to_move().is_some() {
            Err(Refusal::ComputersTurn)
        } else if self.side_against_friend() == Some(!self.game.position().to_move()) {
            Err(Refusal::FriendsTurn)
        } else if self.recorded_result().is_some() && self.game.to_move().is_some() {
            Err(Refusal::GameOver)
        } else {
            self.play(m, cx).map_err(Refusal::Illegal)
        }
    }

    pub(super) fn play(&mut self, m: Move, cx: &mut Context) -> Result<(), IllegalMove> {
        let (color, mut game) = (self.game.position().to_move(), self.game.clone());
        game.play(m)?;
        // A person who had to pass has yet to see that, however many moves the computer makes.
        let unseen_pass = cx.cues.pass.filter(|&(passer, _)| {
            self.participant(passer).is_person() && !self.participant(color).is_person()
        });
        let is_own_first = !self.has_begun() && self.names_follow == [true; 2];
        if is_own_first && cx.today.is_some() && !self.record.has_finished_line() {
            self.change(|record| record.date.clone_from(&cx.today));
        }
        self.name_players(cx);
        self.note_mover(color);
        self.go_to(&game, cx);
        self.press_clock(color, cx);
        (cx.cues.moved_at, cx.cues.pass) = (Some(cx.now), unseen_pass);
        (self.is_paused, self.tip) = (false, None);
        if let Some(square) = m.square() {
            cx.announce(Event::Played(color, square));
        }
        self.pass_if_forced(cx);
        // Someone who makes the same moves again may go on where the game was given up before.
        self.plays_on = self.recorded_result().is_some() && self.game.to_move().is_some();
        self.end_if_over(cx);
        Ok(())
    }

    /// Has play stand at the end of `game`, which becomes the main line if that is still open.
    fn go_to(&mut self, game: &Game, cx: &mut Context) {
        self.forget_position(cx);
        self.stand_at(game);
    }

    fn stand_at(&mut self, game: &Game) {
        let is_open = !self.is_in_variation() && !self.is_over();
        self.change(|record| match is_open {
            true => record.set_game(game),
            // It is a game from the same start, so its moves are legal.
            false => _ = record.add_line(game.moves()).map(|id| record.set_cursor(id)),
        });
        self.plays_on = false;
    }

    pub(super) fn pass_if_forced(&mut self, cx: &mut Context) {
        let (color, mut game) = (self.game.position().to_move(), self.game.clone());
        if game.position().must_pass() && !self.is_over() {
            // Redoing it keeps the moves that were taken back.
            let _ = game.redo().is_some() || game.play(Move::Pass).is_ok();
            self.stand_at(&game);
            cx.cues.pass = Some((color, cx.now));
            cx.announce(Event::Passed(color));
        }
    }

    /// The number of moves before the last decision of a person's, or of anyone's if none plays.
    pub(crate) fn undo_point(&self) -> Option<usize> {
        let counts = |&color: &Color| self.participant(color).is_person() || !self.has_person();
        let undo = |color| {
            let mut game = self.game.clone();
            game.undo_last_choice(color).map(|_| game.moves().len())
        };
        let point = Color::ALL.into_iter().filter(counts).filter_map(undo).max();
        point.filter(|&moves| self.side_against_friend().is_none() || moves >= self.sent)
    }

    pub(crate) fn undo(&mut self, cx: &mut Context) {
        let (moves, mut game) = (self.undo_point().unwrap_or(usize::MAX), self.game.clone());
        while game.moves().len() > moves && game.undo().is_some() {}
        self.tip = self.redo_target().map(Node::id).or(Some(self.record.cursor().id()));
        self.go_to(&game, cx);
        self.plays_on = self.recorded_result().is_some();
        self.is_paused = !self.has_person();
    }

    /// The node that redo leads towards, off the end of a main line that is still open.
    fn redo_target(&self) -> Option<Node<'_>> {
        let cursor = self.record.cursor();
        let is_ahead = |node: &Node| {
            std::iter::successors(node.parent(), |it| it.parent()).any(|it| it.id() == cursor.id())
        };
        let tip = self.tip.and_then(|id| self.record.node(id)).filter(|_| self.is_in_variation());
        // After a restart only the main line is known.
        let main = || Some(self.record.end()).filter(|_| self.tip.is_none());
        tip.or_else(main).filter(is_ahead)
    }

    /// The game in play, with the moves that can be redone.
    fn game_to_redo(&self) -> Game {
        let Some(target) = self.redo_target() else { return self.game.clone() };
        let mut game = target.game();
        while game.moves().len() > self.game.moves().len() && game.undo().is_some() {}
        game
    }

    pub(crate) fn can_redo(&self) -> bool {
        self.redo_target().is_some() || !self.game.undone().is_empty() && !self.is_over()
    }

    /// Goes forward to the next decision that a person had to make.
    pub(crate) fn redo(&mut self, cx: &mut Context) {
        let mut game = self.game_to_redo();
        while game.redo().is_some() {
            let is_persons = self.participant(game.position().to_move()).is_person();
            if (is_persons || !self.has_person()) && !game.position().must_pass() {
                break;
            }
        }
        self.go_to(&game, cx);
        self.plays_on = self.recorded_result().is_some() && !game.undone().is_empty();
        cx.cues.moved_at = Some(cx.now);
        self.pass_if_forced(cx);
    }

    /// Goes on from the position after this many moves of `line`, and leaves the main line as it is.
    pub(crate) fn play_on(&mut self, line: &Game, moves: usize, cx: &mut Context) {
        self.forget_position(cx);
        let [Some(here), tip] =
            [&line.moves()[..moves], line.moves()].map(|it| self.record.find(it).map(Node::id))
        else {
            return;
        };
        self.change(|record| record.set_cursor(here));
        (self.tip, self.is_paused) = (tip, false);
        self.plays_on = self.record.cursor().notes().result.is_some();
        self.pass_if_forced(cx);
    }

    /// The person who would resign: the one who is to move, or else the only one.
    pub(crate) fn resigner(&self) -> Option<Color> {
        let mover = self.to_move()?;
        [mover, !mover].into_iter().find(|&color| self.is_at_hand(color))
    }

    pub(super) fn resign(&mut self, cx: &mut Context) {
        if let Some(color) = self.resigner() {
            self.lose(color, Ending::Resignation, cx);
            cx.announce(Event::Resigned(color));
        }
    }

    /// Ends the line in play. If it has ended here before, that result stands.
    pub(super) fn lose(&mut self, loser: Color, ending: Ending, cx: &mut Context) {
        self.forget_position(cx);
        self.name_players(cx);
        self.change(|record| {
            let notes = record.notes_mut(record.cursor().id());
            notes
                .into_iter()
                .for_each(|it| _ = it.result.get_or_insert(Verdict::win(!loser, ending)));
        });
        self.plays_on = false;
        self.end_if_over(cx);
    }
}
