//! Where things go in a window of a given size.

use ratatui::layout::Rect;
use xreversi_core::{BoardSize, Square};

/// The menus and dialogs need this much.
const LEAST: (u16, u16) = (68, 19);
/// The columns for the row numbers, and the rows that are not the board's.
const LABELS: u16 = 3;
const OTHER_ROWS: u16 = 4;
const NARROWEST_PANEL: u16 = 16;
const WIDEST_PANEL: u16 = 30;
const STUDY_ROWS: u16 = 20;

pub(super) struct Layout {
    /// The squares, without their labels.
    pub(super) board: Rect,
    /// The columns and rows of one square.
    cell: (u16, u16),
    pub(super) panel: Rect,
    /// The same with all the rows that a study can use.
    pub(super) tall_panel: Rect,
    pub(super) status: Rect,
    pub(super) buttons: Rect,
}

impl Layout {
    pub(super) fn fits_menus(area: Rect) -> bool {
        area.width >= LEAST.0 && area.height >= LEAST.1
    }

    /// With the largest squares that fit, or else the columns and rows that the smallest need.
    pub(super) fn new(area: Rect, size: BoardSize) -> Result<Self, (u16, u16)> {
        let side = size.side() as u16;
        let needs = |(width, height): (u16, u16)| {
            let columns = LABELS + side * width + 1 + NARROWEST_PANEL;
            (columns.max(LEAST.0), (side * height + OTHER_ROWS).max(LEAST.1))
        };
        // Characters are twice as high as wide, and an odd width has a middle.
        let cells = (1..=8).rev().map(|height| (2 * height + 1, height)).chain([(2, 1)]);
        let fits = |&cell: &_| needs(cell).0 <= area.width && needs(cell).1 <= area.height;
        let cell = cells.into_iter().find(fits).ok_or(needs((2, 1)))?;

        let (width, height) = (side * cell.0, side * cell.1);
        let room = area.width - LABELS - width - 1;
        let panel_width = room.saturating_sub(3).clamp(NARROWEST_PANEL, WIDEST_PANEL);
        let gap = 1 + ((room - panel_width) * 2 / 3).min(3);
        let left = (area.width - LABELS - width - gap - panel_width) / 2;
        let top = 1 + (area.height - OTHER_ROWS - height) / 2;
        let board = Rect::new(left + LABELS, top + 1, width, height);
        let panel_top = board.y.min(area.height.saturating_sub(2 + 16)).max(2);
        let panel_bottom = board.bottom().max(panel_top + 16).min(area.height - 2);
        let panel =
            Rect::new(board.right() + gap, panel_top, panel_width, panel_bottom - panel_top);
        let tall = panel.height.max(STUDY_ROWS).min(area.height - 3);
        Ok(Self {
            board,
            cell,
            panel,
            tall_panel: Rect { y: panel.y.min(area.height - 2 - tall), height: tall, ..panel },
            status: Rect::new(0, area.height - 2, area.width, 1),
            buttons: Rect::new(0, area.height - 1, area.width, 1),
        })
    }

    pub(super) fn cell(&self, square: Square) -> Rect {
        let (width, height) = self.cell;
        let (column, row) = (square.column() as u16, square.row() as u16);
        Rect::new(self.board.x + column * width, self.board.y + row * height, width, height)
    }
}
