//! A search with an evaluation of the user's, or with their weights.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use xreversi_ai::{Limits, Match, Player, PlayerSpec, Resources, Search, Stop};
use xreversi_core::{Color, Cpu, Game, Position, S8, S10, Scoring, Size};

use super::{engine, game, middle_game, random_game, reference, size, sizes, solve};

/// It tells every mirror image and both colours apart, in quarters of a disc.
fn lopsided<S: Size>(position: &Position<S>) -> f64 {
    let weigh = |color| {
        position.discs(color).iter().map(|it| 3 * it.column() + 7 * it.row()).sum::<usize>()
    };
    ((5 * weigh(Color::Black) + 3 * weigh(Color::White)) % 41) as f64 / 4.0 - 5.0
}

/// A pass takes no depth.
fn minimax(position: Position, depth: u32) -> f64 {
    if position.is_over() {
        return position.score(Scoring::EmptiesToWinner).into();
    } else if depth == 0 {
        return lopsided(&position);
    }
    let left = depth - u32::from(!position.must_pass());
    let scores =
        position.legal_moves().into_iter().map(|m| -minimax(position.after_unchecked(m), left));
    scores.fold(f64::MIN, f64::max)
}

#[test]
fn scores_are_those_of_minimax_in_the_true_orientation_and_colours() {
    for size in sizes() {
        let early = random_game(size, size.squares() - 9, 2);
        for (game, cpu) in Cpu::available()
            .flat_map(|cpu| [(Game::new(size, Default::default()), cpu), (early.clone(), cpu)])
        {
            let mut bot =
                Search::with_evaluation(lopsided::<xreversi_core::BoardSize>).threads(1).cpu(cpu);
            for depth in [1, 4] {
                let (limits, position) = (Limits::none().with_depth(depth), game.position());
                let ranked = bot.rank(&game, &limits).unwrap();
                for choice in &ranked {
                    let after = position.after_unchecked(choice.best_move());
                    assert_eq!(
                        choice.score(),
                        Some(-minimax(after, depth - 1)),
                        "{position} {cpu}"
                    );
                }
                assert_eq!(ranked.len(), position.legal_moves().len());
                assert_eq!(bot.choose(&game, &limits).unwrap().score(), ranked[0].score());
            }
        }
    }
}

#[test]
fn the_solver_is_exact_whatever_the_evaluation() {
    for wild in [f64::NAN, f64::INFINITY, -1e300, 3.0] {
        for size in sizes().take(4) {
            let game = random_game(size, 9, 3);
            let mut bot = Search::with_evaluation(move |_: &Position| wild).threads(2);
            assert_eq!(solve(&mut bot, &game).score(), Some(reference::best_lead(&game)));
        }
        let game = random_game(size(8), 14, 4);
        let mut bot = Search::with_evaluation(move |_: &Position<S8>| wild).threads(2);
        assert_eq!(solve(&mut bot, &game).score(), solve(&mut engine(), &game).score());
    }
}

#[test]
fn a_fixed_size_plays_no_other_board() {
    let (mut bot, limits) =
        (Search::with_evaluation(lopsided::<S10>), Limits::none().with_depth(2));
    let ten = middle_game(size(10));
    assert_eq!(bot.choose(&ten, &limits).unwrap().score(), Some(minimax(ten.position(), 2)));
    let error = bot.choose(&game("f5"), &limits).unwrap_err().to_string();
    assert_eq!(error, "the evaluation is for 10x10, and the board is 8x8");
    assert!(bot.rank(&game("f5"), &limits).is_err() && bot.evaluate(&game("f5")).is_nan());
}

#[test]
fn a_slow_evaluation_is_stopped_within_a_few_calls() {
    static CALLS: AtomicUsize = AtomicUsize::new(0);
    let stop = Stop::new();
    let limits = Limits::none().with_depth(30).with_stop(stop.clone());
    let evaluation = move |position: &Position<S8>| {
        if CALLS.fetch_add(1, Relaxed) == 3000 {
            stop.stop();
        }
        lopsided(position)
    };
    assert!(
        Search::with_evaluation(evaluation).threads(1).choose(&game("f5d6c3"), &limits).is_ok()
    );
    assert!((3000..3100).contains(&CALLS.load(Relaxed)), "{CALLS:?}");
}

#[test]
fn a_name_gives_a_file_of_weights() {
    let spec = |file: &str| {
        let name = format!("search:depth=2,Weights={}/{file}", env!("CARGO_MANIFEST_DIR"));
        name.parse::<PlayerSpec>().unwrap()
    };
    let (six, limits) = (middle_game(size(6)), Limits::none().with_depth(2));
    let score = |file| spec(file).build(0).choose(&six, &limits).map(|it| it.score());
    let built_in = engine().choose(&six, &limits).unwrap().score();
    assert_eq!(score("weights/6.bin").unwrap(), built_in);
    assert_ne!(score("tests/weights-2.bin").unwrap(), built_in);

    for (file, cause) in
        [("weights/10.bin", "are for 10x10"), ("Cargo.toml", "not a file of weights")]
    {
        assert!(score(file).unwrap_err().to_string().contains(cause), "{file}");
    }
    assert!(Match::new(2).run(&spec("missing"), &PlayerSpec::default()).is_err());
    let event = |file| Match::new(2).played_by([(&spec(file), &Resources::default())]).event();
    assert_ne!(event("weights/6.bin"), event("tests/weights-2.bin"));
}
