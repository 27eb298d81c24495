//! `xreversi analyze`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use xreversi_ai::{Graph, MoveReview, Phase, Review, ReviewSummary};
use xreversi_core::{Color, Game};
use xreversi_protocol::Computer;

use crate::choices::number;
use crate::input::{FILES, Input};
use crate::output::destination::Destination;
use crate::output::print;
use crate::output::progress::Progress;
use crate::players::{Thinking, computer};
use crate::shared::Shared;

#[derive(clap::Args)]
pub struct Analyze {
    #[arg(value_name = "FILE", help = FILES)]
    files: Vec<PathBuf>,
    #[arg(long, default_value = "search", value_parser = computer)]
    #[arg(help = format!("Who judges the moves: {}", Computer::names()))]
    player: Computer,
    /// Also draw the graph in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    thinking: Thinking,
}

impl Analyze {
    pub fn run(self, shared: &Shared) -> Result<()> {
        let input = Input::new(&self.files, shared);
        let game = input.single()?.game();
        ensure!(game.placements() > 0, "the game has no moves to analyze; give a file or --game");
        let open =
            |path| input.protect(Some(path)).and_then(|()| Destination::open(path, shared.force));
        let svg = self.svg.as_deref().map(open).transpose()?;
        let allowance = self.thinking.allowance(shared)?;
        allowance.check_book(game.size())?;
        let mut player = allowance.start_alone(&self.player, shared)?;

        let header = "move  side   played   score   best     score    loss";
        let printed = if shared.json { Ok(()) } else { print(header.into()) };
        // The graph is still wanted when nobody reads the rows any more.
        if printed.is_err() && svg.is_none() {
            return printed;
        }
        let (limits, progress) = (self.thinking.limits(), Progress::new());
        let review =
            Review::new_watching(&game, &mut player, &limits, |done| progress.watch(done))?
                .unwrap_or_default();
        drop(progress);

        let graph = Graph::new(review.moves());
        if let Some(mut svg) = svg {
            svg.write(graph.to_svg().as_bytes())?;
            svg.commit()?;
        }
        printed?;
        review.moves().iter().try_for_each(|m| shared.report(|| to_json(m), || to_row(m)))?;
        if shared.json {
            Ok(())
        } else {
            print(format!("\n{}\n\n{}", graph.to_text(), summary(&game, &review)))
        }
    }
}

fn to_json(m: &MoveReview) -> Value {
    json!({
        "ply": m.ply(),
        "color": m.color().to_string(),
        "played": m.played().to_string(),
        "best": m.best().best_move().to_string(),
        "score": m.best().score().map(number),
        "played_score": number(m.played_score()),
        "loss": number(m.loss()),
        "exact": m.is_exact(),
        "turning_point": m.is_turning_point(),
        "reason": m.reason().map(|reason| reason.name()),
        "explanation": m.explanation(),
        "refutation": m.refutation().iter().map(ToString::to_string).collect::<Vec<_>>(),
    })
}

/// Exact scores are whole, and estimates have a decimal.
fn to_row(m: &MoveReview) -> String {
    // Adding zero turns -0 into 0.
    let tenths = |score: f64| (score * 10.0).round() / 10.0 + 0.0;
    let places = usize::from(!m.is_exact());
    let (ply, color, played, score) =
        (m.ply(), m.color().to_string(), m.played().to_string(), tenths(m.played_score()));
    let mut row = format!("{ply:>4}  {color}  {played:<6} {score:>+7.places$}");
    if m.loss() > 0.0 {
        let (best, score) = (m.best().best_move().to_string(), tenths(m.played_score() + m.loss()));
        row += &format!("   {best:<6} {score:>+7.places$} {:>7.places$}", m.loss());
    }
    row += match (m.is_turning_point(), m.is_mistake()) {
        (true, _) => "  turning point",
        (false, true) => "  mistake",
        (false, false) => "",
    };
    row + &m.explanation().map(|why| format!(": {why}")).unwrap_or_default()
}

fn summary(game: &Game, review: &Review) -> String {
    let summary = ReviewSummary::new(game, review.moves());
    let [opening, midgame, endgame] = Phase::ALL.map(Phase::name);
    let mut text = format!("Discs lost {opening:>8} {midgame:>8} {endgame:>8}   in all");
    for color in Color::ALL {
        let losses = Phase::ALL.map(|phase| format!(" {:>8.1}", summary.loss(color, phase)));
        text += &format!(
            "\n{color}     {} {:>8.1}",
            losses.concat(),
            review.total_loss_of(color) + 0.0
        );
    }
    let moments = summary.key_moments(None);
    text += if moments.is_empty() {
        "\n\nNo move was a mistake."
    } else {
        "\n\nThe moments that mattered:"
    };
    for m in moments {
        let (ply, color, played, best) = (m.ply(), m.color(), m.played(), m.best().best_move());
        text += &format!("\n{ply:>4}. {color} {played} lost {:.1} against {best}", m.loss());
        text += &m.explanation().map(|why| format!(": {why}")).unwrap_or_default();
        let replies = m.refutation().iter().take(8).map(|reply| format!(" {reply}"));
        if !m.refutation().is_empty() {
            text += &format!("\n      What follows:{}", replies.collect::<String>());
        }
    }
    text + "\n\nA mistake loses a sixteenth of the board. A turning point gives away a win or a draw."
}
