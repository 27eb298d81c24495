//! A board as a picture, for a notebook.

use xreversi_core::{Color, Position, Square};

/// One unit is a square. The names of the rows and columns take one more.
pub fn board(position: &Position, last: Option<Square>) -> String {
    let (side, legal) = (position.size().side(), position.legal_squares());
    let (units, pixels) = (side as f32 + 1.25, (36 * (side + 1)).min(640));
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {units} {units}" width="{pixels}" role="img" font-family="sans-serif" font-size=".42" text-anchor="middle"><title>{position}</title><rect width="100%" height="100%" rx=".2" fill="darkslategray"/><rect x="1" y="1" width="{side}" height="{side}" fill="seagreen"/>"#
    );
    for (line, letter) in (1..=side).zip('a'..) {
        svg += &format!(
            r#"<path d="M{line} 1v{side}M1 {line}h{side}" stroke="darkslategray" stroke-width=".04"/><text x="{line}.5" y=".7" fill="white">{letter}</text><text x=".5" y="{line}.65" fill="white">{line}</text>"#
        );
    }
    let mut circle = |square: Square, radius: f32, fill: &str| {
        let (x, y) = (square.column() + 1, square.row() + 1);
        svg += &format!(r#"<circle cx="{x}.5" cy="{y}.5" r="{radius}" fill="{fill}"/>"#);
    };
    for color in Color::ALL {
        position.discs(color).iter().for_each(|square| circle(square, 0.42, &color.to_string()));
    }
    legal.iter().for_each(|square| circle(square, 0.1, "darkslategray"));
    if let Some(square) = last {
        circle(square, 0.1, "tomato");
    }
    svg + "</svg>"
}
