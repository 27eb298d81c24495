//! Going on from the games already played.

use xreversi_ai::{Limits, Match, Random, Sprt};
use xreversi_core::{Color, Game, Handicap, Opening, S4, S6};

use crate::play;

#[test]
fn a_match_ends_the_same_wherever_it_was_stopped() {
    let small = Match::new(15).size(S4).seed(5);
    let contests = [
        small.clone(),
        Match::new(u64::MAX).size(S4).sprt(Sprt::new(0.0, 200.0).unwrap()),
        #[cfg(feature = "search")]
        small.balanced(),
    ];
    for contest in contests {
        let (games, standing) = play(&contest);
        for stop in 0..=games.len() {
            let mut resumed = contest.clone().threads(1 + stop % 3).resume();
            for game in &games[..stop] {
                assert_eq!(&resumed.add(game.game().clone(), &contest.event()).unwrap(), game);
            }
            assert_eq!(resumed.run(&Random::new, &Random::new).unwrap(), standing, "{stop}");
        }
    }
}

#[test]
fn a_stored_game_is_taken_whatever_it_says_was_dealt() {
    let contest = Match::new(2).size(S6).random_moves(3);
    let played = &play(&contest).0[0];
    for dealt in [0, 3, 5] {
        let mut stored = played.game().clone();
        stored.set_dealt(dealt);
        assert_eq!(&contest.resume().add(stored, &contest.event()).unwrap(), played);
    }
}

#[test]
fn a_game_of_another_match_is_refused_with_the_difference() {
    let contest = Match::new(4).size(S6).seed(5);
    let (games, event) = (play(&contest).0, contest.event());
    let handicapped =
        Game::new(S6, Opening::Modern).with_handicap(Handicap::wins_ties(Color::White));
    for (other, game, event, cause) in [
        (contest.clone().size(S4), 0, &*event, r#""size=6" where this has "size=4""#),
        (contest.clone().seed(6), 0, &event, r#""seed=5" where this has "seed=6""#),
        (contest.clone().random_moves(2), 0, &event, "random_moves=2"),
        (
            contest.clone().limits(Limits::none().with_depth(3)),
            0,
            &event,
            r#""no depth" where this has "depth=3""#,
        ),
        (contest.clone().starting_from(handicapped.unwrap()), 0, &event, "another handicap"),
        (Match::new(0).size(S6).seed(5), 0, &event, "only 0 games"),
        (contest.clone(), 2, &event, "does not open as"),
        (contest.clone(), 0, "World Championship", "not from a match"),
        (contest.clone(), 0, &event.replace("format 2", "format 3"), "a later release"),
        (contest.clone(), 0, &format!("{event}, \u{1b}c=1"), r#""\u{1b}c=1""#),
    ] {
        let mut resumed = other.resume();
        let error = resumed.add(games[game].game().clone(), event).unwrap_err().to_string();
        assert!(error.contains(cause) && resumed.standing().games() == 0, "{error}");
    }
}

#[test]
fn an_unfinished_game_was_forfeited_by_the_side_to_move() {
    let contest = Match::new(2).random_moves(0);
    let mut resumed = contest.resume();
    let game = resumed.add("f5".parse().unwrap(), &contest.event()).unwrap();
    assert_eq!(game.forfeit().unwrap().color(), Color::White);
    assert_eq!((resumed.standing().wins(), resumed.standing().forfeits()), (1, 1));
}

#[test]
fn the_event_gives_the_seed_back() {
    assert_eq!(Match::seed_in(&Match::new(2).seed(u64::MAX).event()), Some(u64::MAX));
    assert_eq!(Match::seed_in("seed 5"), None);
}

#[cfg(feature = "search")]
#[test]
fn another_engine_goes_on_only_when_that_is_accepted() {
    let contest = Match::new(4).size(S6).balanced();
    let older = contest.event().replace("engine=", "engine=0.0.");
    // That engine found another opening balanced.
    let game = play(&contest.clone().seed(9)).0[0].game().clone();
    let mut resumed = contest.resume();
    assert!(resumed.add(game.clone(), &older).unwrap_err().to_string().contains("another version"));
    resumed.accept_doubts();
    assert_eq!(resumed.add(game.clone(), &older).unwrap().game(), &game);
    assert_eq!(resumed.doubt(), Some(&xreversi_ai::Doubt::OtherEngine));
    assert!(resumed.add(game, &contest.event()).is_err());
}
