//! The full-screen game, driven by keys and clicks on a made-up clock, and read off its screen.

mod my_games;
mod rig;
mod saving;
mod study;

use ratatui::crossterm::event::{Event, KeyCode, MouseButton};
use xreversi_ai::{Choice, Greedy, Limits, Player, PlayerError, Rated};
use xreversi_core::{BoardSize, Color, Game, Handicap, Move, Opening};

use crate::TerminalGame;
use crate::screen::Abilities;
use rig::Rig;

const BEFORE_A_PASS: &str = "c4c3e6b4a4a5b2";
const BEFORE_A_WIPE_OUT: &str = "c4c5f6d3c2c3c6d2";

fn two_people() -> TerminalGame {
    TerminalGame::new(1).person(Color::Black).person(Color::White)
}

fn game(text: &str) -> Game {
    text.parse().unwrap()
}

fn size(side: usize) -> BoardSize {
    BoardSize::new(side).unwrap()
}

#[test]
fn the_first_screen_and_its_menus() {
    let mut rig = Rig::new(TerminalGame::new(1));
    insta::assert_snapshot!("first", rig.text());
    insta::assert_snapshot!("level_menu", rig.click(&["Level"]).text());
    insta::assert_snapshot!("help", rig.press(KeyCode::F(1)).text());
}

#[test]
fn twenty_by_twenty_fits_eighty_by_twenty_four() {
    let mut rig =
        Rig::new(two_people().size(size(20)).handicap(Handicap::must_win_by(Color::White, 12)));
    rig.keys("l11\nl12\n").press(KeyCode::Down).wait(1000);
    insta::assert_snapshot!(rig.text());
    rig.resize(80, 23).shows("20x20 needs a window of 68 columns and 24 rows");
}

#[test]
fn no_window_is_too_odd_to_draw() {
    for side in [4, 10, 26] {
        for opener in [KeyCode::Null, KeyCode::Tab, KeyCode::F(1)] {
            let mut rig = Rig::new(two_people().size(size(side)).opening(Opening::Modern));
            rig.screen.abilities.has_color = side == 10;
            rig.keys("\n\n").press(opener);
            for (columns, rows) in
                [(0, 0), (1, 1), (67, 19), (68, 19), (68, 60), (72, 30), (250, 19), (200, 70)]
            {
                let is_drawn = rig.resize(columns, rows).text().contains("Player 1");
                let fits = usize::from(columns) >= 68.max(20 + 2 * side)
                    && usize::from(rows) >= 19.max(side + 4);
                assert!(is_drawn == fits || opener != KeyCode::Null, "{side} in {columns}x{rows}");
            }
        }
    }
}

#[test]
fn every_way_to_make_a_move() {
    let mut rig = Rig::new(two_people());
    rig.keys("F5\n").keys("64").point(MouseButton::Left, "c3");
    rig.press(KeyCode::Up).press(KeyCode::Up).press(KeyCode::Down).keys(" ");
    assert_eq!(rig.moves(), "f5d6c3d3");
    rig.keys("a1\n").shows("a1 would flip nothing.").keys("d4\n").shows("d4 is taken.");
    rig.keys("z9\n").shows("There is no z9").keys("q\n").shows("like f5");

    let mut rig = Rig::new(two_people().game(game(&format!("{}XO- X", "-".repeat(97)))));
    assert!(rig.keys("00").moves().ends_with("j10"));
    Rig::new(two_people().size(size(16))).keys("9").shows("column letter first");
}

#[test]
fn every_letter_is_a_column() {
    let mut rig = Rig::new(two_people().size(size(26)));
    rig.resize(100, 30);
    for letter in 'a'..='z' {
        rig.keys(&format!("{letter}1\n")).shows(&format!("{letter}1 would flip nothing."));
    }
}

#[test]
fn the_other_buttons_preview_and_hint() {
    let mut rig = Rig::new(two_people().game(game(BEFORE_A_WIPE_OUT)));
    rig.point(MouseButton::Right, "d1").shows("d1 would flip 3 discs.");
    assert_eq!(rig.text().matches('~').count(), 4);
    rig.point(MouseButton::Middle, "a1").shows("Hint: d1; with best play it").shows("every disc");
    assert_eq!(rig.moves(), BEFORE_A_WIPE_OUT);
    rig.press(KeyCode::Down).press(KeyCode::Down).keys("?\n").shows("Blue wins 13-0");
}

#[test]
fn the_computer_answers_and_then_all_is_idle() {
    let mut rig = Rig::new(TerminalGame::new(1));
    assert!(!rig.wait(0));
    rig.keys("f5\n").shows("Yellow thinks").keys("d6\n").shows("It is Yellow's turn.");
    assert!(!rig.wait(2000));
    let played = rig.moves();
    assert_eq!(
        (played.len(), rig.keys("<").moves(), rig.keys(">").moves()),
        (4, String::new(), played)
    );
}

#[test]
fn a_pass_is_announced_and_undo_crosses_it() {
    let mut rig = Rig::new(two_people().game(game(BEFORE_A_PASS)));
    rig.keys("a3\n").wait(500);
    insta::assert_snapshot!(rig.text());
    rig.wait(60_000);
    rig.shows("Blue had no move and passed.").keys("c1\n<<");
    assert_eq!(rig.moves(), BEFORE_A_PASS);
    assert_eq!(rig.keys(">>").moves(), "c4c3e6b4a4a5b2a3c1");
    // Against the computer, it goes back to the person's own move.
    assert_eq!(
        Rig::new(TerminalGame::new(1).game(game("c4c3e6b4a4a5b2a3c1"))).keys("<").moves(),
        "c4c3e6b4a4a5"
    );
}

#[test]
fn a_draw_is_a_draw_unless_a_handicap_decides() {
    let before_a_draw = || Rig::new(two_people().game(game("XXXOOOOOOXXOXO-O X")));
    let handicap = ["Handicap", "Yellow wins a tie"];
    before_a_draw().click(&handicap).keys("c4\n").shows("Yellow wins 8-8 on the");
    // After the end, a handicap is for the next game.
    before_a_draw().keys("c4\n").click(&handicap).shows("A draw, 8-8");
}

#[test]
fn the_end_brings_a_replay_that_marks_mistakes_and_can_be_played_on_from() {
    let mut rig = Rig::new(two_people().game(game(BEFORE_A_WIPE_OUT)));
    rig.keys("d1\n").shows("Blue wins 13-0").wait(4600);
    rig.shows("Yellow played c5 here").keys(" ").wait(5000);
    rig.shows("Yellow played c5 here").press(KeyCode::Right).shows("Blue played f6 here");
    assert_eq!(rig.keys("+ ").screen.session().moves_a_second(), Some(4));
    assert!(!rig.wait(10_000));
    rig.press(KeyCode::Up).wait(1000);
    insta::assert_snapshot!(rig.text());
    rig.keys("*").wait(60_000);
    rig.shows("What follows d2").shows("take every").press(KeyCode::Esc).shows("Discs lost");
    assert_eq!(rig.keys("\n").moves(), "c4c5f6d3c2c3c6");
    assert_eq!(rig.keys(">><").moves(), BEFORE_A_WIPE_OUT);
}

#[test]
fn the_toss_seats_the_players_and_the_handicap_follows() {
    // With seed 0 the first seat wins the toss.
    let start = |opening| {
        TerminalGame::new(0).opening(opening).handicap(Handicap::must_win_by(Color::Black, 5))
    };
    let mut rig = Rig::new(start(Opening::Original));
    rig.shows("You won").keys("f").shows("Blue must win by 5").shows("Blue to place");
    rig.keys("a1\n").shows("centre squares").keys("d4\n").wait(1000);
    assert_eq!(rig.screen.session().game().placements(), 2);

    let mut rig = Rig::new(start(Opening::Original));
    rig.click(&["[ Second"]).shows("Yellow must win by 5").shows("Blue played");
    assert!(rig.screen.session().participant(Color::White).is_person());

    let mut rig = Rig::new(start(Opening::OriginalRandom { seed: 0 }));
    rig.shows("You won the toss and chose to go first").shows("e4 d4 d5 e5").keys("\n<");
    assert_eq!(rig.moves(), "e4d4d5e5");
}

#[test]
fn watching_it_think_shows_its_real_ratings_one_by_one() {
    let mut rig = Rig::new(
        TerminalGame::new(1).computer(Color::White, "rated", Rated::new(0)).game(game("f5d6")),
    );
    rig.click(&["View", "Watch it think"]).keys("c3\n");
    let ranked = Rated::new(0).rank(rig.screen.session().game(), &Limits::none()).unwrap();
    let on_show = |rig: &Rig| rig.screen.session().thought().unwrap().ratings().count();
    rig.wait(600);
    assert_eq!(on_show(&rig), 1);
    rig.wait(600);
    assert_eq!(on_show(&rig), ranked.len());
    for choice in &ranked {
        rig.shows(&format!("{:<4}{:>+7}", choice.best_move().to_string(), choice.score().unwrap()));
    }
    assert!(rig.keys("!").moves().ends_with(&ranked[0].best_move().to_string()));
}

struct Broken;

impl Player for Broken {
    fn choose(&mut self, _: &Game, _: &Limits) -> Result<Choice, PlayerError> {
        Ok(Choice::new(Move::Pass))
    }
}

#[test]
fn two_computers_play_until_paused_and_a_broken_one_is_reported() {
    let mut rig =
        Rig::new(TerminalGame::new(1).size(size(4)).computer(Color::Black, "mine", Greedy::new(1)));
    rig.shows("mine").keys(" ");
    assert!(!rig.wait(10_000));
    rig.shows("Paused").keys(" ").wait(60_000);
    assert!(rig.screen.session().game().outcome().is_some());

    let mut rig = Rig::new(TerminalGame::new(1).computer(Color::Black, "mine", Broken));
    rig.shows("mine: move 1 (pass) is not legal").keys("\n").shows("Paused");
    rig.click(&["Players", "Blue: a person"]).shows("Blue to move");
    // Under the name of one of ours, it is still the one that was given.
    Rig::new(TerminalGame::new(1).computer(Color::Black, "greedy", Broken)).shows("is not legal");
}

#[test]
fn what_is_unavailable_does_nothing_and_a_game_is_not_left_unasked() {
    let mut rig = Rig::new(two_people());
    rig.click(&["Move", "Undo"]).shows("Computer moves now").press(KeyCode::Esc).keys("f5\n");
    rig.click(&["Size", "10x10"]).shows("Leave this game?").press(KeyCode::Esc);
    assert_eq!(rig.moves(), "f5");
    rig.send(Event::Paste("1. f5 d6\n2. c3".into())).keys("y");
    assert_eq!(rig.moves(), "f5d6c3");
    rig.send(Event::Paste("f5a1".into())).shows("move 2 (a1) is not legal").keys("\n");
    rig.press(KeyCode::Tab)
        .press(KeyCode::Right)
        .press(KeyCode::Right)
        .press(KeyCode::Down)
        .keys("\ny");
    assert_eq!(rig.screen.session().game().size(), size(10));
}

#[test]
fn a_vt100_is_sent_only_ascii() {
    let mut rig = Rig::new(two_people().computer(Color::White, "Zoë", Greedy::new(1)));
    rig.screen.abilities = Abilities::of("vt100", true);
    rig.keys("f5\n").press(KeyCode::Down).wait(2000);
    insta::assert_snapshot!(rig.text());
    for (columns, rows) in [(68, 12), (200, 60), (80, 24)] {
        assert!(rig.resize(columns, rows).text().is_ascii());
    }
    assert!(rig.click(&["Size"]).shows("* 8x8").text().is_ascii());
    rig.press(KeyCode::F(1)).shows("<- -> step, ^ v mistakes, * why, Return plays on");
    assert!(rig.press(KeyCode::Esc).control('r').shows("<-").text().is_ascii());
    assert_eq!(Abilities::of("vte-256color", true), Abilities::of("xterm", true));
}
