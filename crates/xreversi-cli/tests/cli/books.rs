//! `book add`, `book merge`, and books that do not fit.

use crate::folder::Folder;

#[test]
fn games_and_books_are_put_into_a_book() {
    let folder = Folder::new();
    let added = |command: &str| {
        let counts = folder.shell(&format!("xreversi book {command} --depth 1 --json")).object();
        ["positions", "added"].map(|key| counts[key].as_u64().unwrap())
    };
    folder
        .shell("echo '(;GM[2];B[fe](;W[df];B[cc];W[dc])(;W[ff]))' >lines; echo g6e7 >large")
        .success();
    assert_eq!(added("add a lines --plies 3"), [5, 5]);
    assert_eq!(added("add a lines"), [6, 1]);
    assert_eq!(added("add b --game f5f4e3"), [4, 4]);
    assert_eq!(added("merge a b"), [8, 2]);
    assert_eq!(added("merge new b a"), [8, 8]);
    assert_eq!(added("add ten large --size 10"), [3, 3]);
    assert_eq!(added("add ten large"), [3, 0]);
    assert_eq!(folder.shell("xreversi book show new --game f5f6 --json").objects().len(), 4);

    folder.shell("cp a before; echo f5a1 >bad").success();
    for (command, cause) in [
        ("merge a b ten", "ten: the book is for 10x10"),
        ("add a lines bad", "(a1)"),
        ("add a --game '-----OX--XO----- X'", "the book is for 8x8"),
        ("add lines a", "not an opening book"),
        ("add never bad", "(a1)"),
    ] {
        folder.shell(&format!("xreversi book {command} --depth 1")).fails_with(1, cause);
    }
    folder.shell("cmp a before; test ! -e never").success();
    assert!(
        folder.shell("xreversi book build a --positions 8").err.contains("already has 8 positions")
    );
}

#[test]
fn a_book_of_another_size_is_refused_before_any_work() {
    let folder = Folder::new();
    folder.shell("xreversi book build six --size 6 --depth 0 --positions 1").success();
    for command in [
        "best",
        "match search greedy",
        "tournament search greedy",
        "analyze --game f5",
        "play --plain",
    ] {
        let run = folder.shell(&format!("xreversi {command} --book six"));
        run.fails_with(1, "--book: the book is for 6x6, and the position is on 8x8");
        assert_eq!(run.out, "");
    }
    folder
        .shell("xreversi best --book built-in --size 6")
        .fails_with(1, "no built-in book for 6x6");
    let answer = folder.shell("echo genmove black | xreversi gtp --book six").success();
    assert!(answer.starts_with('?') && answer.contains("for 6x6"), "{answer}");
}
