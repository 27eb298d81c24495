//! Other people's records, which are not in this repository.
//!
//! `XREVERSI_GAMES=FOLDER cargo test -p xreversi-cli -- --ignored` reads them from a folder with
//! an `expected.tsv`: a file's name, then its games, placements, black discs, white discs and
//! unfinished games.

use std::path::PathBuf;

use serde_json::Value;

use crate::{run, run_args};

fn totals(games: &[Value]) -> [u64; 5] {
    let sum = |key: &str| games.iter().map(|game| game[key].as_u64().unwrap()).sum();
    let unfinished = games.iter().filter(|game| game["over"] == false).count();
    [games.len() as u64, sum("placements"), sum("black"), sum("white"), unfinished as u64]
}

#[test]
#[ignore = "needs XREVERSI_GAMES"]
fn real_records_give_their_totals() {
    let folder =
        PathBuf::from(std::env::var_os("XREVERSI_GAMES").expect("XREVERSI_GAMES names a folder"));
    let table = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let rows: Vec<_> = table.lines().skip(1).collect();
    assert!(!rows.is_empty());
    for row in rows {
        let (name, numbers) = row.split_once('\t').unwrap();
        let expected: Vec<u64> =
            numbers.split('\t').map(|number| number.parse().unwrap()).collect();
        let path = folder.join(name);
        let path = path.to_str().unwrap();
        let games = run_args(&["show", "--json", path], "").objects();
        assert_eq!(totals(&games), *expected, "{name}");

        let ggf = run_args(&["convert", "--to", "ggf", path], "").success();
        let sgf = run("convert --to sgf -", ggf.clone()).success();
        for text in [ggf, sgf] {
            let again = run("show --json -", text).objects();
            assert_eq!(totals(&again), *expected, "{name}");
            let same = |a: &Value, b: &Value| {
                ["position", "black_player", "date", "event"].iter().all(|key| a[key] == b[key])
            };
            assert!(games.iter().zip(&again).all(|(a, b)| same(a, b)), "{name}");
        }
    }
}
