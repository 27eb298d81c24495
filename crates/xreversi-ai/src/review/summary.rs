//! What a review comes to: the losses by side and phase, and the moves that mattered.

use xreversi_core::{Color, Game};

use super::move_review::MoveReview;

/// How many moves a summary picks out.
const KEY_MOMENTS: usize = 3;

/// A third of a game, by how full the board is. On 8x8 each has twenty moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// The first third.
    Opening,
    /// The second.
    Midgame,
    /// The last.
    Endgame,
}

impl Phase {
    /// All three, in order.
    pub const ALL: [Self; 3] = [Self::Opening, Self::Midgame, Self::Endgame];

    /// The phase in which the game's disc with this number, from 1, is placed.
    pub fn of(game: &Game, ply: usize) -> Self {
        let (squares, start) = (game.size().squares(), game.start());
        let discs = squares - start.empty_squares().len() + ply.saturating_sub(1);
        Self::ALL[(3 * discs.saturating_sub(4) / (squares - 4)).min(2)]
    }

    /// `opening`, `midgame` or `endgame`.
    pub fn name(self) -> &'static str {
        ["opening", "midgame", "endgame"][self as usize]
    }
}

/// What the [`Review`](crate::Review) of a game comes to.
///
/// ```
/// use xreversi_ai::{Greedy, Limits, Phase, Review, ReviewSummary};
/// use xreversi_core::Color;
///
/// let game = "f5d6c3d3c4".parse()?;
/// let review = Review::new(&game, &mut Greedy::new(0), &Limits::none())?;
/// let summary = ReviewSummary::new(&game, review.moves());
/// assert_eq!(summary.loss(Color::Black, Phase::Opening), review.total_loss_of(Color::Black));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct ReviewSummary<'a> {
    game: &'a Game,
    moves: &'a [MoveReview],
}

impl<'a> ReviewSummary<'a> {
    /// `moves` are those of the review of `game`.
    pub fn new(game: &'a Game, moves: &'a [MoveReview]) -> Self {
        Self { game, moves }
    }

    /// What the moves of one side lost in one phase.
    pub fn loss(&self, color: Color, phase: Phase) -> f64 {
        self.chosen(color, phase).fold(0.0, |sum, m| sum + m.loss())
    }

    /// How many moves that side chose in that phase.
    pub fn moves(&self, color: Color, phase: Phase) -> usize {
        self.chosen(color, phase).count()
    }

    /// The three mistakes that mattered, of one side or of both, the worst first. In picking them,
    /// the loss of one that turned the game counts double.
    pub fn key_moments(&self, color: Option<Color>) -> Vec<&'a MoveReview> {
        let mistakes = self.moves.iter().filter(|m| m.is_mistake() && color != Some(!m.color()));
        let picked =
            greatest(mistakes, |m| m.loss() * if m.is_turning_point() { 2.0 } else { 1.0 });
        greatest(picked, MoveReview::loss)
    }

    fn chosen(&self, color: Color, phase: Phase) -> impl Iterator<Item = &'a MoveReview> {
        self.moves.iter().filter(move |m| {
            m.color() == color
                && m.ply() > self.game.dealt()
                && Phase::of(self.game, m.ply()) == phase
        })
    }
}

/// The few moves of the greatest weight, in order. Of equals, the earlier comes first.
fn greatest<'a>(
    moves: impl IntoIterator<Item = &'a MoveReview>,
    weight: fn(&MoveReview) -> f64,
) -> Vec<&'a MoveReview> {
    let mut picked: Vec<&MoveReview> = Vec::new();
    for m in moves {
        picked.insert(picked.partition_point(|it| weight(it) >= weight(m)), m);
        picked.truncate(KEY_MOMENTS);
    }
    picked
}
