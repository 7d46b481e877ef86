//! Timing whole processes, and printing the results side by side.

use std::io::{Read, Seek, Write};
use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

use wait4::Wait4;

pub const PERMLOG: &str = env!("CARGO_BIN_EXE_permlog");

pub struct Measured {
    pub seconds: f64,
    pub megabytes: f64,
    pub output: String,
}

pub fn data(name: &str) -> String {
    format!("{}/tests/data/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// A file that lasts as long as the value.
pub fn scratch_file(text: &str, suffix: &str) -> (tempfile::NamedTempFile, String) {
    let mut file = tempfile::Builder::new().suffix(suffix).tempfile().unwrap();
    file.write_all(text.as_bytes()).unwrap();
    let path = file.path().display().to_string();
    (file, path)
}

/// One run, or nothing if the program is not installed.
pub fn once(program: &str, args: &[&str], input: &str) -> Option<Measured> {
    let ((stdin, _), mut stdout) = (scratch_file(input, ""), tempfile::tempfile().unwrap());
    let mut command = Command::new(program);
    command
        .args(args)
        .stdin(stdin.reopen().unwrap())
        .stdout(stdout.try_clone().unwrap())
        .stderr(std::process::Stdio::null());
    let start = Instant::now();
    let usage = command.spawn().ok()?.wait4().unwrap();
    let seconds = start.elapsed().as_secs_f64();
    assert!(usage.status.success() || program != PERMLOG, "permlog {args:?} failed");
    let mut output = String::new();
    stdout.rewind().and_then(|()| stdout.read_to_string(&mut output)).unwrap();
    Some(Measured { seconds, megabytes: usage.rusage.maxrss as f64 / 1e6, output })
}

/// The median of as many runs as fit in about three seconds, at most 21.
pub fn median(program: &str, args: &[&str], input: &str) -> Option<Measured> {
    let mut runs = vec![once(program, args, input)?];
    let more = ((3.0 / runs[0].seconds) as usize).min(20) / 2 * 2;
    runs.extend((0..more).filter_map(|_| once(program, args, input)));
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    Some(runs.swap_remove(runs.len() / 2))
}

pub fn permlog(args: &[&str]) -> Measured {
    median(PERMLOG, args, "").expect("permlog is built")
}

/// twsearch on one of its puzzle definitions, which the folder `TWSEARCH_PUZZLES` holds.
pub fn twsearch(flags: &[&str], puzzle: &str, input: &str) -> Option<Measured> {
    let program = std::env::var("TWSEARCH").unwrap_or_else(|_| "twsearch".to_owned());
    median(&program, &[&["--nowrite"], flags, &[&definition(puzzle)?]].concat(), input)
}

pub fn definition(puzzle: &str) -> Option<String> {
    let path = PathBuf::from(std::env::var_os("TWSEARCH_PUZZLES")?).join(puzzle);
    path.exists().then(|| path.display().to_string())
}

pub fn time(seconds: f64) -> String {
    if seconds < 1.0 { format!("{:.1} ms", 1e3 * seconds) } else { format!("{seconds:.2} s") }
}

pub fn header() {
    println!("| work | permlog | peer | times faster |\n|---|---|---|---|");
}

pub fn row(work: &str, ours: &Measured, peer: &str, theirs: Option<&Measured>) {
    let cell = |measured: &Measured| format!("{}, {:.0} MB", time(measured.seconds), measured.megabytes);
    match theirs {
        Some(theirs) => println!(
            "| {work} | {} | {peer} {} | {:.1} |",
            cell(ours),
            cell(theirs),
            theirs.seconds / ours.seconds
        ),
        None => println!("| {work} | {} | {peer} is missing | |", cell(ours)),
    }
}
