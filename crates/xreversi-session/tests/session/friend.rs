//! A game between two sessions, by links.

use xreversi_core::{Color, Handicap, S4};
use xreversi_formats::Link;
use xreversi_session::Action::{Answer, Hint, OpenLink, Play, Undo};
use xreversi_session::PlayAction::{Invite, NewGame, Resign, Sent};
use xreversi_session::messages::Narrator;
use xreversi_session::{Delivery, Event, Question, Refusal, Setup, friend_game_id};

use crate::front_end::{FrontEnd, against_greedy};

fn invite(setup: Setup) -> [FrontEnd; 2] {
    let mut ann = FrontEnd::new(setup);
    ann.act(Invite(Color::Black, ["Ann".into(), "Bob".into()]));
    [ann, FrontEnd::new(against_greedy())]
}

fn send(from: &mut FrontEnd) -> String {
    let link = from.session.link_for_friend().unwrap().to_string();
    from.act(Sent);
    link
}

#[track_caller]
fn open(to: &mut FrontEnd, link: &str) -> Delivery {
    let link: Link = link.parse().unwrap();
    let kept = to.kept.iter().find(|it| it.card.id == friend_game_id(link.invitation.unwrap()));
    let kept = kept.map(|entry| Box::new(entry.record().unwrap()));
    to.session.mark_saved();
    to.act(OpenLink(Box::new(link), kept)).wait(10);
    let delivered = |it: &Event| if let Event::Delivered(it) = it { Some(*it) } else { None };
    to.events.iter().rev().find_map(delivered).unwrap()
}

fn state(it: &FrontEnd) -> String {
    Narrator::new(&it.session).state().to_string()
}

#[test]
fn a_whole_game_updates_one_kept_game_on_each_side() {
    let mut both = invite(Setup::new(1).size(S4).handicap(Handicap::wins_ties(Color::White)));
    for turn in 0.. {
        let [mover, other] = both.get_disjoint_mut([turn % 2, 1 - turn % 2]).unwrap();
        while mover.session.awaits_person() {
            assert_eq!(state(mover), "Your move");
            let m = mover.session.game().position().legal_moves().into_iter().next().unwrap();
            mover.act(Play(m));
        }
        let link = send(mover);
        // The friend has played something else meanwhile.
        other.session.mark_saved();
        other.act(NewGame);
        assert_eq!(
            open(other, &link),
            if turn == 0 { Delivery::Invitation } else { Delivery::Move }
        );
        assert_eq!((other.session.game(), other.kept.len()), (mover.session.game(), 1));
        if other.session.is_over() {
            break;
        }
    }
    let mut results = both.each_ref().map(|it| state(it)[..7].to_owned());
    results.sort();
    assert_eq!(results, ["You los", "You won"]);
    assert_eq!(both[1].kept[0].card.players, [Some("Ann".into()), Some("Bob".into())]);
}

#[test]
fn nobody_moves_for_the_friend_or_takes_back_what_was_sent() {
    let [mut ann, mut bob] = invite(against_greedy());
    assert!(ann.session.link_for_friend().is_none() && !ann.session.is_enabled(&Hint));
    let link = send(ann.play("c4").act(Undo).play("f5").wait(9000));
    assert_eq!(ann.session.act(Play("d6".parse().unwrap())), Err(Refusal::FriendsTurn));
    assert!(!ann.session.is_enabled(&Undo) && state(&ann) == "Bob to move");
    open(&mut bob, &link);
    let mut bob = bob.wait(9000).restarted();
    assert_eq!((bob.wait(9000).shown(), state(&bob)), ("f5".into(), "Your move".into()));
    assert!(bob.session.link().record.property("XRI").is_none());
}

#[test]
fn a_link_that_is_old_repeated_or_changed_destroys_nothing() {
    let [mut ann, mut bob] = invite(against_greedy());
    let first = send(ann.play("f5"));
    open(&mut bob, &first);
    let reply = send(bob.play("d6"));
    assert_eq!(
        [open(&mut ann, &reply), open(&mut ann, &reply)],
        [Delivery::Move, Delivery::Repeated]
    );
    let second = send(ann.play("c3"));
    let longer = reply.replace("length=4", "length=10").replace("f5d6", "f5d6c3d3c4");
    let (other_rules, changed) =
        (reply.replace("size=", "handicap=9-black&size="), reply.replace("f5d6", "f5f6"));
    for (link, delivery) in [
        (&reply, Delivery::Old),
        (&second, Delivery::Own),
        (&other_rules, Delivery::Incompatible),
        (&longer, Delivery::Diverged),
        (&changed, Delivery::Diverged),
    ] {
        assert_eq!(open(&mut ann, link), delivery);
        if ann.session.question() == Some(Question::Diverged) {
            ann.act(Answer(false));
        }
        assert_eq!(
            (ann.kept.len(), ann.kept[0].card.placements, ann.shown()),
            (1, 3, "f5 d6 c3".into())
        );
    }
    open(&mut ann, &changed);
    assert_eq!(
        (ann.act(Answer(true)).shown(), ann.saved_after("f5 d6").len()),
        ("f5 f6".into(), 1)
    );
    assert_eq!(ann.kept.len(), 1);
}

#[test]
fn either_side_resigns_in_or_out_of_turn() {
    for is_answered in [false, true] {
        let [mut ann, mut bob] = invite(against_greedy());
        open(&mut bob, &send(ann.play("f5")));
        if is_answered {
            bob.play("d6");
        }
        let link = send(ann.act(Resign).act(Answer(true)));
        assert_eq!(open(&mut bob, &link), Delivery::Resignation);
        assert_eq!(
            [state(&ann), state(&bob)],
            ["You lost on resignation", "You won on resignation"]
        );
        assert_eq!(bob.kept[0].card.placements, 1 + usize::from(is_answered));
        assert!(matches!(open(&mut bob, &link), Delivery::Repeated | Delivery::Old));
    }
}

#[test]
fn a_move_brings_a_deleted_game_back_under_its_id() {
    let [mut ann, mut bob] = invite(against_greedy());
    open(&mut bob, &send(ann.play("f5")));
    ann.act(NewGame).act(Answer(true)).kept[0].card.is_deleted = true;
    assert_eq!(open(&mut ann, &send(bob.play("d6"))), Delivery::Move);
    assert!(ann.kept.len() == 1 && !ann.kept[0].card.is_deleted);
}

#[test]
fn a_kept_game_of_format_1_keeps_its_seat() {
    let it = FrontEnd::with("(;GM[2]PB[Ann]PW[Bob]XRI[1-1f2e-white];B[fe])");
    assert_eq!(
        (it.session.side_against_friend(), state(&it)),
        (Some(Color::White), "Your move".into())
    );
}
