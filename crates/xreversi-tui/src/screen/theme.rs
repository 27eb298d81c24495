//! Colours, from the 256 that nearly every terminal has, and what stands in for them without any.

use ratatui::style::{Color as Ink, Modifier, Style};
use xreversi_core::Color;
use xreversi_session::Palette;

/// Why a square stands out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    None,
    Flipped,
    Last,
    Previewed,
    Rated,
    Lit,
    Hint,
}

/// What the terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Abilities {
    pub(super) has_color: bool,
    pub(super) has_unicode: bool,
}

impl Abilities {
    /// The theme for the terminal that `TERM` has this name for.
    pub(crate) fn of(term: &str, wants_color: bool) -> Self {
        // As in `vt100` and `vt220`, but not `vte`.
        let is_dec = matches!(term.as_bytes(), [b'v', b't', b'0'..=b'9', ..]);
        Self { has_color: wants_color && !is_dec && !term.ends_with("-mono"), has_unicode: !is_dec }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Theme {
    palette: Palette,
    pub(super) has_color: bool,
    pub(super) has_unicode: bool,
}

impl Theme {
    pub(super) fn new(palette: Palette, abilities: Abilities) -> Self {
        let Abilities { has_color, has_unicode } = abilities;
        Self { palette, has_color, has_unicode }
    }

    fn style(self, ink: u8, paper: u8, plain: Modifier) -> Style {
        match self.has_color {
            true => Style::new().fg(Ink::Indexed(ink)).bg(Ink::Indexed(paper)),
            false => Style::new().add_modifier(plain),
        }
    }

    pub(super) fn page(self) -> Style {
        self.style(252, 234, Modifier::empty())
    }

    pub(super) fn faint(self) -> Style {
        self.style(244, 234, Modifier::empty())
    }

    pub(super) fn strong(self) -> Style {
        self.style(231, 234, Modifier::empty()).bold()
    }

    pub(super) fn warning(self) -> Style {
        self.style(209, 234, Modifier::BOLD)
    }

    /// Comments and variations.
    pub(super) fn comment(self) -> Style {
        self.style(151, 234, Modifier::ITALIC)
    }

    pub(super) fn alert(self) -> Style {
        self.style(231, 160, Modifier::REVERSED).bold()
    }

    /// Menus, dialogs and buttons.
    pub(super) fn raised(self) -> Style {
        self.style(254, 238, Modifier::empty())
    }

    pub(super) fn key(self) -> Style {
        self.style(222, 238, Modifier::BOLD)
    }

    pub(super) fn unavailable(self) -> Style {
        self.style(243, 238, Modifier::DIM)
    }

    pub(super) fn selected(self) -> Style {
        self.style(234, 153, Modifier::REVERSED)
    }

    /// The small sign of a side. The two differ in shape too.
    pub(super) fn sign(self, color: Color) -> &'static str {
        ["●", "○"][color as usize]
    }

    /// A side's colour, on the page. Black would not show there.
    pub(super) fn side(self, color: Color) -> Style {
        let inks = if self.palette == Palette::BlueAndYellow { [39, 220] } else { [246, 231] };
        self.style(inks[color as usize], 234, Modifier::empty()).bold()
    }

    /// A disc's colour, or the paint of a square.
    pub(super) fn disc(self, color: Color) -> u8 {
        (if self.palette == Palette::BlueAndYellow { [33, 220] } else { [16, 255] })[color as usize]
    }

    pub(super) fn square(self, mark: Mark, is_dark: bool) -> u8 {
        let cloth = if self.palette == Palette::BlueAndYellow { [237, 236] } else { [28, 22] };
        match mark {
            Mark::None => cloth[usize::from(is_dark)],
            Mark::Flipped => 95,
            Mark::Last => 131,
            Mark::Previewed => 97,
            Mark::Rated => 60 + u8::from(is_dark),
            Mark::Lit => 231,
            Mark::Hint => 35,
        }
    }

    /// `ink` on `paper`, both from [`disc`](Self::disc) or [`square`](Self::square).
    pub(super) fn paint(self, ink: u8, paper: u8) -> Style {
        self.style(ink, paper, Modifier::empty())
    }
}
