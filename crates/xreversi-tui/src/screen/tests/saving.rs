//! The saved game and the settings.

use std::fs;

use ratatui::crossterm::event::KeyCode;
use xreversi_core::Game;

use super::{Rig, game, size, two_people};
use crate::TerminalGame;

#[test]
fn the_game_and_the_chosen_settings_come_back() {
    let folder = tempfile::tempdir().unwrap();
    let mut rig = Rig::saving_in(folder.path(), TerminalGame::new(1).size(size(10)));
    rig.click(&["View", "Black and white", "Level", "Greedy", "Handicap", "White must win by"])
        .keys("7\ng6\n");
    rig.wait(1000);
    let (game, played) = (rig.screen.session().game().clone(), rig.moves());

    // A second copy leaves the first one's game alone.
    let mut other = Rig::saving_in(folder.path(), TerminalGame::new(2));
    other.shows("Black to move").keys("f5\n");
    drop((rig, other));

    let mut rig = Rig::saving_in(folder.path(), TerminalGame::new(2));
    rig.shows("stopped after move 2").keys("\n").shows("Greedy").shows("White must win by 7");
    assert_eq!((rig.screen.session().game(), rig.moves()), (&game, played));
    drop(rig);
    let mut rig = Rig::saving_in(folder.path(), TerminalGame::new(2));
    assert_eq!(rig.keys("n").screen.session().game().size(), size(8));
}

#[test]
fn the_game_of_a_second_copy_is_offered_again() {
    let folder = tempfile::tempdir().unwrap();
    let start = || Rig::saving_in(folder.path(), two_people());
    let (first, mut second) = (start(), start());
    second.keys("f5\nd6\n");
    drop(first);
    assert!(!start().text().contains("stopped after"), "it is still being played");
    drop(second);

    // A game from the command line takes the free file, and leaves this one alone.
    drop(Rig::saving_in(folder.path(), two_people().game(Game::default())));
    assert_eq!(start().shows("stopped after move 2").keys("\nc3\n").moves(), "f5d6c3");
    assert!(fs::read_to_string(folder.path().join("game-2.sgf")).unwrap().contains("B[cc]"));
    start().shows("stopped after move 3").keys("n");
    assert!(!start().text().contains("stopped after"), "it was given up");
}

#[test]
fn no_file_is_written_over_without_a_word() {
    let folder = tempfile::tempdir().unwrap();
    let (path, read) = (
        |name| folder.path().join(name),
        |name| fs::read_to_string(folder.path().join(name)).unwrap(),
    );
    fs::write(path("game.sgf"), "(;GM[2]SZ[8];B[").unwrap();
    fs::write(path("settings.json"), r#"{"version": 1, "size": 9}"#).unwrap();
    let mut rig = Rig::saving_in(folder.path(), two_people());
    rig.shows("The settings cannot be read: board size 9")
        .keys("\n")
        .shows("The saved game cannot be read")
        .keys("\nf5\n");
    assert_eq!((read("game.damaged-1.sgf").len(), read("settings.damaged-1.json").len()), (15, 25));
    drop(rig);

    fs::write(path("settings.json"), r#"{"version": 2}"#).unwrap();
    let mut rig = Rig::saving_in(folder.path(), two_people().game(game("c4")));
    rig.shows("(format 2)").keys("\n").click(&["View", "Watch it think"]);
    assert_eq!(read("settings.json"), r#"{"version": 2}"#);

    fs::write(path("other.sgf"), "(;GM[2];B[fe])").unwrap();
    let name = path("other.sgf").display().to_string();
    rig.control('s').keys(&name).keys("\n").shows("Replace it?").keys("n");
    rig.control('o').keys(&name[..name.len() - 6]).press(KeyCode::Tab).keys("\n");
    assert_eq!(rig.moves(), "f5");
}

#[test]
fn a_save_that_fails_is_reported_once_and_the_game_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let mut rig = Rig::saving_in(folder.path(), two_people());
    let path = folder.path().join("game.sgf");
    fs::remove_file(&path).and_then(|()| fs::create_dir(&path)).unwrap();
    rig.keys("f5\n").shows("The game cannot be saved").keys("\nd6\n").shows("Not saved!");
    fs::remove_dir(&path).unwrap();
    assert!(!rig.keys("c3\n").text().contains("Not saved!") && path.is_file());
}

#[test]
fn settings_past_the_limit_are_refused_by_it() {
    let folder = tempfile::tempdir().unwrap();
    let padded = format!(r#"{{"version": 1}}{}"#, " ".repeat(1 << 16));
    fs::write(folder.path().join("settings.json"), padded).unwrap();
    Rig::saving_in(folder.path(), two_people()).shows("64 KiB");
}
