//! A folder of a test's own, and a shell in it.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use crate::Run;

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Of all that it holds, in order.
    pub fn names(&self) -> Vec<String> {
        let name = |entry: fs::DirEntry| entry.file_name().into_string().unwrap();
        let mut names: Vec<_> = fs::read_dir(&self.0).unwrap().flatten().map(name).collect();
        names.sort();
        names
    }

    /// Runs `script`, in which `xreversi` is the binary, up to the first command that fails.
    pub fn shell(&self, script: &str) -> Run {
        let script = format!(r#"xreversi() {{ "$XREVERSI" "$@"; }}; {script}"#);
        let mut command = Command::new("sh");
        command.args(["-ec", &script]).env("XREVERSI", env!("CARGO_BIN_EXE_xreversi"));
        Run::of(command.current_dir(&self.0).output().unwrap())
    }
}
