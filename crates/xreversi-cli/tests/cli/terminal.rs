//! Whole games through a real pseudo-terminal, and the VT-100 display.

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, LocalModes, Winsize};
use xreversi_core::{Game, Move};

use crate::run;

const DRAW: &str = "c4c3e6f6g6e7d3b3b4b5d8e8f8d2a4f3e2f2a6c5f4g5d1f5h5c6f7e3b2h7g2h4g4a1g7h6d6g1g3g8c7d7c2e1c8a2h8c1b1a3b6b7a7h1a5b8f1h3h2a8";

/// The binary on an 80x24 terminal, with `home` for all its folders.
struct Terminal {
    child: Child,
    keyboard: File,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
}

impl Terminal {
    fn start(home: &Path, args: &str) -> Self {
        Self::start_with(home, &args.split_whitespace().collect::<Vec<_>>())
    }

    fn start_with(home: &Path, args: &[&str]) -> Self {
        let master = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        rustix::io::fcntl_setfd(&master, rustix::io::FdFlags::CLOEXEC).unwrap();
        pty::grantpt(&master).and_then(|()| pty::unlockpt(&master)).unwrap();
        let name = pty::ptsname(&master, Vec::new()).unwrap().into_string().unwrap();
        let slave = || File::options().read(true).write(true).open(&name).unwrap();
        let (stdin, size) =
            (slave(), Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 });
        termios::tcsetwinsize(&stdin, size).unwrap();

        // Apart from the terminal that the tests are run in, whose size it would otherwise take.
        let mut command = Command::new("setsid");
        command.args(["--ctty", env!("CARGO_BIN_EXE_xreversi")]).args(args);
        command.env("HOME", home).env("TERM", "xterm").env_remove("NO_COLOR");
        command.env_remove("XDG_DATA_HOME").env_remove("XDG_CONFIG_HOME");
        let child = command.stdin(stdin).stdout(slave()).stderr(slave()).spawn().unwrap();

        let (keyboard, (sender, output)) = (File::from(master), mpsc::channel());
        let (mut screen, mut buffer) = (keyboard.try_clone().unwrap(), [0; 4096]);
        std::thread::spawn(move || {
            while let Ok(length @ 1..) = screen.read(&mut buffer) {
                sender.send(buffer[..length].to_vec()).ok();
            }
        });
        Self { child, keyboard, output, parser: vt100::Parser::new(24, 80, 0) }
    }

    fn send(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Self {
        while !self.parser.screen().contents().contains(text) {
            let Ok(bytes) = self.output.recv_timeout(Duration::from_secs(300)) else {
                panic!("no {text:?} in\n{}", self.parser.screen().contents());
            };
            self.parser.process(&bytes);
        }
        self
    }

    /// Waits for the end, checks that the terminal is as it was, and returns the status, or the
    /// signal as a negative number.
    fn ends(&mut self) -> Option<i32> {
        let status = self.child.wait().unwrap();
        self.output.iter().for_each(|bytes| self.parser.process(&bytes));
        let screen = self.parser.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        let modes = termios::tcgetattr(&self.keyboard).unwrap().local_modes;
        assert!(modes.contains(LocalModes::ECHO | LocalModes::ICANON));
        status.code().or(status.signal().map(|signal| -signal))
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

#[test]
fn two_people_play_to_a_draw_by_letters_digits_and_mouse() {
    let home = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::start(home.path(), "--white human");
    terminal.sees("Blue to move");
    let label_row =
        terminal.parser.screen().rows(0, 80).position(|row| row.contains("a    b")).unwrap();
    let label_column =
        terminal.parser.screen().rows(0, 80).nth(label_row).unwrap().find('a').unwrap();
    let game: Game = DRAW.parse().unwrap();
    for (number, square) in game.moves().iter().copied().filter_map(Move::square).enumerate() {
        let (x, y) = (label_column + 1 + 5 * square.column(), label_row + 2 + 2 * square.row());
        terminal.send(&match number % 3 {
            0 => format!("{square}\r"),
            1 => format!("{}{}", square.row() + 1, square.column() + 1),
            _ => format!("\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m"),
        });
    }
    assert_eq!(terminal.sees("A draw, 32-32").send("\x11").ends(), Some(0));
    assert!(terminal.parser.screen().contents().replace('\n', "").contains(DRAW));
}

#[test]
fn a_game_against_the_computer_is_offered_again_after_a_kill() {
    let home = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::start(home.path(), "--size 20 --white greedy");
    terminal.sees("Blue to move").send("l11\r").sees("Yellow played");
    terminal.child.kill().unwrap();
    assert_eq!(terminal.child.wait().unwrap().signal(), Some(9));

    let mut terminal = Terminal::start(home.path(), "");
    terminal.sees("on 20x20, stopped after move 2").send("\r").sees("Greedy");
    assert_eq!(terminal.send("\x03").ends(), Some(0));
}

#[test]
fn a_long_search_can_be_cut_short_and_a_signal_restores_the_terminal() {
    let home = tempfile::tempdir().unwrap();
    let mut terminal =
        Terminal::start(home.path(), "--black search:depth=60 --white human --threads 1");
    terminal.sees("Blue thinks").send("\t").sees("Save as").send("\x1b[21~!").sees("Blue played");
    Command::new("kill").arg(terminal.child.id().to_string()).status().unwrap();
    assert_eq!(terminal.ends(), Some(-15));
}

#[test]
fn the_vt100_takes_the_row_first_and_updates_in_place() {
    let home = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::start(home.path(), "--vt100 --white human");
    terminal
        .sees("X: ROW letter")
        .send("A1\n")
        .sees("A1 would flip nothing")
        .send("e6\n")
        .sees("X played E6");
    insta::assert_snapshot!(terminal.sees("O: ROW letter").parser.screen().contents());
    assert_eq!(terminal.send("quit\n").sees("Moves: f5").ends(), Some(0));
}

#[test]
fn the_vt100_gets_only_what_it_understands() {
    for (size, is_double) in [(8, true), (10, true), (16, false), (20, false)] {
        let out =
            run(&format!("--vt100 --size {size} --black greedy --white random"), "").success();
        assert!(out.is_ascii() && (out.contains(" wins ") || out.contains("draw")));
        assert_eq!(
            (out.matches("\x1b#3").count(), out.matches("\x1b[2J").count()),
            (size * usize::from(is_double), 1)
        );
        for sequence in out.split('\x1b').skip(1) {
            let code =
                sequence.trim_start_matches(|c: char| c == '[' || c == ';' || c.is_ascii_digit());
            assert!(
                ["H", "J", "K", "#3", "#4", "#5", "#6"].iter().any(|known| code.starts_with(known)),
                "{sequence}"
            );
        }
    }
    run("--vt100 --size 26", "").fails_with(1, "26x26 needs a terminal of 80 columns and 30 rows");
}

#[test]
fn leaving_while_an_engine_thinks_lets_it_save_its_book() {
    let home = tempfile::tempdir().unwrap();
    let [engine, thinking, book] =
        ["engine", "thinking", "book"].map(|name| home.path().join(name));
    let script = r#"cd; while read c rest; do case $c in
        ping) echo pong $rest;; go) touch thinking;; quit) echo bye; sleep 0.2; touch book;; esac; done"#;
    std::fs::write(&engine, script).unwrap();
    let player = format!("--black=nboard:sh {}", engine.display());
    // On a busy machine, the engine may be so slow to answer that it is taken for deaf.
    let is_saved = (0..10).any(|_| {
        let mut terminal = Terminal::start_with(home.path(), &[&player, "--white=human"]);
        crate::wait_until(|| std::fs::remove_file(&thinking).is_ok());
        assert_eq!(terminal.send("\x11").ends(), Some(0));
        book.exists()
    });
    assert!(is_saved);
}
