//! Study, the list of games, and practice.

use std::fs;

use ratatui::crossterm::event::{Event, KeyCode, MouseButton};
use xreversi_ai::{Greedy, Rated};
use xreversi_core::{Color, Game, Opening, Square};
use xreversi_formats::Record;
use xreversi_session::StudyAction;

use super::{BEFORE_A_WIPE_OUT, Rig, game, size, two_people};
use crate::TerminalGame;
use crate::screen::Abilities;

const GAMES: &str =
    "[Event \"Open\"][Date \"2004\"][Black \"Ann\"][White \"Bob\"][Result \"1-0\"] f5 d6 c3 d3 c4
[Event \"Cup\"][Date \"2005\"][Black \"Zoé\"][White \"Ann\"][Result \"0-1\"] d3 c5 f6 f5 e6 e3
[Event \"Cup\"][Date \"2005\"][Black \"Bob\"][White \"Zoé\u{1b}\"] f5 f6";

fn pasted(text: &str) -> Rig {
    let mut rig = Rig::new(TerminalGame::new(1));
    rig.send(Event::Paste(text.into()));
    rig
}

#[test]
fn a_pasted_game_has_its_own_players_or_none() {
    let mut named = pasted("(;GM[2]PB[Ann]PW[Bob]RE[W+R];B[fe];W[df])");
    let mut nameless = pasted(&format!("{BEFORE_A_WIPE_OUT}d1"));
    named.shows("Ann").shows("Bob").shows("Yellow won on").click(&["Level", "Greedy"]).shows("Bob");
    for rig in [&mut named, &mut nameless] {
        for key in [KeyCode::Null, KeyCode::F(2)] {
            let text = rig.press(key).text();
            assert!(!text.contains("You") && !text.contains("Level 4"), "{text}");
        }
    }
}

#[test]
fn variations_and_comments_are_made_saved_and_opened_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.sgf");
    fs::write(
        &path,
        "(;GM[2]PB[Ann]PW[Bob]RE[B+R];B[fe];W[df]C[Theirs](;B[cc];W[dc];B[cd])(;B[cd]))",
    )
    .unwrap();
    let (mut rig, name) = (Rig::new(TerminalGame::new(1)), path.display().to_string());
    rig.control('o').keys(&name).keys("\n").shows("has variations or comments");
    rig.control('r').press(KeyCode::Right).press(KeyCode::Right).point(MouseButton::Left, "c5");
    rig.keys("f4\n\"Towards the Rose\n").wait(1000);
    insta::assert_snapshot!(rig.text());

    rig.press(KeyCode::Left)
        .press(KeyCode::Up)
        .press(KeyCode::Delete)
        .shows("deleted")
        .shows("Theirs");
    rig.shows("Next c3 c5").keys("<").press(KeyCode::Left).shows("Next c3 c4 c5");
    rig.control('s').keys(&name).keys("\ny").shows("Saved as");
    let saved: Record = fs::read_to_string(&path).unwrap().parse().unwrap();
    assert_eq!(
        (saved.game().transcript(), saved.black.as_deref()),
        ("f5d6c3d3c4".into(), Some("Ann"))
    );
    assert_eq!(saved.find(game("f5d6c5f4").moves()).unwrap().notes().comment, "Towards the Rose");
    assert_eq!(saved.find(game("f5d6").moves()).unwrap().children().count(), 3);
    // It is in a file, so there is nothing to ask.
    assert_eq!(rig.control('n').moves(), "");
}

#[test]
fn a_study_is_offered_again_though_the_game_is_over() {
    let folder = tempfile::tempdir().unwrap();
    let mut rig = Rig::saving_in(folder.path(), two_people().game(game(BEFORE_A_WIPE_OUT)));
    rig.keys("d1\n").click(&["F2 Study"]).keys("\"A rout\n").control('n').shows("It stays under");
    drop(rig);
    let mut rig = Rig::saving_in(folder.path(), two_people());
    rig.shows("has variations or").keys("\n").shows("A rout");
}

#[test]
fn exact_scores_are_marked_and_a_click_on_the_graph_goes_to_its_move() {
    let mut rig = Rig::new(two_people().game(game(&format!("{BEFORE_A_WIPE_OUT}d1"))));
    rig.press(KeyCode::F(2)).press(KeyCode::Left).shows("=+64").shows("exact");
    rig.aim(MouseButton::Left, &StudyAction::ShowInGame(3).into()).shows("Blue played f6");
    rig.press(KeyCode::F(3)).press(KeyCode::Home).press(KeyCode::F(3)).keys(" ");
    assert_eq!(rig.screen.session().shown().moves, 1);
    rig.shows(&rig.screen.session().book_moves()[0].best_move().to_string());
}

#[test]
fn a_file_of_many_games_is_listed_searched_and_explored() {
    let mut rig = pasted(GAMES);
    insta::assert_snapshot!("list", rig.text());
    rig.keys("zoe 2005").shows("2 of 3 games").keys(" ann").shows("1 of 3 games").keys("\n");
    assert_eq!(rig.moves(), "d3c5f6f5e6e3");
    rig.click(&["Games"]).press(KeyCode::Right).wait(1000);
    insta::assert_snapshot!("explorer", rig.text());
    rig.click(&["c5        2", "2 games"]).shows("2 of 3 games reach").click(&["Open "]);
    assert_eq!((rig.moves(), rig.screen.session().shown().moves), ("f5d6c3d3c4".into(), 2));
}

#[test]
fn nothing_of_a_file_of_many_games_is_lost_without_a_word() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.txt");
    fs::write(&path, "f5d6\nf5a1\nd3c3\n").unwrap();
    let mut rig = Rig::new(TerminalGame::new(1));
    rig.control('o').keys(&path.display().to_string()).keys("\n").shows("game 2").keys("\n");
    assert_eq!(rig.shows("2 of 2 games").press(KeyCode::End).keys("\n").moves(), "d3c3");
    rig.control('s').keys(&path.display().to_string()).keys("\n").shows("lose the games").keys("n");
    assert_eq!(fs::read_to_string(&path).unwrap().lines().count(), 3);
}

#[test]
fn scores_on_a_large_board_do_not_run_together() {
    let mut rig = Rig::new(two_people().size(size(20)));
    rig.keys("l11\nl12\nk12\nj12\nm13\nm12\n").press(KeyCode::F(2)).wait(1000);
    insta::assert_snapshot!(rig.text());

    let start = two_people().size(size(20)).computer(Color::White, "rated", Rated::new(1));
    let mut rig = Rig::new(start.game(Game::from_transcript("l11l12k12j12", size(20)).unwrap()));
    rig.click(&["View", "Watch it think"]).keys("i13\n").wait(2000);
    let board: Vec<String> = rig
        .text()
        .lines()
        .skip(2)
        .take(20)
        .map(|line| line.chars().skip(3).take(60).collect())
        .collect();
    let numbers =
        board.iter().flat_map(|row| row.split(|c: char| !c.is_ascii_digit() && !"+-".contains(c)));
    let legal = rig.screen.session().game().position().legal_squares();
    let right = |square: Square| Square::new(square.column() + 1, square.row()).unwrap();
    assert!(legal.iter().any(|square| legal.contains(right(square))), "{}", rig.text());
    assert_eq!(numbers.filter(|it| !it.is_empty()).count(), legal.len(), "{}", rig.text());
}

#[test]
fn every_mode_can_be_drawn_in_any_window_and_in_ascii() {
    for side in [4, 8, 26] {
        let mut rig = Rig::new(two_people().size(size(side)));
        rig.screen.abilities = Abilities::of("vt100", false);
        rig.resize(100, 30).send(Event::Paste(format!("// 8x8\n{}", "f5d6\n".repeat(40))));
        let steps: [&dyn Fn(&mut Rig) -> &mut Rig; 7] = [
            &|rig| rig,
            &|rig| {
                rig.press(KeyCode::Esc)
                    .press(KeyCode::F(2))
                    .keys("  \"")
                    .send(Event::Paste("word ".repeat(400)))
            },
            &|rig| rig.keys("\n"),
            &|rig| rig.press(KeyCode::F(3)),
            &|rig| rig.press(KeyCode::F(3)).press(KeyCode::F(3)),
            &|rig| rig.press(KeyCode::F(1)),
            &|rig| rig.press(KeyCode::Esc).control('e'),
        ];
        for step in steps {
            step(&mut rig);
            for (columns, rows) in [(1, 1), (68, 19), (72, 30), (250, 19), (200, 70), (100, 30)] {
                assert!(rig.resize(columns, rows).text().is_ascii());
            }
        }
        rig.shows("Set up a");
    }
}

#[test]
fn a_position_is_set_up_by_mouse_and_by_keys() {
    let mut rig = Rig::new(two_people());
    rig.click(&["Study", "Set up a position", "Clear"]).keys("a1\nb1\nb1\nc1\n/");
    rig.point(MouseButton::Right, "c1")
        .point(MouseButton::Left, "a2")
        .point(MouseButton::Left, "a2");
    insta::assert_snapshot!(rig.text());
    rig.click(&["Blue "]).control('g').shows("Blue to move");
    assert_eq!(rig.moves().trim_end(), format!("XO------O{} X", "-".repeat(55)));
}

#[test]
fn an_endgame_is_drilled_to_its_end() {
    let mut rig = Rig::new(two_people().size(size(6)));
    rig.click(&["Study", "Drill an endgame"]).keys("99\n").shows("no endgame of that length");
    rig.click(&["Study", "Drill an endgame"])
        .keys("6\n")
        .shows("Endgame, 6 empty")
        .shows("Best play");
    let legal = rig.screen.session().shown().position.legal_squares();
    let best = rig.keys("?").screen.session().hint().unwrap();
    let wrong = legal
        .iter()
        .filter(|&square| square != best)
        .find(|square| rig.keys(&format!("{square}\n")).text().contains(" loses "));
    assert!(wrong.is_some());
    while !rig.text().contains("Solved.") {
        rig.keys("?\n").shows("is right").wait(60_000);
    }
    assert_eq!(rig.shows("1 wrong try").press(KeyCode::Esc).moves(), "");
}

#[test]
fn the_clocks_tick_and_run_out() {
    let mut rig = Rig::new(two_people());
    rig.click(&["Game", "Clocks"]).keys("1+5\n").keys("f5\n").wait(1500);
    rig.shows("1:05").shows("0:59").wait(60_000);
    rig.shows("Yellow has lost on time").keys("\n").shows("Blue won on time").shows("0:00");
}

#[test]
fn two_computers_have_a_speed_and_their_toss_is_told_in_full() {
    let start = TerminalGame::new(0).size(size(20)).opening(Opening::OriginalRandom { seed: 0 });
    let bot = |start: TerminalGame, color| {
        start.computer(color, "A bot with a long name", Greedy::new(1))
    };
    let mut rig = Rig::new(bot(bot(start, Color::Black), Color::White));
    for word in ["won", "the toss", "first,", "placements", "k10", "j11"] {
        rig.shows(word);
    }
    rig.click(&["Speed"]).keys("+").wait(4000);
    assert!(rig.shows("(8 a second)").screen.session().game().placements() > 10);
}

#[test]
fn a_game_that_was_taken_back_to_its_start_is_offered_as_such() {
    let folder = tempfile::tempdir().unwrap();
    drop(Rig::saving_in(folder.path(), two_people()));
    Rig::saving_in(folder.path(), two_people()).keys("f5\n<");
    let mut rig = Rig::saving_in(folder.path(), two_people());
    assert_eq!(rig.shows("was taken back to its").keys("\n>").moves(), "f5");
}
