//! Lists the README and every page of the manual, so that their Rust samples are doc tests.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=docs");
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut pages = vec![root.join("README.md")];
    for entry in fs::read_dir(root.join("docs"))? {
        pages.push(entry?.path());
    }
    pages.retain(|page| page.extension().is_some_and(|it| it == "md"));
    pages.sort();

    let module = |page: &PathBuf| {
        let stem = page.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        let name = stem.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        format!("#[doc = include_str!({page:?})]\nmod page_{name} {{}}\n")
    };
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it for a build script"));
    fs::write(out.join("pages.rs"), pages.iter().map(module).collect::<String>())
}
