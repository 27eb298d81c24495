//! My games, in a folder that several copies of the program may share.

use std::fs::{self, File};
use std::path::Path;
use std::time::{Duration, SystemTime};

use ratatui::crossterm::event::{Event, KeyCode};
use tempfile::tempdir;

use super::{Rig, game, size, two_people};

const MY_GAMES: KeyCode = KeyCode::F(4);

fn start(folder: &Path) -> Rig {
    Rig::saving_in(folder, two_people())
}

/// The moves of each kept game, in the order of the alphabet.
fn kept(folder: &Path) -> Vec<String> {
    let files = fs::read_dir(folder.join("games")).into_iter().flatten().flatten();
    let texts = files.flat_map(|file| fs::read_to_string(file.path())).filter(|it| !it.is_empty());
    let moves = |text: String| text.parse::<xreversi_formats::Record>().unwrap().game().to_string();
    let mut all: Vec<_> = texts.map(moves).collect();
    all.sort();
    all
}

fn open(rig: &mut Rig, path: &Path) {
    rig.control('o').send(Event::Paste(path.display().to_string())).keys("\n");
}

#[test]
fn every_game_is_kept_and_a_deleted_one_can_come_back() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    start(folder).keys("f5\n").control('n').shows("It stays under").keys("yc4\n");
    drop(Rig::saving_in(folder, two_people().game(game("d3c3"))));
    assert_eq!(kept(folder), ["c4", "d3c3", "f5"]);

    let mut rig = start(folder);
    rig.keys("\n").press(MY_GAMES).shows("My games: 3").keys("diagonal").shows("My games: 1");
    rig.press(KeyCode::Delete).shows("Del brings it back");
    assert_eq!((kept(folder), rig.moves()), (vec!["c4".into(), "f5".into()], String::new()));
    rig.press(KeyCode::Esc).press(MY_GAMES).shows("diagonal").shows("My games: 0");
    drop(rig);
    let mut rig = start(folder);
    rig.press(MY_GAMES).press(KeyCode::Tab).shows("Deleted games: 1").press(KeyCode::Delete);
    assert_eq!(kept(folder), ["c4", "d3c3", "f5"]);
    rig.press(KeyCode::Esc).click(&["Study", "Explore my games"]).shows("3 games");
}

#[test]
fn two_terminals_keep_both_their_games() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let (mut first, mut second) = (start(folder), start(folder));
    first.keys("f5\nd6\nc3\n");
    second.press(MY_GAMES).keys("\n<");
    assert_eq!(kept(folder), ["f5d6c3"]);
    second.keys("c5\n");
    first.keys("d3\n");
    assert_eq!(kept(folder), ["f5d6c3d3", "f5d6c5"]);
}

#[test]
fn a_files_games_are_kept_only_when_asked_and_a_backup_restores_them_once() {
    let [here, there] = [tempdir().unwrap(), tempdir().unwrap()];
    let (file, backup) = (here.path().join("club.txt"), here.path().join("backup.sgf"));
    fs::write(&file, "f5d6\nc4c3\nd3c5\n").unwrap();
    let mut rig = start(here.path());
    open(&mut rig, &file);
    rig.keys("\n").control('l').press(KeyCode::Down).keys("\n").press(KeyCode::Right);
    assert_eq!(kept(here.path()), [""; 0]);
    rig.control('l').control('k').shows("1 game added").control('a').shows("2 games added");
    rig.press(MY_GAMES).control('s').control('u').send(Event::Paste(backup.display().to_string()));
    rig.keys("\n").shows("All your games are in");

    let mut rig = start(there.path());
    open(&mut rig, &backup);
    rig.shows("My games: 3").shows("3 games added").press(KeyCode::Esc);
    open(&mut rig, &backup);
    rig.shows("0 games added").shows("3 games there already");
    assert_eq!(kept(there.path()), ["c4c3", "d3c5", "f5d6"]);
}

#[test]
fn what_the_first_release_saved_moves_over_with_its_dates() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let old = [
        ("game.sgf", "(;GM[2]RE[B+R];B[fe];W[df])"),
        ("game-2.sgf", "(;GM[2]RE[W+R];B[cd]C[Mine])"),
        ("game.unfinished-1.sgf", "(;GM[2];B[dc])"),
    ];
    // The second round is what a move that was cut short leaves behind.
    for _ in 0..2 {
        for (name, text) in old {
            fs::write(folder.join(name), text).unwrap();
            let noon = SystemTime::UNIX_EPOCH + Duration::from_secs(1_781_524_800);
            File::options()
                .write(true)
                .open(folder.join(name))
                .unwrap()
                .set_modified(noon)
                .unwrap();
        }
        start(folder).keys("n").press(MY_GAMES).keys("2026-06").shows("My games: 3");
        assert_eq!(kept(folder), ["c4", "d3", "f5d6"]);
        assert!(!folder.join("game.unfinished-1.sgf").exists());
    }
}

#[test]
fn a_comment_and_a_position_outlast_esc_and_a_restart() {
    let folder = tempdir().unwrap();
    let mut rig = start(folder.path());
    rig.keys("f5\n").press(KeyCode::F(2)).keys("\"One").press(KeyCode::Esc);
    rig.keys("\" more").click(&["Cancel"]).keys("\" two");
    drop(rig);
    let mut rig = start(folder.path());
    assert_eq!(rig.keys("\n").screen.session().comment().as_deref(), Some("One two"));

    rig.control('e').keys("a1\nb1\n<").press(KeyCode::Esc).send(Event::Paste("c4c3".into()));
    drop(rig);
    let mut rig = start(folder.path());
    let position = rig.keys("\n").control('e').screen.session().shown().position;
    assert_eq!(position.to_string()[..2], *"X-");
}

#[test]
fn a_list_of_moves_opens_on_the_board_that_fits() {
    let mut rig = Rig::new(two_people().size(size(10)));
    rig.send(Event::Paste("f5d6c3".into()));
    assert_eq!((rig.screen.session().game().size(), rig.moves()), (size(8), "f5d6c3".into()));
}

#[test]
fn a_long_list_is_right_whatever_its_cache_says() {
    let folder = tempdir().unwrap();
    let (file, games) = (folder.path().join("club.sgf"), folder.path().join("games"));
    fs::write(&file, String::from_iter((0..120).map(|n| format!("(;GM[2]PB[Ann {n}];B[fe])"))))
        .unwrap();
    let mut rig = start(folder.path());
    open(&mut rig, &file);
    rig.control('a').press(MY_GAMES).keys("ann").shows("My games: 120");

    let paths = fs::read_dir(&games).unwrap().map(|file| file.unwrap().path());
    let edited = paths.filter(|path| path.extension().is_some()).last().unwrap();
    fs::write(&edited, fs::read_to_string(&edited).unwrap().replace("Ann", "Bob")).unwrap();
    rig.press(MY_GAMES).shows("My games: 119");
    assert!(games.join(".cards").is_file());
    fs::write(games.join(".cards"), "[1,").unwrap();
    rig.press(MY_GAMES).shows("My games: 119");
}
