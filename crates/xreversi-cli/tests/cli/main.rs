//! The binary, run as a user would run it.

#[cfg(unix)]
mod books;
mod commands;
mod convert;
#[cfg(unix)]
mod engines;
#[cfg(unix)]
mod files;
#[cfg(unix)]
mod folder;
mod matches;
mod play;
mod real_games;
#[cfg(unix)]
mod resume;
mod search;
#[cfg(target_os = "linux")]
mod signals;
#[cfg(unix)]
mod study;
#[cfg(target_os = "linux")]
mod terminal;
#[cfg(unix)]
mod work;

use std::process::Output;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;

/// What a run printed, and its status.
struct Run {
    status: i32,
    out: String,
    err: String,
}

/// Runs `xreversi` with these arguments and standard input.
fn run_args(args: &[&str], input: impl Into<Vec<u8>>) -> Run {
    Run::of(cargo_bin_cmd!("xreversi").args(args).write_stdin(input).output().unwrap())
}

/// As [`run_args`], for arguments without spaces.
fn run(args: &str, input: impl Into<Vec<u8>>) -> Run {
    run_args(&args.split_whitespace().collect::<Vec<_>>(), input)
}

/// The deadline only turns a hang into a failure.
#[cfg(unix)]
#[track_caller]
fn wait_until(is_done: impl Fn() -> bool) {
    use std::time::{Duration, Instant};

    let began = Instant::now();
    while !is_done() {
        assert!(began.elapsed() < Duration::from_secs(300));
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn column(objects: &[Value], key: &str) -> Value {
    objects.iter().map(|object| object[key].clone()).collect()
}

impl Run {
    fn of(Output { status, stdout, stderr }: Output) -> Self {
        let [out, err] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: status.code().unwrap(), out, err }
    }

    #[track_caller]
    fn success(self) -> String {
        assert_eq!(self.status, 0, "{}", self.err);
        self.out
    }

    #[track_caller]
    fn objects(self) -> Vec<Value> {
        self.success().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    fn object(self) -> Value {
        let [object] = self.objects().try_into().unwrap();
        object
    }

    #[track_caller]
    fn fails_with(&self, status: i32, cause: &str) {
        assert!(self.status == status && self.err.contains(cause), "{}: {}", self.status, self.err);
    }
}
