//! The graph of black's lead through a game.

use xreversi_core::Color;

use crate::review::move_review::MoveReview;

/// Black's lead after each move of a [`Review`](crate::Review), with the turning points.
///
/// ```
/// use xreversi_ai::{Graph, Limits, Rated, Review};
///
/// let review = Review::new(&"f5d6c3d3c4".parse()?, &mut Rated::new(0), &Limits::none())?;
/// let graph = Graph::new(review.moves());
/// println!("{}", graph.to_text());
/// assert!(graph.to_svg().starts_with("<svg"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Graph<'a> {
    moves: &'a [MoveReview],
    /// The axis goes this far either way.
    range: f64,
}

/// A player may score a won game as infinite, or as a huge number. Beyond this, a score is drawn
/// at the edge, and does not flatten the rest.
const OFF_THE_SCALE: f64 = 1e9;

fn lead(m: &MoveReview) -> f64 {
    if m.color() == Color::Black { m.played_score() } else { -m.played_score() }
}

impl<'a> Graph<'a> {
    /// Of these moves, which may be only the first of a game.
    pub fn new(moves: &'a [MoveReview]) -> Self {
        let leads = moves.iter().map(|m| lead(m).abs());
        let most = leads.filter(|&lead| lead < OFF_THE_SCALE).fold(1.0, f64::max);
        Self { moves, range: (most / 6.0).ceil() * 6.0 }
    }

    /// Black's lead, within the axis. One that is not a number is drawn as even.
    fn height(&self, m: &MoveReview) -> f64 {
        if lead(m).is_nan() { 0.0 } else { lead(m).clamp(-self.range, self.range) }
    }

    /// Bars of `X` above the axis and of `O` below it, within 80 columns.
    pub fn to_text(&self) -> String {
        const ROWS: i32 = 6;
        let per_column = self.moves.len().div_ceil(70).max(1);
        let columns: Vec<_> = self.moves.chunks(per_column).collect();
        let row = |row: i32| {
            let cell = |moves: &&[MoveReview]| {
                let height = self.height(&moves[moves.len() - 1]) / self.range * f64::from(ROWS);
                match row.signum() {
                    0 if moves.iter().any(MoveReview::is_turning_point) => '!',
                    0 => '-',
                    1 if height >= f64::from(row) - 0.5 => 'X',
                    -1 if height <= f64::from(row) + 0.5 => 'O',
                    _ => ' ',
                }
            };
            let label = match row % 3 {
                0 => format!("{:+}", self.range * f64::from(row) / f64::from(ROWS)),
                _ => String::new(),
            };
            format!("{label:>5} |{}", columns.iter().map(cell).collect::<String>().trim_end())
        };
        let plies: String =
            (1..=columns.len() / 10).map(|n| format!("{:>10}", n * 10 * per_column)).collect();
        let rows: Vec<_> = (-ROWS..=ROWS).rev().map(row).collect();
        format!(
            "Black's lead after each move; ! is a turning point\n{}\n       {plies}",
            rows.join("\n")
        )
    }

    /// A whole SVG document, 720 by 320.
    pub fn to_svg(&self) -> String {
        let (left, right, middle, half) = (50.0, 700.0, 165.0, 125.0);
        let x = |ply: usize| left + (right - left) * ply as f64 / self.moves.len().max(1) as f64;
        let y = |lead: f64| middle - half * lead / self.range;
        let mut parts = vec![
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 720 320" width="720" height="320" font-family="sans-serif" font-size="12">"#.into(),
            r#"<rect width="720" height="320" fill="white"/>"#.into(),
            r#"<text x="50" y="22" font-size="14">Black's lead after each move, with the turning points in red</text>"#.to_string(),
        ];
        for step in -2..=2 {
            let lead = self.range * f64::from(step) / 2.0;
            let (y, color) = (y(lead), if step == 0 { "#555" } else { "#ddd" });
            parts.push(format!(r#"<path d="M{left} {y}H{right}" stroke="{color}"/>"#));
            parts
                .push(format!(r#"<text x="42" y="{}" text-anchor="end">{lead:+}</text>"#, y + 4.0));
        }
        for ply in (0..=self.moves.len()).step_by(self.moves.len().div_ceil(150).max(1) * 10) {
            parts.push(format!(
                r#"<text x="{:.1}" y="310" text-anchor="middle">{ply}</text>"#,
                x(ply)
            ));
        }
        let points: String = self
            .moves
            .iter()
            .map(|m| format!("{:.1},{:.1} ", x(m.ply()), y(self.height(m))))
            .collect();
        parts.push(format!(r##"<polygon points="{:.1},{middle} {points}{right},{middle}" fill="#dbe7fb" fill-opacity="0.7"/>"##, x(1)));
        parts.push(format!(
            r##"<polyline points="{points}" fill="none" stroke="#1f5fd0" stroke-width="2"/>"##
        ));
        for m in self.moves.iter().filter(|m| m.is_turning_point()) {
            let (x, y, ply, played) = (x(m.ply()), y(self.height(m)), m.ply(), m.played());
            let loss =
                if m.loss() < OFF_THE_SCALE { m.loss().to_string() } else { "the game".into() };
            let title = format!("{ply}. {played} lost {loss} against {}", m.best().best_move());
            parts.push(format!(r##"<g><title>{title}</title><circle cx="{x:.1}" cy="{y:.1}" r="4" fill="#d02020"/></g>"##));
        }
        parts.join("\n") + "\n</svg>\n"
    }
}

#[cfg(test)]
mod tests {
    use xreversi_core::Game;

    use super::*;
    use crate::player::choice::Choice;

    #[test]
    fn a_score_off_the_scale_is_drawn_at_the_edge() {
        let scored = |score| Choice::new("f5".parse().unwrap()).with_score(score);
        for (score, y) in [
            (f64::MAX, "40.0"),
            (-1e308, "290.0"),
            (f64::NEG_INFINITY, "290.0"),
            (f64::NAN, "165.0"),
        ] {
            let review = MoveReview::new(&Game::default(), &scored(score), &scored(f64::MAX));
            let moves = [review.unwrap()];
            let (svg, text) = (Graph::new(&moves).to_svg(), Graph::new(&moves).to_text());
            assert!(svg.contains(&format!(r#"<polyline points="700.0,{y} ""#)), "{svg}");
            assert!(!svg.contains("inf") && !svg.contains("NaN"), "{svg}");
            assert!(text.contains("\n   +6 |") && text.contains("\n   -6 |"), "{text}");
        }
    }
}
