//! One of the two players.

use serde::Serialize;
use tsify::Tsify;
use xreversi_core::Color;
use xreversi_formats::printable;
use xreversi_session::Mode;
use xreversi_session::messages::{Message, Narrator, clock_face};

#[derive(Debug, Serialize, Tsify)]
pub(super) struct Side {
    color: Color,
    /// The colour's name in the palette.
    title: Message,
    name: Option<Message>,
    /// Whether the name is from a record, and not that of the player.
    is_recorded: bool,
    /// The name that the person who has this side has given.
    own_name: Option<String>,
    /// 1 or 2, as the toss and the result call a person who has no name.
    seat: usize,
    /// The opponent that has this side, unless a person does.
    player: Option<String>,
    discs: u32,
    /// How many moves it would have, unless the game is over or the centre is still being filled.
    moves: Option<usize>,
    is_to_move: bool,
    is_thinking: bool,
    clock: Option<ClockFace>,
}

#[derive(Debug, Serialize, Tsify)]
struct ClockFace {
    text: String,
    is_running: bool,
    is_low: bool,
}

impl Side {
    pub(super) fn of(narrator: Narrator, color: Color) -> Self {
        let session = narrator.session;
        let (position, player) = (session.shown().position, session.participant(color));
        let has_a_turn = match session.mode() {
            Mode::Game => !session.is_over(),
            mode => !position.is_over() || mode == Mode::Editor,
        };
        let is_to_move = has_a_turn && position.to_move() == color;
        let has_moves = !position.is_over() && !position.in_opening();
        let clocks = session.time_left(color).filter(|_| session.drill().is_none());
        Self {
            color,
            title: narrator.words.color(color),
            name: narrator.name(color),
            is_recorded: session.recorded_name(color).is_some(),
            own_name: session.person_name(color).map(|name| printable(name).into()),
            seat: session.seat(color) as usize + 1,
            player: (!player.is_person()).then(|| player.to_string()),
            discs: position.count(color),
            moves: has_moves.then(|| position.legal_squares_of(color).len()),
            is_to_move,
            is_thinking: is_to_move && session.thought().is_some(),
            clock: clocks.map(|left| ClockFace {
                text: clock_face(left),
                is_running: session.running_clock() == Some(color),
                is_low: left.as_secs() < 10,
            }),
        }
    }
}
