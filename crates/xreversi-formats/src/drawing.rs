//! A board as an SVG picture.

use std::fmt::{self, Write};

use xreversi_core::{Color, Game, Position, Size, Square, Symmetry};

use crate::record::Record;
use crate::record::notes::Mark;
use crate::text::printable;

/// A board, which displays as an SVG document that needs no other file.
///
/// ```
/// use xreversi_core::{Game, Symmetry};
/// use xreversi_formats::{Drawing, Mark};
///
/// let game: Game = "f5d6c3".parse()?;
/// let drawing = Drawing::of_game(&game).numbers(true).orientation(Symmetry::Rotate180);
/// let svg = drawing.marks([Mark::Label("d3".parse()?, "<A>".into())]).to_string();
/// assert!(svg.starts_with("<svg") && svg.contains("&lt;A&gt;"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Drawing {
    position: Position,
    /// The squares that were played, in order.
    placements: Vec<Square>,
    has_numbers: bool,
    marks: Vec<Mark>,
    orientation: Symmetry,
    heat: Vec<(Square, f64)>,
    title: Option<String>,
}

impl Drawing {
    /// The discs of a position, and a dot on each legal square.
    pub fn new<S: Size>(position: Position<S>) -> Self {
        Self {
            position: position.to_runtime(),
            placements: Vec::new(),
            has_numbers: false,
            marks: Vec::new(),
            orientation: Symmetry::Identity,
            heat: Vec::new(),
            title: None,
        }
    }

    /// The same for a game as it stands, with a dot on its last disc.
    pub fn of_game(game: &Game) -> Self {
        let placements = game.moves().iter().filter_map(|m| m.square()).collect();
        Self { placements, ..Self::new(game.position()) }
    }

    /// The same for the end of a record's main line, with the marks there and the players' names.
    pub fn of_record(record: &Record) -> Self {
        let title = record.black.as_ref().zip(record.white.as_ref());
        let title = title.map(|(black, white)| format!("{black} (black) against {white}"));
        Self {
            title,
            ..Self::of_game(&record.game()).marks(record.end().notes().marks.iter().cloned())
        }
    }

    /// Says whether each disc of a game has the number of its move.
    pub fn numbers(self, has_numbers: bool) -> Self {
        Self { has_numbers, ..self }
    }

    /// Adds these marks. One that is off the board is left out.
    pub fn marks(mut self, marks: impl IntoIterator<Item = Mark>) -> Self {
        self.marks.extend(marks);
        self
    }

    /// Turns or mirrors the picture. Each square keeps its name.
    pub fn orientation(self, orientation: Symmetry) -> Self {
        Self { orientation, ..self }
    }

    /// Tints each square by its value, such as a policy's or a probe's: orange above zero and blue
    /// below, and fully for the furthest from zero. A value that is not finite gets no tint.
    pub fn heat(self, mut value: impl FnMut(Square) -> f64) -> Self {
        let values = Square::all(self.position.size()).map(|square| (square, value(square)));
        Self {
            heat: values.filter(|(_, value)| value.is_finite() && *value != 0.0).collect(),
            ..self
        }
    }

    /// Gives the picture this name, for a tooltip or a screen reader, in place of the position's line.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    /// The top left corner of a square. One unit is a square, and the names of the lines take one.
    fn place(&self, square: Square) -> (usize, usize) {
        let image = square.transformed(self.orientation, self.position.size());
        (image.column() + 1, image.row() + 1)
    }

    /// A colour that can be read on a square.
    fn ink(&self, square: Square) -> &'static str {
        if self.position.disc_at(square) == Some(Color::White) { "black" } else { "white" }
    }

    fn write_grid(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let side = self.position.size().side();
        for line in 1..=side {
            write!(
                f,
                r#"<path d="M{line} 1v{side}M1 {line}h{side}" stroke="darkslategray" stroke-width=".04"/>"#
            )?;
        }
        let mut diagonal = Square::all(self.position.size()).step_by(side + 1);
        let mut first_row = Square::all(self.position.size()).map(|square| self.place(square).1);
        let rows_stay_level = first_row.next() == first_row.next();
        diagonal.try_for_each(|square| {
            let ((x, y), name) = (self.place(square), square.to_string());
            let (letter, number) = name.split_at(1);
            let (above, beside) = if rows_stay_level { (letter, number) } else { (number, letter) };
            write!(f, r#"<text x="{x}.5" y=".7" fill="white">{above}</text><text x=".5" y="{y}.65" fill="white">{beside}</text>"#)
        })
    }

    fn write_heat(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let most = self.heat.iter().map(|(_, value)| value.abs()).fold(0.0, f64::max);
        self.heat.iter().try_for_each(|&(square, value)| {
            let ((x, y), opacity) = (self.place(square), value.abs() / most);
            let fill = if value > 0.0 { "darkorange" } else { "royalblue" };
            write!(f, r#"<rect x="{x}" y="{y}" width="1" height="1" fill="{fill}" fill-opacity="{opacity:.3}"><title>{square}: {}</title></rect>"#, value as f32)
        })
    }

    fn write_circle(
        &self,
        f: &mut fmt::Formatter,
        square: Square,
        radius: f32,
        fill: &str,
    ) -> fmt::Result {
        let (x, y) = self.place(square);
        write!(f, r#"<circle cx="{x}.5" cy="{y}.5" r="{radius}" fill="{fill}"/>"#)
    }

    /// A long text is set smaller, to stay on its square.
    fn write_text(
        &self,
        f: &mut fmt::Formatter,
        square: Square,
        text: &str,
        fill: &str,
    ) -> fmt::Result {
        let ((x, y), height) = (self.place(square), (1.2 / text.chars().count() as f32).min(0.42));
        let baseline = y as f32 + 0.5 + 0.36 * height;
        write!(
            f,
            r#"<text x="{x}.5" y="{baseline:.2}" font-size="{height:.2}" fill="{fill}">{}</text>"#,
            Escaped(text)
        )
    }

    fn write_mark(&self, f: &mut fmt::Formatter, mark: &Mark) -> fmt::Result {
        let (square, outline) = match *mark {
            Mark::Circle(square) => (square, "m.25 .5a.25 .25 0 1 0 .5 0a.25 .25 0 1 0-.5 0"),
            Mark::Cross(square) => (square, "m.3 .3l.4 .4m0-.4l-.4 .4"),
            Mark::Square(square) => (square, "m.29 .29h.42v.42h-.42z"),
            Mark::Triangle(square) => (square, "m.5 .24l.24 .42h-.48z"),
            Mark::Label(square, ref text) => {
                return self.write_text(f, square, text, self.ink(square));
            }
        };
        let ((x, y), ink) = (self.place(square), self.ink(square));
        write!(f, r#"<path d="M{x} {y}{outline}" fill="none" stroke="{ink}" stroke-width=".06"/>"#)
    }
}

impl fmt::Display for Drawing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (position, side) = (self.position, self.position.size().side());
        let (units, pixels) = (side as f32 + 1.25, (36 * (side + 1)).min(640));
        let title = self.title.clone().unwrap_or_else(|| position.to_string());
        write!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {units} {units}" width="{pixels}" role="img" font-family="sans-serif" font-size=".42" text-anchor="middle"><title>{}</title><rect width="100%" height="100%" rx=".2" fill="darkslategray"/><rect x="1" y="1" width="{side}" height="{side}" fill="seagreen"/>"#,
            Escaped(&title)
        )?;
        self.write_heat(f)?;
        self.write_grid(f)?;
        // Smaller discs leave room for the tint under them.
        let radius = if self.heat.is_empty() { 0.42 } else { 0.32 };
        for color in Color::ALL {
            position
                .discs(color)
                .iter()
                .try_for_each(|disc| self.write_circle(f, disc, radius, &color.to_string()))?;
        }
        let marks = self.marks.iter().filter(|mark| mark.square().index(position.size()).is_some());
        let is_free = |square: &Square| !marks.clone().any(|mark| mark.square() == *square);
        for square in position.legal_squares().iter().filter(is_free) {
            self.write_circle(f, square, 0.1, "darkslategray")?;
        }
        for (number, &square) in (1..).zip(&self.placements).filter(|(_, square)| is_free(square)) {
            match (self.has_numbers, number == self.placements.len()) {
                (true, false) => {
                    self.write_text(f, square, &number.to_string(), self.ink(square))?
                }
                (true, true) => self.write_text(f, square, &number.to_string(), "tomato")?,
                (false, true) => self.write_circle(f, square, 0.1, "tomato")?,
                (false, false) => {}
            }
        }
        marks.clone().try_for_each(|mark| self.write_mark(f, mark))?;
        f.write_str("</svg>")
    }
}

/// Someone's text, as the content of an element.
struct Escaped<'a>(&'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        printable(self.0).chars().try_for_each(|c| match c {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            // XML has no way to write these two.
            '\u{fffe}' | '\u{ffff}' => f.write_char(char::REPLACEMENT_CHARACTER),
            c => f.write_char(c),
        })
    }
}
