//! The line-by-line game.

use crate::run;

fn moves_after(args: &str, typed: &str) -> String {
    let out = run(&format!("play --plain --seed 1 {args}"), typed.replace(' ', "\n")).success();
    out.lines().last().unwrap().strip_prefix("Moves: ").unwrap().into()
}

#[test]
fn a_whole_game_between_two_people() {
    let typed = "a1\nnonsense\nundo\nB1\nc1\nd1\na1\nundo\nredo\nmoves\nquit\n";
    insta::assert_snapshot!(run("play --plain --size 4 --white human --seed 1", typed).success());
}

#[test]
fn a_pass_is_announced_and_undo_crosses_it() {
    let before = "--white human --game c4c3e6b4a4a5b2";
    let out = run(&format!("play {before}"), "a3\n").success();
    assert!(out.contains("*** black has no move and passes ***"), "{out}");
    assert_eq!(moves_after(before, "a3 c1 undo undo"), "c4c3e6b4a4a5b2");
    assert_eq!(moves_after(before, "a3 c1 undo undo redo redo"), "c4c3e6b4a4a5b2a3c1");
    // Against the computer, undo goes back to the person's own move.
    assert_eq!(moves_after("--game c4c3e6b4a4a5b2a3c1", "undo"), "c4c3e6b4a4a5");
}

#[test]
fn undo_works_after_the_end() {
    let out = run("play --game c4c5f6d3c2c3c6d2", "d1\nh8\nundo\n").success();
    assert!(
        out.contains("Game over: black wins 13-0") && out.contains("the game is over"),
        "{out}"
    );
    assert!(out.ends_with("Moves: c4c5f6d3c2c3c6d2\n"), "{out}");
}

#[test]
fn a_hint_is_a_legal_move_and_plays_nothing() {
    let out = run("play --size 4 --game b1 --white human", "hint\n").success();
    assert!(
        ["a1", "c1", "a3"].iter().any(|square| out.contains(&format!("Hint: {square}"))),
        "{out}"
    );
    assert!(out.ends_with("Moves: b1\n"));
}

#[test]
fn computers_play_to_the_end_with_no_command() {
    let end =
        run("--black random --yellow greedy --size 16 --opening original --json", "").object();
    assert!(end["over"] == true && end["size"] == 16 && end["placements"].as_u64() > Some(8));
}

#[test]
fn the_toss_seats_the_players_and_the_handicap_follows() {
    // With seed 0 the first seat wins the toss, and a simulation elects to go first.
    let play = |opening, typed: &str| {
        run(&format!("play --seed 0 --handicap black:5 --opening {opening}"), typed).success()
    };
    let first = play("original", "maybe\nfirst\n");
    assert!(
        first.contains("Black (X): human. White (O): level:4.")
            && first.contains("black must win by 5"),
        "{first}"
    );
    let second = play("original", "second\n");
    assert!(
        second.contains("Black (X): level:4. White (O): human.")
            && second.contains("white must win by 5"),
        "{second}"
    );
    let simulated = play("original-random", "undo\n");
    assert!(
        simulated.contains("The placements are e4 d4 d5 e5.")
            && simulated.ends_with("Moves: e4d4d5e5\n"),
        "{simulated}"
    );
}

#[test]
fn a_line_past_the_limit_is_refused_whole() {
    for (display, moves) in [("--plain", "Moves: c4\n"), ("--vt100", "Moves: d3\n")] {
        let typed = format!("{}e6\nc4\n", " ".repeat(10_000));
        let out = run(&format!("play {display} --white human"), typed).success();
        assert!(out.contains("the limit of 4096 bytes") && out.ends_with(moves), "{out}");
    }
}
