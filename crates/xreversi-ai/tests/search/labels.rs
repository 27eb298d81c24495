//! Labels for many positions, against the search of each.

use std::ops::ControlFlow;

use xreversi_ai::{Goal, Labeler, Limits, Player, Search, Stop};
use xreversi_core::{
    BoardSize, Color, Game, Handicap, Position, Positions, RandomGames, S4, S6, S8,
};

/// Every position of some random games, with their passes and their ends.
fn whole_games(size: BoardSize, games: usize, skipped: usize) -> Positions {
    let (games, mut all) = (RandomGames::new(size, games).play().unwrap(), Positions::new(size));
    for game in (0..games.len()).map(|index| games.game(index).unwrap()) {
        let positions = game.history().map(|(position, _)| position).skip(skipped);
        positions.chain([game.position()]).for_each(|position| all.push(&position).unwrap());
    }
    all
}

#[test]
fn a_label_is_the_choice_of_the_search_on_any_number_of_threads() {
    for (side, games, depth) in [(4, 12, 0), (4, 12, 3), (8, 2, 1), (10, 1, 2)] {
        let positions = whole_games(BoardSize::new(side).unwrap(), games, 0);
        let [one, three] = [1, 3]
            .map(|threads| Labeler::to_depth(depth).threads(threads).label(&positions).unwrap());
        assert_eq!(
            (&one.scores, &one.actions, &one.exact),
            (&three.scores, &three.actions, &three.exact)
        );
        assert!(one.move_scores.is_empty() && (side > 4 || one.actions.contains(&16)));
        let mut search = Search::new().threads(1);
        for (index, position) in positions.iter().enumerate() {
            let game = Game::from_position(position);
            let expected = match search.choose(&game, &Limits::none().with_depth(depth)) {
                Ok(it) => (
                    it.score().unwrap() as f32,
                    it.best_move().index(game.size()).unwrap() as i16,
                    it.is_exact(),
                ),
                Err(_) => (search.evaluate(&game) as f32, -1, true),
            };
            assert_eq!((one.scores[index], one.actions[index], one.exact[index]), expected);
        }
    }
}

#[test]
fn exact_labels_score_every_legal_move_under_a_handicap() {
    let (positions, handicap) =
        (whole_games(BoardSize::new(6).unwrap(), 2, 25), Handicap::must_win_by(Color::White, 5));
    let labels =
        Labeler::exact().all_moves(true).handicap(handicap).threads(2).label(&positions).unwrap();
    let solve = |position: Position| {
        let game = Game::from_position(position).with_handicap(handicap).unwrap();
        Search::new().threads(1).solve(&game, Goal::Score, &Limits::none()).score().unwrap() as f32
    };
    for (index, (position, scores)) in
        positions.iter().zip(labels.move_scores.chunks(37)).enumerate()
    {
        assert_eq!((labels.scores[index], labels.exact[index]), (solve(position), true));
        assert_eq!(
            scores.iter().filter(|score| !score.is_nan()).count(),
            position.legal_moves().len()
        );
        for m in position.legal_moves() {
            assert_eq!(scores[m.index(S6).unwrap()], -solve(position.after_unchecked(m)));
        }
    }
}

#[test]
fn labelling_can_be_stopped_and_says_why_it_fails() {
    let mut start = Positions::new(S8);
    start.push(&Position::new(S8)).unwrap();
    let stop = Stop::new();
    stop.stop();
    assert_eq!(
        Labeler::exact().stop(stop).label(&start).unwrap_err().to_string(),
        "the labelling was stopped"
    );
    assert!(
        Labeler::to_depth(1).label_watching(&start, |_| ControlFlow::Break(())).unwrap().is_none()
    );
    assert!(!Labeler::exact().nodes(500).label(&start).unwrap().exact[0]);

    let own = Labeler::to_depth(1).search(Search::with_evaluation(|_: &Position<S8>| 2.0));
    assert_eq!(own.label(&start).unwrap().scores, [-2.0]);
    let error = own.label(&RandomGames::new(S4, 1).play().unwrap().starts().unwrap()).unwrap_err();
    assert_eq!(error.to_string(), "the evaluation is for 8x8, and the board is 4x4");
}
