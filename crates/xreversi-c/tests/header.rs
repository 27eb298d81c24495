//! The header is what cbindgen makes of the source.

use std::path::Path;
use std::{env, fs};

#[test]
fn the_header_is_current() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new().with_config(config).with_src(root.join("src/lib.rs"));
    let (mut made, path) = (Vec::new(), root.join("include/xreversi.h"));
    builder.generate().unwrap().write(&mut made);
    if env::var_os("XREVERSI_UPDATE").is_some() {
        fs::write(&path, &made).unwrap();
    }
    assert!(fs::read(path).unwrap() == made, "run this test again with XREVERSI_UPDATE=1");
}
