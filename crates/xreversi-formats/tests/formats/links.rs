//! Our own links.

use xreversi_core::{Game, Opening, S10};
use xreversi_formats::Record;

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
    refused("#xreversi=2&size=8&moves=f5", "version");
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
