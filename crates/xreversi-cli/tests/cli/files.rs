//! What writing a file may and may not do to the one that was there.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::process::Command;

use crate::folder::Folder;

/// Each command that writes a file, but for the name of that, and how the file begins.
const WRITERS: [(&str, &str); 3] = [
    ("xreversi convert --game f5 --to sgf --out", "(;GM[2]"),
    ("xreversi match greedy random --games 4 --size 4 --out", "(;GM[2]"),
    ("xreversi analyze --game f5d6 --player greedy --svg", "<svg"),
];

#[test]
fn a_file_that_is_already_open_is_added_to() {
    for (writer, start) in WRITERS {
        for out in ["/dev/stdout >>", "/dev/fd/1 >>", "/dev/stderr 2>>", "/dev/fd/7 7>>", "link >>"]
        {
            let folder = Folder::new();
            folder
                .shell(&format!("ln -s /dev/stdout link; echo old >log; {writer} {out}log"))
                .success();
            let log = folder.read("log");
            assert!(log.starts_with("old\n") && log.contains(start), "{writer} {out}: {log}");
        }
    }
    // The standing follows the games, and is not written over them.
    let folder = Folder::new();
    folder.shell(&format!("{} /dev/stdout >log", WRITERS[1].0)).success();
    let log = folder.read("log");
    assert!(log.matches("(;GM[2]").count() == 4 && log.contains(")\ngreedy against"), "{log}");
}

#[test]
fn what_cannot_be_written_is_refused_before_the_work() {
    let folder = Folder::new();
    folder.shell("echo old >kept; chmod a-w kept; ln -s circle circle").success();
    for (writer, _) in WRITERS {
        for (out, cause) in [
            ("kept", "it is read-only"),
            ("circle", "it leads through too many links"),
            (".", "Is a directory"),
            ("no/folder", "No such file"),
        ] {
            let run = folder.shell(&format!("{writer} {out}"));
            run.fails_with(1, &format!("cannot write to {out}: {cause}"));
            assert_eq!(run.out, "");
        }
    }
    assert_eq!((&*folder.read("kept"), folder.names().len()), ("old\n", 2));
}

#[test]
fn links_stay_links() {
    for (writer, start) in WRITERS {
        let folder = Folder::new();
        let links = "mkdir in; ln -s ../new in/dangling; ln -s in/dangling link; \
                     echo old >short; ln short short-too; seq 9999 >long; ln long long-too";
        let all = ["link", "short", "long"].map(|out| format!("{writer} {out} --seed 1"));
        folder.shell(&format!("{links}; {}", all.join("; "))).success();
        assert!(folder.path("link").is_symlink() && folder.path("in/dangling").is_symlink());
        let new = folder.read("new");
        assert!(new.starts_with(start));
        assert_eq!([folder.read("short-too"), folder.read("long-too")], [&*new; 2]);
        assert_eq!(folder.names().len(), 7);
    }
}

#[test]
fn the_owner_the_group_and_the_mode_stay() {
    let folder = Folder::new();
    let path = folder.path("old");
    let identity = || fs::metadata(&path).map(|it| (it.uid(), it.gid(), it.mode())).unwrap();
    for (writer, start) in WRITERS {
        fs::write(&path, "old").unwrap();
        fs::set_permissions(&path, Permissions::from_mode(0o662)).unwrap();
        // Only root can give a file away.
        let _ = chown(&path, Some(1234), Some(5678));
        let before = identity();
        folder.shell(&format!("{writer} old")).success();
        assert!(identity() == before && folder.read("old").starts_with(start));
    }
    folder.shell(&format!("umask 027; {} new", WRITERS[0].0)).success();
    assert_eq!(fs::metadata(folder.path("new")).unwrap().mode() & 0o777, 0o640);
}

#[test]
fn an_input_is_not_written_over() {
    let (folder, games) = (Folder::new(), "f5d6\nf5a1\n");
    fs::write(folder.path("k"), games).unwrap();
    folder.shell("ln -s k soft; ln k hard").success();
    for input in ["k", "soft", "hard", "- <k", "/dev/stdin <k"] {
        for (command, cause) in [
            ("convert --to sgf --keep-going --out k", "would lose the games that were passed over"),
            ("convert --to sgf --index 1 >>k", "standard output: it is also the input"),
            ("convert --to sgf --index 1 --out /dev/stdout >>k", "it is also the input"),
            ("analyze --index 1 --player greedy --svg k", "k: it is also the input"),
            ("match greedy random --index 1 --out k", "k: it is also the input"),
        ] {
            folder.shell(&format!("xreversi {command} {input}")).fails_with(1, cause);
            assert_eq!(folder.read("k"), games, "{command} {input}");
        }
    }
    folder.shell("echo F5 >k; xreversi convert k --to transcript --out k").success();
    assert_eq!(folder.read("k"), "f5\n");
}

#[test]
fn a_match_that_cannot_begin_leaves_the_old_file() {
    let folder = Folder::new();
    fs::write(folder.path("old.pgn"), "old").unwrap();
    for (rest, cause) in [("gtp:./none", "cannot start"), ("random --size 10", "pgn cannot hold")] {
        folder.shell(&format!("xreversi match greedy {rest} --out old.pgn")).fails_with(1, cause);
        assert_eq!((&*folder.read("old.pgn"), folder.names().len()), ("old", 1));
    }
}

#[test]
fn a_file_that_can_grow_no_more_keeps_whole_pairs() {
    let folder = Folder::new();
    folder
        .shell("trap '' XFSZ; ulimit -f 16; xreversi match greedy random --out games")
        .fails_with(1, "cannot write to games: File too large");
    let games = folder.shell("xreversi show games --json").objects();
    assert!(games.len() >= 2 && games.len().is_multiple_of(2));
}

#[test]
fn the_graph_is_drawn_though_nobody_reads_the_rows() {
    let folder = Folder::new();
    let analyze = ["analyze", "--game", "f5d6c3", "--player", "greedy", "--seed", "1", "--svg"];
    folder.shell(&format!("xreversi {} read.svg", analyze.join(" "))).success();
    let (_, closed) = std::io::pipe().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_xreversi"));
    command.args(analyze).arg(folder.path("unread.svg")).stdout(closed);
    assert!(command.status().unwrap().success());
    assert_eq!(folder.read("unread.svg"), folder.read("read.svg"));
}
