//! Reviewing the person's kept games in the background, the latest first.

use xreversi_ai::{MoveReview, ReviewSummary};
use xreversi_core::{Color, Game, Move};

use super::cards::Flashcard;
use super::loss::GameLoss;
use super::{MOST_GAMES, Progress};
use crate::context::Context;
use crate::effect::Effect;
use crate::entry::{Card, Entry};
use crate::job::{JobId, Task};
use crate::play::seats::named_in_record;

/// How many mistakes of each game come back as drills.
const CARDS_A_GAME: usize = 2;

#[derive(Clone, Debug, Default)]
pub(crate) struct Assessor {
    /// The person's finished games, by id and side.
    games: Vec<(String, Color)>,
    /// Those that have yet to be reviewed, the next last.
    waiting: Vec<(Entry, Color)>,
    under_way: Option<(JobId, Card, Color, Game)>,
}

impl Assessor {
    pub(crate) fn set_games(&mut self, entries: &mut dyn Iterator<Item = Entry>, cx: &mut Context) {
        self.games.clear();
        self.waiting.clear();
        let own =
            entries.filter_map(|entry| cx.progress.side_in(&entry.card).map(|it| (entry, it)));
        for (entry, color) in own.take(MOST_GAMES) {
            self.games.push((entry.card.id.clone(), color));
            if loss_in(&entry.card.id, color, &cx.progress).is_none() {
                self.waiting.push((entry, color));
            }
        }
        self.waiting.reverse();
        self.go_on(cx);
    }

    pub(crate) fn job(&self) -> Option<JobId> {
        self.under_way.as_ref().map(|(job, ..)| *job)
    }

    /// How many games have yet to be reviewed.
    pub(crate) fn left(&self) -> usize {
        self.waiting.len() + usize::from(self.under_way.is_some())
    }

    /// The earliest first.
    pub(crate) fn losses<'a>(&self, progress: &'a Progress) -> Vec<&'a GameLoss> {
        self.games.iter().rev().filter_map(|(id, color)| loss_in(id, *color, progress)).collect()
    }

    pub(crate) fn take_review(&mut self, moves: &[MoveReview], cx: &mut Context) {
        let Some((_, card, color, game)) = self.under_way.take() else { return };
        let summary = ReviewSummary::new(&game, moves);
        let before = |m: &MoveReview| {
            let mut placements = game.history().filter(|&(_, played)| played != Move::Pass);
            Some(placements.nth(m.ply().checked_sub(1)?)?.0)
        };
        cx.change_progress(|progress| {
            progress.add_game(GameLoss::new(&card, color, summary));
            for m in summary.key_moments(Some(color)).into_iter().take(CARDS_A_GAME) {
                let card = before(m).map(|position| Flashcard::new(position, m.played(), m.loss()));
                card.into_iter().for_each(|card| progress.add_card(card));
            }
        });
        self.go_on(cx);
    }

    fn go_on(&mut self, cx: &mut Context) {
        while self.under_way.is_none()
            && let Some((entry, color)) = self.waiting.pop()
        {
            // Another window may have reviewed it meanwhile.
            let is_new = loss_in(&entry.card.id, color, &cx.progress).is_none();
            if let Some(record) = is_new.then(|| entry.record()).flatten() {
                let job = cx.new_job(record.game(), Task::Assess);
                self.under_way = Some((job.id, entry.card, color, record.game()));
                cx.effects.push(Effect::Assess(job));
            }
        }
    }
}

fn loss_in<'a>(id: &str, color: Color, progress: &'a Progress) -> Option<&'a GameLoss> {
    progress.games.iter().find(|game| game.key() == (id, color))
}

impl Progress {
    /// The person's side in a finished game: that with one of their [names](Self::names), or with no
    /// name against one of our opponents.
    pub fn side_in(&self, card: &Card) -> Option<Color> {
        let names = self.names().filter(|_| !card.is_deleted && !card.score.is_empty())?;
        let name =
            |color: Color| card.players[color as usize].as_deref().unwrap_or_default().trim();
        let is_person = |color| named_in_record(name(color)).map(|it| it.is_person());
        Color::ALL.into_iter().find(|&color| {
            names.iter().any(|own| own.to_lowercase() == name(color).to_lowercase())
                || is_person(color) == Some(true) && is_person(!color) == Some(false)
        })
    }
}
