//! The coach in a session: hints, mistakes on show, refutations, marks and links.

use xreversi_formats::{Link, Mark as Drawn};
use xreversi_session::Action::{Hint, Leave, OpenLink, Undo};
use xreversi_session::StudyAction::*;
use xreversi_session::{DrillKind, MarkKind, Mode, PlayAction};

use crate::front_end::{FrontEnd, against_greedy};

/// Black can take a8.
const CORNER: &str = "c4e3f6e6f5c5d6c6b5d7b6b3c8a7a6e7";
/// Black's b2 is an X-square.
const BLUNDER: &str = "[Black \"human\"]\n[White \"greedy\"]\nd3 c3 c4 e3 b2 a1 f4";

#[test]
fn a_mistake_is_shown_before_it_is_made_and_can_be_played_out() {
    for mode in [Mode::Replay, Mode::Study] {
        let mut it = FrontEnd::with(BLUNDER);
        let saved = it.act(KeyMoments).saved.clone();
        if mode == Mode::Study {
            it.act(Study);
        }
        let mistake = it.session.shown_mistake().unwrap().clone();
        assert_eq!((it.shown(), mistake.played().to_string()), ("d3 c3 c4 e3".into(), "b2".into()));
        assert_eq!(it.session.hint(), mistake.best().best_move().square());
        assert!(it.line().contains("b2 is next to the empty corner a1."), "{}", it.line());

        it.act(Refute).wait(60_000);
        assert!(it.shown().starts_with(&format!("d3 c3 c4 e3 b2 {}", mistake.refutation()[0])));
        assert!(!it.session.takes_moves());
        assert_eq!((it.act(Leave).session.mode(), it.shown()), (mode, "d3 c3 c4 e3".into()));
        assert_eq!(it.saved, saved);
    }
}

#[test]
fn a_hint_says_why() {
    let mut it = FrontEnd::with(CORNER);
    it.act(Hint);
    assert!(
        it.line().starts_with("Hint: a8") && it.line().ends_with("It takes a corner."),
        "{}",
        it.line()
    );
}

#[test]
fn marks_are_saved_and_taken_back() {
    let mut it = FrontEnd::with("f5");
    let [a1, b1] = ["a1", "b1"].map(|name| name.parse().unwrap());
    it.act(Study).act(Mark(a1, MarkKind::Letter)).act(Mark(b1, MarkKind::Letter));
    assert!(it.act(Mark(a1, MarkKind::Cross)).stored.contains("MA[aa]LB[ba:B]"), "{}", it.stored);
    assert!(it.act(Mark(a1, MarkKind::Cross)).session.marks().eq([&Drawn::Label(b1, "B".into())]));
    assert_eq!(it.act(Undo).session.marks().count(), 2);
}

#[test]
fn a_link_opens_at_the_move_on_show_or_as_a_puzzle() {
    let mut teacher = FrontEnd::with(BLUNDER);
    teacher.act(Show(5));
    let open = |link: Link| {
        let mut pupil = FrontEnd::new(against_greedy());
        pupil.act(OpenLink(Box::new(link.to_string().parse().unwrap()), None));
        pupil
    };
    let pupil = open(teacher.session.link());
    assert_eq!(
        (pupil.session.mode(), pupil.shown(), pupil.saved.game().placements()),
        (Mode::Study, teacher.shown(), 7)
    );

    let mut teacher = FrontEnd::with(&format!("{CORNER}a8"));
    let puzzle = teacher.act(Show(16)).session.link_to_puzzle().unwrap();
    assert!(puzzle.to_string().ends_with(CORNER));
    let mut pupil = open(puzzle);
    assert!(pupil.play("f2").line().ends_with("Try again."), "{}", pupil.line());
    let drill = pupil.play("a8").wait(5000).session.drill().unwrap();
    assert!(drill.kind() == DrillKind::Puzzle && drill.is_done());
    assert_eq!(pupil.saved.game().placements(), 0);
}

#[test]
fn the_computer_follows_a_given_line_in_any_mirror_image() {
    let mut it = FrontEnd::new(against_greedy());
    let refusal = it.session.act(PlayAction::OpeningLines("f5d6\n\nf5 a1".into())).unwrap_err();
    assert!(refusal.to_string().starts_with("line 3: "), "{refusal}");
    it.act(PlayAction::OpeningLines("f5f6e6f4g5e7\n".into()));
    for m in ["c4", "d3", "b4"] {
        it.play(m).wait(2000);
    }
    assert_eq!((it.shown(), it.settings.opening_lines.len()), ("c4 c3 d3 c5 b4 d2".into(), 1));
}
