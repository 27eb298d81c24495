//! Listing, searching and exploring many games.

use xreversi_core::{BoardSize, Color, Game, Move, Opening, Position, Symmetry};
use xreversi_formats::{Collection, Explorer, Reader, Record, Summary};

use crate::{BEFORE_A_PASS, read_one};

fn collection(text: &str) -> Collection {
    Collection::read(Reader::new(text.as_bytes())).unwrap()
}

fn rows(explorer: &Explorer) -> Vec<String> {
    let row = |it: &xreversi_formats::MoveStats| {
        format!("{} {} +{} ={} -{}", it.played, it.games, it.black_wins, it.draws, it.white_wins)
    };
    explorer.moves().iter().map(row).collect()
}

fn position(moves: &str) -> Position {
    moves.parse::<Game>().unwrap().position()
}

#[test]
fn games_are_found_in_any_mirror_image_and_order_of_moves() {
    let games = collection(
        "[Result \"1-0\"] f5 d6 c3 d3 c4 f4\n[Result \"0-1\"] f5 d6 c4 d3 c3 f4\n\
         [Result \"1/2-1/2\"] d3 c5 f6 f5 e6 f7\n[Event \"\"] f5 d6 c3 d3 c4 f4\n\
         [Event \"\"] f5 d6 c3 d3 c4\n[Result \"1-0\"] f5 f6",
    );
    let tiger = games.explore(position("f5d6c3d3c4"));
    assert_eq!(tiger.games(), [1, 2, 3, 4, 5]);
    assert_eq!(rows(&tiger), ["f4 3 +1 =0 -1", "b3 1 +0 =1 -0"]);
    assert_eq!(rows(&games.explore(position("d3c5f6f5e6"))), ["e3 3 +1 =0 -1", "f7 1 +0 =1 -0"]);
    assert_eq!(rows(&games.explore(position(""))), ["f5 6 +2 =1 -1"]);
    assert_eq!(tiger.moves()[0].score(Color::White), Some(0.5));
}

#[test]
fn a_pass_is_a_move_and_the_position_after_it_is_found_too() {
    let games = collection(&format!("{BEFORE_A_PASS}c1"));
    let before = position(BEFORE_A_PASS);
    assert_eq!(rows(&games.explore(before)), ["pass 1 +0 =0 -0"]);
    assert_eq!(rows(&games.explore(before.after(Move::Pass).unwrap())), ["c1 1 +0 =0 -0"]);
}

#[test]
fn the_explorer_agrees_with_comparing_every_position_of_every_game() {
    let (mut picks, mut records) = (1u64, Vec::new());
    for number in 0..120 {
        let opening = if number % 5 == 0 { Opening::Original } else { Opening::Modern };
        let mut game =
            Game::new(BoardSize::new([4, 4, 4, 6, 12][number % 7 % 5]).unwrap(), opening);
        while game.to_move().is_some() && game.moves().len() < 16 {
            picks = picks.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            let moves = game.position().legal_moves();
            game.play(moves.iter().nth((picks >> 33) as usize % moves.len()).unwrap()).unwrap();
        }
        records.push(Record::new(game));
    }
    let games = Collection::read(records.iter().cloned().map(Ok)).unwrap();
    let positions = |record: &Record| -> Vec<_> {
        record.game().history().map(|(at, _)| at).chain([record.game().position()]).collect()
    };
    let keys: Vec<Vec<_>> = records
        .iter()
        .map(|it| positions(it).iter().map(|at| at.canonical().0).collect())
        .collect();
    for (number, asked) in records.iter().take(30).flat_map(positions).enumerate() {
        let asked = asked.transformed(Symmetry::ALL[number % 8]);
        let key = asked.canonical().0;
        let reaching = || (1..).zip(&keys).filter(|(_, keys)| keys.contains(&key));
        let explorer = games.explore(asked);
        assert!(explorer.games().iter().copied().eq(reaching().map(|(index, _)| index)));
        for stats in explorer.moves() {
            let pair = [key, asked.after(stats.played).unwrap().canonical().0];
            let count = reaching().filter(|(_, keys)| keys.windows(2).any(|it| it == pair)).count();
            assert_eq!(stats.games, count, "{asked} {}", stats.played);
        }
    }
}

#[test]
fn each_game_comes_back_whole_under_its_number() {
    let text = "(;GM[2]PB[Ann]PW[Bob]EV[Open]PC[Paris]DT[2004-09-18]RE[W+R];B[fe])\n(;GM[2];B[aa])\n\
                (;GM[2](;B[fe]C[a])(;B[dc]))\n(;GM[2]XRH[white:5]XRU[f5])\n(;GM[2]SZ[10];B[gf])";
    let games = collection(text);
    for (index, read) in (1..).zip(Reader::new(text.as_bytes())) {
        assert_eq!(games.record(index).map(|it| it.to_sgf()), read.ok().map(|it| it.to_sgf()));
    }
    assert_eq!((games.damaged(), games.first_damage().unwrap().game()), (1, Some(2)));
    assert!(Collection::read(Reader::new(&b"f5a1"[..])).unwrap_err().illegal_move().is_some());
    assert!(collection("f5\nd3\n").push(2, Record::default()).is_err());
}

#[test]
fn a_search_takes_players_events_and_years_however_they_are_spelled() {
    let record = read_one("(;GM[2]CA[UTF-8]PB[Zoé Ames]PW[ＢＯＢ]EV[Open]DT[1095508478];B[fe])");
    let summary = Summary::new(1, &record);
    for (query, is_found) in [
        ("", true),
        ("ZOE bob", true),
        ("ames  zoé", true),
        ("open 2004", true),
        ("2005", false),
        ("amesbob", false),
    ] {
        assert_eq!(summary.matches(query), is_found, "{query}");
    }
    assert_eq!(Summary::new(1, &read_one("c4c5f6d3c2c3c6d2d1")).score(), "13-0");
}

#[test]
fn a_search_needs_no_special_letters() {
    let summary = xreversi_formats::Summary::new(
        1,
        &"(;GM[2]PB[Søren Weiß]PW[Łukasz 代]EV[Аня])".parse().unwrap(),
    );
    assert!(
        ["soren", "SØREN weiss", "lukasz", "代", "аня"].iter().all(|query| summary.matches(query))
    );
    assert!(!summary.matches("带"));
}
