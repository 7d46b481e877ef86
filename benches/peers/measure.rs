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

/// A command, and what it reads.
pub struct Job {
    program: String,
    args: Vec<String>,
    input: String,
}

impl Job {
    pub fn new(program: &str, args: &[&str]) -> Job {
        Job {
            program: program.to_owned(),
            args: args.iter().map(ToString::to_string).collect(),
            input: String::new(),
        }
    }

    pub fn reading(self, input: &str) -> Job {
        Job { input: input.to_owned(), ..self }
    }

    pub fn run(&self) -> Option<Measured> {
        once(&self.program, &self.args.iter().map(String::as_str).collect::<Vec<_>>(), &self.input)
    }
}

pub fn permlog(args: &[&str]) -> Job {
    Job::new(PERMLOG, args)
}

/// twsearch on one of its puzzle definitions, which the folder `TWSEARCH_PUZZLES` holds.
pub fn twsearch(flags: &[&str], puzzle: &str, input: &str) -> Option<Job> {
    let program = std::env::var("TWSEARCH").unwrap_or_else(|_| "twsearch".to_owned());
    Some(Job::new(&program, &[&["--nowrite"], flags, &[&definition(puzzle)?]].concat()).reading(input))
}

/// The medians of up to 21 runs of each, fewer for slow work. They take turns, so that a machine whose speed drifts is fair to both.
pub fn race(ours: &Job, theirs: Option<&Job>) -> (Measured, Option<Measured>) {
    let (start, mut runs) = (Instant::now(), [Vec::new(), Vec::new()]);
    while runs[0].len() < 21 && start.elapsed().as_secs() < if runs[0].len() < 5 { 20 } else { 6 } {
        runs[0].extend(ours.run());
        runs[1].extend(theirs.and_then(Job::run));
    }
    let [ours, theirs] = runs.map(|mut runs| {
        runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        runs.drain(runs.len() / 2..).next()
    });
    (ours.expect("permlog is built"), theirs)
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

/// Races the two, prints the result, and gives what each printed.
pub fn row(work: &str, ours: &Job, peer: &str, theirs: Option<&Job>) -> Vec<String> {
    let (ours, theirs) = race(ours, theirs);
    let shown = format!("{}, {:.0} MB", time(ours.seconds), ours.megabytes);
    match &theirs {
        Some(theirs) => println!(
            "| {work} | {shown} | {peer} {}, {:.0} MB | {:.2} |",
            time(theirs.seconds),
            theirs.megabytes,
            theirs.seconds / ours.seconds
        ),
        None => println!("| {work} | {shown} | {peer} is missing | |"),
    }
    [Some(ours), theirs].into_iter().flatten().map(|run| run.output).collect()
}
