//! What the npm package asks of a player, the solver or a review.

use std::cell::RefCell;
use std::time::Duration;

use serde::Deserialize;
use serde_json::to_string;
use tsify::Tsify;
use wasm_bindgen::prelude::*;
use xreversi_ai::{self as ai, Goal, Limits, Player, PlayerError, PlayerSpec, Resources, Search};
use xreversi_core::Game;

use crate::TABLE_MEGABYTES;
use crate::answers::{Choice, Review, Solution};

#[derive(Deserialize, Tsify)]
struct Question {
    ask: Ask,
    /// The game, in its `serde` form.
    game: String,
    #[tsify(type = "string")]
    player: PlayerSpec,
    /// In decimal, since a JavaScript number is too short for it.
    seed: String,
    depth: Option<u32>,
    time: Option<f64>,
    nodes: Option<u64>,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
enum Ask {
    Choose,
    Rank,
    Score,
    Winner,
    Review,
}

thread_local! {
    /// The last player that takes no seed, so that a timed search keeps its table for the next move.
    static KEPT: RefCell<Option<(PlayerSpec, Box<dyn Player + Send>)>> = const { RefCell::new(None) };
}

impl Question {
    fn limits(&self) -> Result<Limits, JsError> {
        let time = self.time.map(Duration::try_from_secs_f64).transpose()?;
        let limits = self.depth.into_iter().fold(Limits::none(), Limits::with_depth);
        Ok(time
            .into_iter()
            .fold(self.nodes.into_iter().fold(limits, Limits::with_nodes), Limits::with_time))
    }

    fn ask_player<T>(
        &self,
        ask: impl FnOnce(&mut dyn Player) -> Result<T, PlayerError>,
    ) -> Result<T, JsError> {
        let mut resources = Resources::default();
        resources.table_megabytes = Some(TABLE_MEGABYTES);
        let mut player = match KEPT.take() {
            Some((spec, player)) if spec == self.player => player,
            _ => self.player.build_with(self.seed.parse()?, &resources),
        };
        let answer = ask(&mut *player)?;
        KEPT.set((!self.player.uses_seed()).then(|| (self.player.clone(), player)));
        Ok(answer)
    }
}

/// Answers a `Question`, whose files have been supplied. Both are JSON.
#[wasm_bindgen]
pub fn answer(question: &str) -> Result<String, JsError> {
    let question: Question = serde_json::from_str(question)?;
    let (game, limits): (Game, _) = (serde_json::from_str(&question.game)?, question.limits()?);
    let choice = |choice: &ai::Choice| Choice::of(choice, game.size());
    let solve = |goal| {
        let mut search = Search::new().table_megabytes(TABLE_MEGABYTES);
        to_string(&Solution::of(&search.solve(&game, goal, &limits)))
    };
    Ok(match question.ask {
        Ask::Choose => to_string(&choice(&question.ask_player(|it| it.choose(&game, &limits))?)),
        Ask::Rank => {
            let ranked = question.ask_player(|it| it.rank(&game, &limits))?;
            to_string(&ranked.iter().map(choice).collect::<Vec<_>>())
        }
        Ask::Score => solve(Goal::Score),
        Ask::Winner => solve(Goal::Winner),
        Ask::Review => {
            to_string(&Review::of(&question.ask_player(|it| ai::Review::new(&game, it, &limits))?))
        }
    }?)
}
