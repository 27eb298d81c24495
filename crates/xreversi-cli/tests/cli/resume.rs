//! `match --resume`.

use std::fs;

use crate::folder::Folder;

const MATCH: &str = "xreversi match rated random --games 5 --json";

#[test]
fn a_file_cut_anywhere_gives_the_same_standing_and_the_same_file() {
    for name in ["games.sgf", "games.ggf", "games.pgn"] {
        let folder = Folder::new();
        let command = format!("{MATCH} --seed 3 --out {name} --resume");
        let (standing, whole) = (folder.shell(&command).success(), folder.read(name));
        let opener = &whole[..5];
        let ends = whole.match_indices(opener).map(|(at, _)| at).skip(3).chain([whole.len()]);
        let near_ends = ends.flat_map(|end| end - 4..=whole.len().min(end + 2));
        for cut in (0..whole.len()).step_by(whole.len() / 12).chain(near_ends) {
            fs::write(folder.path(name), &whole[..cut]).unwrap();
            let run = folder.shell(&format!("{command} --threads {}", 1 + cut % 3));
            // A game that lacks only its line end is whole, and is not played again.
            let is_between_games = whole[cut..].trim_start().starts_with(opener)
                || whole[cut..].trim_start().is_empty();
            assert_eq!(run.err.contains("cut short"), !is_between_games, "{name} {cut}");
            assert_eq!(run.success(), standing, "{name} {cut}");
            assert_eq!(folder.read(name), whole, "{name} {cut}");
        }
    }
}

#[test]
fn the_golden_file_of_format_1_is_resumed() {
    let (folder, golden) = (Folder::new(), include_str!("match-1.sgf"));
    fs::write(folder.path("games.sgf"), golden).unwrap();
    let command = "xreversi match rated random --size 6 --handicap black:3 --depth 2 --clock 60s \
        --games 6 --out games.sgf --resume --json";
    let standing = folder.shell(command).object();
    assert_eq!((&standing["games"], &standing["seed"]), (&6.into(), &7.into()));
    let added = folder.read("games.sgf").strip_prefix(golden).unwrap().matches("(;GM[2]").count();
    assert_eq!(added, 2);
}

#[test]
fn the_file_gives_the_seed_and_a_test_goes_on_to_the_same_verdict() {
    let folder = Folder::new();
    let command =
        "xreversi match rated random --opening original-random --size 6 --sprt 0,80 --json";
    let unbroken = folder.shell(&format!("{command} --seed 9")).object();
    assert_eq!(unbroken["verdict"], "H1");
    folder.shell(&format!("{command} --seed 9 --games 3 --out games")).success();
    for _ in 0..2 {
        assert_eq!(folder.shell(&format!("{command} --out games --resume")).object(), unbroken);
        assert_eq!(unbroken["games"], folder.read("games").matches("(;GM[2]").count());
    }
}

#[test]
fn forfeits_and_awkward_names_come_back() {
    for name in ["games.sgf", "games.ggf", "games.pgn"] {
        let folder = Folder::new();
        let engine = r#"while read -r line; do case $line in *genmove*) exit;; *) echo '= '; echo;; esac; done"#;
        fs::write(folder.path("engine"), engine).unwrap();
        let command = format!(
            r#"xreversi match greedy 'gtp:sh engine "[x]);)"' --seed 1 --json --out {name} --games"#
        );
        let (unbroken, whole) = (folder.shell(&format!("{command} 4")).object(), folder.read(name));
        assert_eq!(unbroken["forfeits"], 4);
        fs::write(folder.path(name), &whole[..whole.len() - 8]).unwrap();
        assert_eq!(folder.shell(&format!("{command} 4 --resume")).object(), unbroken);
        assert_eq!(folder.read(name), whole);
    }
}

#[test]
fn the_file_of_another_match_is_refused_and_left_alone() {
    let folder = Folder::new();
    folder.shell(&format!("{MATCH} --seed 3 --out games; printf '(;GM' >>games")).success();
    let before = folder.read("games");
    for (rest, cause) in [
        ("random rated", "game 1: it is from another match, of rated against random"),
        ("rated greedy", "of rated against random"),
        ("rated random --size 6", "size=8"),
        ("rated random --seed 4", r#"with "seed=3" where this has "seed=4""#),
        ("rated random --random-moves 4", "random_moves=8"),
        ("rated random --balanced", "balanced=true"),
        ("rated random --time 1s", "time=1s"),
        ("rated random --game f5", "other starts"),
        ("rated random --games 4", "game 5: the match has only 4 games"),
    ] {
        let run = folder.shell(&format!("xreversi match {rest} --out games --resume"));
        run.fails_with(1, cause);
        assert!(run.err.contains("cannot resume from games: ") && folder.read("games") == before);
    }
}

#[test]
fn what_is_no_match_file_is_refused_and_left_alone() {
    let folder = Folder::new();
    folder.shell(&format!("{MATCH} --seed 3 --out games")).success();
    let games = folder.read("games");
    let (last_move, _) = games.rsplit_once(';').unwrap();
    for (name, text, cause) in [
        ("notes", "my notes", "does not hold games of this match"),
        ("old", "(;GM[2];B[fe])", "not from a match"),
        ("cut", "(;GM[2];B[fe", "does not hold games of this match"),
        ("old.pgn", "[Event \"Open\"]\n\n1. f5 d6 *", "not from a match"),
        ("renamed.ggf", &games, "does not hold games of this match, as ggf"),
        ("added", &format!("{games}my notes"), "what follows game 5"),
        ("illegal", &format!("{last_move};B[dd])"), "game 5: "),
        ("short", &format!("{})", last_move.replace("RE[", "C[")), "neither over nor forfeited"),
        ("games.txt", "f5\n", "does not keep the players"),
    ] {
        fs::write(folder.path(name), text).unwrap();
        folder.shell(&format!("{MATCH} --out {name} --resume")).fails_with(1, cause);
        assert_eq!(folder.read(name), text);
    }
    for out in ["-", "/dev/null"] {
        folder.shell(&format!("{MATCH} --out {out} --resume")).fails_with(1, "not a plain file");
    }
    folder.shell(&format!("{MATCH} --resume")).fails_with(2, "--out");
}

const SEARCHES: &str = "xreversi match search:depth=1 level:1 --size 6 --seed 1 --json --out m.sgf";

#[test]
fn the_book_and_the_table_belong_to_the_match() {
    let folder = Folder::new();
    let books = "for n in 3 4; do xreversi book build $n --size 6 --depth 1 --positions $n; done";
    folder.shell(&format!("{books}; {SEARCHES} --games 2 --book 3; cp 3 same")).success();
    let before = folder.read("m.sgf");
    for (options, cause) in [
        ("", "another book"),
        ("--book 4 --force", "another book"),
        ("--book none", "another book"),
        ("--book 3 --table 1", "table=64"),
    ] {
        folder.shell(&format!("{SEARCHES} --games 4 --resume {options}")).fails_with(1, cause);
        assert_eq!(folder.read("m.sgf"), before);
    }
    assert_eq!(
        folder.shell(&format!("{SEARCHES} --games 4 --resume --book same")).object()["games"],
        4
    );
}

#[test]
fn a_match_of_another_engine_opens_whole_and_goes_on_only_by_force() {
    let folder = Folder::new();
    let standing = folder.shell(&format!("{SEARCHES} --games 2")).object();
    let ours = folder.read("m.sgf");
    let event = &ours[ours.find("format 2").unwrap()..];
    let event = &event[..event.find(']').unwrap()];
    let starts = &event[event.find("starts=").unwrap() + 7..][..16];
    let format_1 =
        format!("format 1, 6x6, seed 1, 6 random moves, not balanced, no limits, starts {starts}");
    for older in [ours.replace("engine=", "engine=0.0."), ours.replace(event, &format_1)] {
        // A kill has cut its third game short.
        let older = format!("{older}{}", &older[..130]);
        fs::write(folder.path("m.sgf"), &older).unwrap();
        folder.shell(&format!("{SEARCHES} --games 4 --resume")).fails_with(1, "add --force");
        assert_eq!(folder.read("m.sgf"), older);
        assert_eq!(folder.shell(&format!("{SEARCHES} --games 2 --resume")).object(), standing);
        assert_eq!(
            folder.shell(&format!("{SEARCHES} --games 4 --resume --force")).object()["games"],
            4
        );
        assert_eq!(folder.shell(&format!("{SEARCHES} --games 6 --resume")).object()["games"], 6);
    }
}

#[test]
fn the_golden_file_of_format_2_is_resumed() {
    let (folder, golden) = (Folder::new(), include_str!("match-2.sgf"));
    fs::write(folder.path("games.sgf"), golden).unwrap();
    let command = "xreversi match search:depth=1 level:7 --depth 1 --book none --table 2 --games 4 \
        --out games.sgf --resume --force --json";
    assert_eq!(folder.shell(command).object()["games"], 4);
    assert!(folder.read("games.sgf").starts_with(golden));
}
