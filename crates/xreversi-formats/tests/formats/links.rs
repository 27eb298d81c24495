//! Our own links.

use xreversi_core::{Color, Game, Handicap, Opening, S10};
use xreversi_formats::{Ending, Invitation, Link, Record, Verdict};

use crate::{read, read_one, refused};

#[test]
fn the_links_of_version_1_open() {
    let [bare, whole] = include_str!("link-1.txt").lines().collect::<Vec<_>>()[..] else {
        panic!()
    };
    assert_eq!(read_one(bare).game(), Game::from_transcript("g6e7", S10).unwrap());
    assert_eq!(read_one(whole).to_sgf(), read_one(include_str!("saved-2-tree.sgf")).to_sgf());
}

#[test]
fn a_link_keeps_all_of_a_record() {
    let saved = [include_str!("saved-1-simulated.sgf"), include_str!("saved-2-placements.sgf")];
    let new = [Opening::Modern, Opening::Original].map(|it| Record::new(Game::new(S10, it)));
    for record in saved.map(read_one).into_iter().chain(new) {
        let link = record.to_link();
        assert!(link.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"#=&%".contains(&byte)));
        for text in [link.clone(), format!("Look (at https://example.org/f5d6/{link}).")] {
            assert_eq!(read_one(text).to_sgf(), record.to_sgf());
        }
    }
}

#[test]
fn links_stand_among_other_games() {
    assert_eq!(read("f5\n#xreversi=1&size=4&moves=b1\nd3c3"), ["f5", "b1", "d3c3"]);
}

#[test]
fn a_link_in_a_comment_or_after_moves_is_a_remark() {
    let link = "https://example.org/#xreversi=1&size=8&moves=d3";
    assert_eq!(read(format!("// as in {link}\nf5d6 // not {link}\n")), ["f5d6"]);
    assert_eq!(read("f5d6c3 #xreversi=1&size=8&moves=d3"), ["f5d6c3"]);
}

#[test]
fn a_bad_link_is_refused() {
    refused("#xreversi=3&size=8&moves=f5", "version");
    refused("#xreversi=1&size=8", "cut short");
    refused("#xreversi=1&sgf=", "cut short");
    refused("#xreversi=1&size=7&moves=f5", "7");
    refused("#xreversi=1&size=8&moves=f5a1", "a1");
    refused("#xreversi=1&size=8&moves=f5 #xreversi=1&size=8&moves=d3", "more than one");
    let whole = read_one(include_str!("saved-2-tree.sgf")).to_link();
    for end in "#xreversi=".len()..whole.len() {
        assert!(whole[..end].parse::<Record>().is_err(), "{}", &whole[..end]);
    }
}

#[test]
fn the_links_of_version_2_open() {
    let texts: Vec<_> = include_str!("link-2.txt").lines().collect();
    let [friend, puzzle] = [0, 1].map(|at| texts[at].parse::<Link>().unwrap());
    let (record, game) = (&friend.record, friend.record.game());
    assert_eq!(friend.invitation, Some(Invitation { game: 0x1f2e, color: Color::White }));
    assert_eq!(Color::ALL.map(|it| record.player(it)), [Some("Zoé & Ann"), Some("Bob")]);
    assert_eq!((game.handicap(), game.dealt()), (Some(Handicap::must_win_by(Color::Black, 3)), 2));
    assert_eq!(record.result(), Some(Verdict::win(Color::White, Ending::Resignation)));
    assert!(puzzle.is_puzzle && puzzle.shown == Some(vec!["g6".parse().unwrap()]));
    assert_eq!([friend.to_string(), puzzle.to_string()], texts[..]);
    assert_eq!(read_one(format!("Your move: https://example.org/{friend}.")), *record);
}

#[test]
fn a_link_opens_at_any_node_of_its_record() {
    let record = read_one(include_str!("saved-2-tree.sgf"));
    for node in record.nodes() {
        let mut link = Link::new(record.clone());
        link.shown = Some(node.line());
        assert_eq!(link.to_string().parse::<Link>().unwrap().shown, link.shown);
    }
}

#[test]
fn a_friends_link_that_is_cut_or_changed_is_refused() {
    let whole = include_str!("link-2.txt").lines().next().unwrap();
    for end in 0..whole.len() {
        assert!(whole[..end].parse::<Link>().is_err(), "{}", &whole[..end]);
    }
    for fields in
        ["at=9", "at=0&at=1", "colour=red", "handicap=99-black", "friend=x-white", "puzzle"]
    {
        refused(format!("#xreversi=2&{fields}&size=8&moves=f5"), "has been changed");
    }
}
