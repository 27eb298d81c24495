//! No sample of the README or the manual escapes its test by the way that it is fenced.
//!
//! Those marked `rust` are doc tests of this package, pytest runs those marked `python`, and the
//! npm package's tests run those marked `js`.

use std::fs;
use std::path::Path;

/// `rust,ignore` or `py` would be skipped in silence. Add any other language that a page needs.
const LABELS: [&str; 6] = ["rust", "python", "js", "sh", "text", "toml"];

#[test]
fn every_fence_has_a_known_label() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|page| page.extension().is_some_and(|it| it == "md"));
    for page in pages.chain([root.join("README.md")]) {
        let text = fs::read_to_string(&page).unwrap();
        let fences = text.lines().filter(|line| line.contains("```") || line.contains("~~~"));
        for opening in fences.step_by(2) {
            let label = opening.trim_start_matches(' ').strip_prefix("```");
            assert!(label.is_some_and(|it| LABELS.contains(&it)), "{page:?} has {opening:?}");
        }
    }
}
