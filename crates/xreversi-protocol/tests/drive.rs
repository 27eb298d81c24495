//! Both protocols, from the client's side. The engines are shell scripts.

#![cfg(unix)]

use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{fs, thread};

use tempfile::TempDir;
use xreversi_ai::{Clock, Limits, Player, Stop};
use xreversi_core::Game;
use xreversi_protocol::{Engine, Protocol};

/// Keeps a script at work until the test [releases](Mock::release) it.
const THINK: &str = "until [ -e released ]; do sleep 0.01; done";

/// An engine in a folder of its own, where it logs what it is sent.
struct Mock {
    engine: Engine,
    warnings: Receiver<String>,
    folder: TempDir,
}

impl Mock {
    /// `cases` are those of a shell's `case` on the command. `say` gives a GTP reply.
    fn new(protocol: Protocol, cases: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let script = folder.path().join("engine");
        let text = format!(
            r#"cd "$(dirname "$0")"; say() {{ printf "= $1\n\n"; }}
            while read -r c rest; do echo "$c $rest" >> log; case $c in {cases} esac; done"#
        );
        fs::write(&script, text).unwrap();
        let (sender, warnings) = mpsc::channel();
        let engine = Engine::new(protocol, &format!("sh '{}'", script.display())).unwrap();
        let engine = engine
            .timeout(Duration::from_secs(300))
            .on_warning(move |warning| sender.send(warning.into()).unwrap());
        Self { engine, warnings, folder }
    }

    /// Unless `cases` say otherwise, it plays d3 and agrees to everything.
    fn gtp(commands: &str, cases: &str) -> Self {
        let list = commands.replace(' ', "\\n");
        let rest = format!("list_commands) say '{list}';; genmove) say d3;; *) say;;");
        Self::new(Protocol::Gtp, &format!("{cases} {rest}"))
    }

    fn nboard(cases: &str) -> Self {
        Self::new(Protocol::Nboard, &format!("{cases} ping) echo pong $rest;; go) echo === D3;;"))
    }

    /// The lines that it was sent which start like this.
    fn heard(&self, start: &str) -> Vec<String> {
        let log = fs::read_to_string(self.folder.path().join("log")).unwrap_or_default();
        log.lines().filter(|line| line.starts_with(start)).map(|line| line.trim().into()).collect()
    }

    fn warnings(&self) -> Vec<String> {
        self.warnings.try_iter().collect()
    }

    fn release(&self) {
        fs::write(self.folder.path().join("released"), "").unwrap();
    }

    /// Asks a new player for the first move under each of these limits.
    fn ask(&self, limits: &[&Limits]) {
        let mut player = self.engine.start().unwrap();
        for limits in limits {
            assert_eq!(first_move(&mut player, limits), "d3");
        }
    }

    /// Asks for the first move, and stops the wait once the engine has been sent `command`.
    fn stop_at(&self, command: &str, player: &mut (impl Player + Send)) {
        let (stop, began) = (Stop::new(), Instant::now());
        let limits = Limits::none().with_stop(stop.clone());
        let chosen = thread::scope(|scope| {
            let asking = scope.spawn(|| first_move(player, &limits));
            // The deadline only turns a hang into a failure.
            while self.heard(command).is_empty() && began.elapsed().as_secs() < 300 {
                thread::sleep(Duration::from_millis(5));
            }
            stop.stop();
            asking.join().unwrap()
        });
        assert!(["c4", "d3", "e6", "f5"].contains(&&*chosen));
    }
}

fn first_move(player: &mut impl Player, limits: &Limits) -> String {
    player.choose(&Game::default(), limits).unwrap().best_move().to_string()
}

fn time(milliseconds: u64) -> Limits {
    Limits::none().with_time(Duration::from_millis(milliseconds))
}

fn clock(seconds: u64) -> Clock {
    Clock::new(Duration::from_secs(seconds))
}

#[test]
fn nboard_is_sent_no_game_that_ends_in_a_pass() {
    let mock = Mock::nboard("go) echo === C1;;");
    let game: Game = "c4c3e6b4a4a5b2a3pa".parse().unwrap();
    let _ = mock.engine.start().unwrap().choose(&game, &Limits::none()).unwrap();
    let board = game.position().to_string().replace('X', "*");
    assert!(board.ends_with(" O"));
    assert_eq!(
        mock.heard("set game"),
        [format!("set game (;GM[Othello]RE[?]TY[8]BO[8 {board}];)")]
    );
}

#[test]
fn nboard_is_sent_a_clock_only_if_there_is_one() {
    let mock = Mock::nboard("");
    mock.ask(&[&Limits::none().with_clock(clock(65)), &Limits::none()]);
    let games = mock.heard("set game");
    assert!(games[0].contains("]TI[1:05/0:00]TY[") && !games[1].contains("TI["), "{games:?}");
    assert!(mock.warnings().is_empty());
}

#[test]
fn gtp_is_given_the_time_for_a_move_as_main_time_too() {
    let commands = "name time_settings time_left";
    let other = Mock::gtp(commands, "name) say Other;;");
    other.ask(&[&time(5000), &time(60_000).with_clock(clock(100))]);
    assert_eq!(
        other.heard("time"),
        [
            "time_settings 5 5 1",
            "time_left black 5 1",
            "time_settings 2 2 1",
            "time_left black 2 1"
        ]
    );
    assert!(other.warnings().is_empty());

    let edax = Mock::gtp(commands, "name) say Edax;;");
    edax.ask(&[&time(5000), &Limits::none().with_clock(clock(90))]);
    assert_eq!(
        edax.heard("time"),
        ["time_settings 5 5 1", "time_settings 90 0 0", "time_left black 90 0"]
    );
}

#[test]
fn a_limit_that_cannot_be_passed_on_is_reported_once() {
    let refuses = Mock::gtp("time_settings", r#"time_settings) printf "? no\n\n";;"#);
    for (mock, limits, warning) in [
        (Mock::gtp("play", ""), time(2000), "takes no time commands"),
        (Mock::gtp("play", ""), Limits::none().with_clock(clock(9)), "takes no time commands"),
        (refuses, time(2000), "takes no time commands"),
        (Mock::gtp("time_settings", ""), time(100), "only whole seconds"),
        (Mock::gtp("", ""), Limits::none().with_depth(3), "GTP has no limit on depth"),
        (Mock::nboard(""), time(2000), "no limit on the time for a move"),
    ] {
        mock.ask(&[&Limits::none()]);
        assert!(mock.warnings().is_empty());
        mock.ask(&[&limits, &limits]);
        mock.ask(&[&limits]);
        let warnings = mock.warnings();
        assert!(warnings.len() == 1 && warnings[0].contains(warning), "{warnings:?}");
    }
}

#[test]
fn a_stop_ends_the_wait_and_the_late_answer_is_not_taken_for_the_next() {
    let late = |first: &str, then: &str| {
        format!("if [ -e released ]; then {then}; else {THINK}; {first}; fi;;")
    };
    let gtp = Mock::gtp("", &format!("genmove) {}", late("say c4", "say e6")));
    let cut = Mock::gtp(
        "",
        &format!("genmove) printf '= '; {}", late(r"printf 'c4\n\n'", r"printf 'e6\n\n'")),
    );
    let nboard = Mock::nboard(&format!("go) {}", late("echo === C4", "echo === E6")));
    thread::scope(|scope| {
        for (mock, command) in [(gtp, "genmove"), (cut, "genmove"), (nboard, "go")] {
            scope.spawn(move || {
                let mut player = mock.engine.start().unwrap();
                mock.stop_at(command, &mut player);
                mock.release();
                assert_eq!(first_move(&mut player, &Limits::none()), "e6");
                assert!(mock.heard("#").is_empty());
            });
        }
    });
}

#[test]
fn a_stop_is_passed_on_to_an_engine_that_listens() {
    let heeds = |then: &str| {
        format!(r#"[ -e hurried ] || {{ read -r a b; echo "$a $b" > hurried; {then}; }}"#)
    };
    let gtp = Mock::gtp("gogui-interrupt", &format!("genmove) {}; say d3;;", heeds(":")));
    let nboard = Mock::nboard(&format!("go) {}; echo === D3;;", heeds("echo pong $b; continue")));
    for (mock, command, hurry) in [(gtp, "genmove", "# interrupt\n"), (nboard, "go", "ping 3\n")] {
        let mut player = mock.engine.start().unwrap();
        mock.stop_at(command, &mut player);
        assert_eq!(first_move(&mut player, &Limits::none()), "d3");
        assert_eq!(fs::read_to_string(mock.folder.path().join("hurried")).unwrap(), hurry);
    }
}

#[test]
fn a_stop_ends_the_wait_for_an_engine_to_start() {
    let (mock, stop) = (Mock::gtp("", &format!("list_commands) {THINK}; say;;")), Stop::new());
    stop.stop();
    let mut player = mock.engine.clone().limits(Limits::none().with_stop(stop)).start().unwrap();
    mock.release();
    assert_eq!(first_move(&mut player, &Limits::none().with_stop(Stop::new())), "d3");
}

#[test]
fn an_engine_saves_its_book_before_it_is_ended() {
    // It takes longer than the moment that a stopped engine gets, and has closed its output.
    let saves = "quit) exec >&-; sleep 1; echo saved >> log; exit;;";
    let resigns = Mock::gtp("", &format!("genmove) say resign;; {saves}"));
    thread::scope(|scope| {
        for mock in [Mock::gtp("", saves), Mock::nboard(saves), resigns] {
            scope.spawn(move || {
                let _ = mock.engine.start().unwrap().choose(&Game::default(), &Limits::none());
                assert_eq!((mock.heard("saved").len(), mock.warnings()), (1, vec![]));
            });
        }
    });
}

#[test]
fn an_engine_that_is_deaf_in_a_stopped_search_is_not_waited_for() {
    let mock = Mock::gtp("", &format!("genmove) {THINK};;"));
    mock.stop_at("genmove", &mut mock.engine.start().unwrap());
    // Waiting out the timeout would have brought a warning.
    assert!(mock.warnings().is_empty());
}

#[test]
fn an_engine_that_will_not_leave_is_killed_with_a_warning() {
    let mock = Mock::gtp("", &format!("quit) {THINK};;"));
    // On a busy machine, the time may be up before the engine has even started.
    let is_reported = (0..12).any(|doublings| {
        let timeout = Duration::from_millis(100 << doublings);
        drop(mock.engine.clone().timeout(timeout).start());
        mock.warnings().iter().any(|warning| warning.contains("after quit, and was killed"))
    });
    assert!(is_reported);
}
