//! The public API of each crate, against its listing in `tests/snapshots/`.
//!
//! A listing shows in review what a change does to the API. Run the test with
//! `cargo test --features api-listing --test public_api`, and accept a change by setting
//! `INSTA_UPDATE=always`.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const CRATES: [&str; 7] = ["core", "ai", "formats", "files", "session", "protocol", "tui"];
/// The version of rustdoc's JSON that `public-api` reads. Rust 1.95 writes it.
const JSON_FORMAT: u64 = 57;
/// Traits that the compiler implements by itself, other than `Send` and `Sync`.
const NOISE: [&str; 5] = ["Freeze", "Unpin", "UnwindSafe", "StructuralPartialEq", "TrivialClone"];

/// Returns the folder that holds the JSON.
fn document() -> PathBuf {
    // A folder of its own, since build scripts run again when `RUSTC_BOOTSTRAP` changes.
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("public-api");
    let run = Command::new(env!("CARGO"))
        .args(["doc", "--locked", "--no-deps", "--all-features", "--target-dir"])
        .arg(&target)
        .args(CRATES.map(|name| format!("--package=xreversi-{name}")))
        .env("RUSTC_BOOTSTRAP", "1")
        .env("RUSTDOCFLAGS", "-Z unstable-options --output-format json")
        .output()
        .unwrap();
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
    target.join("doc")
}

/// One line for each item, without the methods that a trait brings.
fn listing(json: &Path) -> String {
    let api =
        public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build().unwrap();
    let is_trait_impl = |line: &str| line.starts_with("impl") && line.contains(" for ");
    let trait_impls: HashSet<_> =
        api.items().filter(|item| is_trait_impl(&item.to_string())).map(|item| item.id()).collect();
    let is_listed = |item: &&public_api::PublicItem| {
        let line = item.to_string();
        let is_brought = line.starts_with("pub fn")
            && item.parent_id().is_some_and(|id| trait_impls.contains(&id));
        let is_bare_impl = line.starts_with("impl") && !is_trait_impl(&line);
        !is_brought
            && !is_bare_impl
            && !NOISE.iter().any(|name| line.contains(&format!("{name} for ")))
    };
    api.items().filter(is_listed).map(|item| without_paths(&item.to_string()) + "\n").collect()
}

/// `core::option::Option<xreversi_core::color::Color>` becomes `Option<Color>`, so that moving a
/// type between private modules is no change. The paths of other crates stay, and so stand out.
fn without_paths(line: &str) -> String {
    let is_in_path = |c: char| c.is_alphanumeric() || c == '_' || c == ':';
    let shorten = |piece: &'_ str| {
        let is_known =
            ["core::", "alloc::", "std::", "xreversi_"].iter().any(|root| piece.starts_with(root));
        let mut rest = piece;
        while let Some((_, after)) =
            rest.split_once("::").filter(|_| is_known && rest.starts_with(char::is_lowercase))
        {
            rest = after;
        }
        rest.to_owned()
    };
    line.split_inclusive(|c| !is_in_path(c)).map(shorten).collect()
}

#[test]
fn the_api_is_as_listed() {
    let folder = document();
    for name in CRATES {
        let json = folder.join(format!("xreversi_{name}.json"));
        let parsed: serde_json::Value = serde_json::from_slice(&fs::read(&json).unwrap()).unwrap();
        assert_eq!(parsed["format_version"], JSON_FORMAT, "listing the API needs Rust 1.95");
        insta::assert_snapshot!(name, listing(&json));
    }
}
