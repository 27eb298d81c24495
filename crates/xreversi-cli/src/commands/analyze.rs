//! `xreversi analyze`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use xreversi_ai::{Graph, MoveReview, Review};
use xreversi_core::Color;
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
        let open = |path| input.protect(Some(path)).and_then(|()| Destination::open(path, shared));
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
            print(format!("\n{}\n\n{}", graph.to_text(), summary(&review)))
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
    row + match (m.is_turning_point(), m.is_mistake()) {
        (true, _) => "  turning point",
        (false, true) => "  mistake",
        (false, false) => "",
    }
}

fn summary(review: &Review) -> String {
    let name = |m: &MoveReview| format!("{}. {}", m.ply(), m.played());
    let side = |color: Color| {
        let Some(worst) = review.worst_move_of(color) else {
            return format!("{color} lost nothing.");
        };
        let (total, better) = (review.total_loss_of(color), worst.best().best_move());
        let worst = format!("{}, which lost {:.1} against {better}", name(worst), worst.loss());
        format!("{color} lost {total:.1} in all. Its worst move was {worst}.")
    };
    let turns: Vec<_> = review.moves().iter().filter(|m| m.is_turning_point()).map(name).collect();
    let turns = if turns.is_empty() { "none".into() } else { turns.join(", ") };
    format!("{}\n{}\nTurning points: {turns}.", side(Color::Black), side(Color::White))
}
