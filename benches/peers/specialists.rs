//! The 3x3x3, against two solvers that are written for it alone.
//!
//! `MIN2PHASE` is the class path of cs0x7f/min2phase. `VCUBE` is the program `vc-optimal` of Voltara/vcube, with
//! its table 108 switched on.

use std::path::Path;

use itertools::Itertools;

use crate::process::Job;
use crate::race::{HEADER, output_of, permlog, row};
use crate::solutions::{Scrambles, length};

/// Prints min2phase's first solution of at most 21 moves for each scramble that it reads.
const MIN2PHASE_DRIVER: &str = "
import cs.min2phase.*;
import java.io.*;
public class Driver {
    public static void main(String[] args) throws IOException {
        Search.init();
        Search search = new Search();
        BufferedReader lines = new BufferedReader(new InputStreamReader(System.in));
        StringBuilder out = new StringBuilder();
        for (String line; (line = lines.readLine()) != null; )
            out.append(search.solution(Tools.fromScramble(line), 21, 100000000, 0, 0)).append('\\n');
        System.out.print(out);
    }
}";

fn scrambles(count: &str, length: &str) -> Scrambles {
    let job = permlog(&["scramble", "cube3", "--seed", "1", "--count", count, "--length", length]);
    Scrambles::new("cube3", output_of(&job))
}

/// Java would otherwise compile on a second core while it runs.
fn on_one_core(program: &str, args: &[&str]) -> Job {
    Job::new("taskset", &[&["-c", "0", program], args].concat())
}

/// The driver is compiled into `folder` beforehand, so that the race does not time that. If compiling fails, so
/// does the run.
fn min2phase(folder: &Path) -> Option<Job> {
    let classes = std::env::join_paths([std::env::var_os("MIN2PHASE")?, folder.into()]).unwrap();
    let (classes, source) = (classes.to_str().unwrap(), folder.join("Driver.java"));
    std::fs::write(&source, MIN2PHASE_DRIVER).unwrap();
    let _ = Job::new("javac", &["-cp", classes, source.to_str().unwrap()]).run(&|_| Ok(()));
    Some(on_one_core("java", &["-cp", classes, "Driver"]))
}

/// A run with no input builds its table.
fn vcube() -> Option<Job> {
    let job = Job::new(&std::env::var("VCUBE").ok()?, &["--coord=108", "--workers=1"]);
    let _ = job.run(&|_| Ok(()));
    Some(job)
}

/// vcube prints a number, a time and a length before each solution.
fn vcube_solutions(output: &str) -> Vec<&str> {
    output.lines().filter_map(|line| line.splitn(4, ' ').nth(3)).collect()
}

fn short_solves(folder: &Path) {
    let scrambles = scrambles("1000", "60");
    let solve = ["solve", "cube3", "--batch", "-", "--threads", "1", "--no-cache"];
    let ours = on_one_core(env!("CARGO_BIN_EXE_permlog"), &solve);
    let (ours, theirs) =
        (ours.reading(&scrambles.text), min2phase(folder).map(|job| job.reading(&scrambles.text)));
    let check = |output: &str| scrambles.replay(&output.lines().collect_vec());
    let mean = |job: &Job| {
        let output = job.run(&check).ok()?.output;
        Some(output.lines().map(length).sum::<usize>() as f64 / output.lines().count() as f64)
    };
    let work = format!(
        "1,000 short solves, tables included; mean {:.2} moves",
        mean(&ours).expect("permlog failed")
    );
    let peer = theirs.as_ref().and_then(mean).map_or(String::new(), |mean| format!(" ({mean:.2} moves)"));
    println!("{}", row(&work, (Some(&ours), &check), &format!("min2phase{peer}"), (theirs.as_ref(), &check)));
}

fn optimal_solves(folder: &Path) {
    let (cache, program) = (format!("XDG_CACHE_HOME={}", folder.display()), env!("CARGO_BIN_EXE_permlog"));
    let solve = ["solve", "cube3", "--optimal", "--batch", "-", "--threads", "1", "--memory", "768"];
    let (ours, theirs) = (Job::new("env", &[&[&cache, program][..], &solve].concat()), vcube());
    // The deeper batch goes first, so that its untimed run builds all of permlog's tables.
    for (count, depth) in [("5", "17"), ("10", "16")] {
        let scrambles = scrambles(count, depth);
        let (ours, theirs) =
            (ours.clone().reading(&scrambles.text), theirs.clone().map(|job| job.reading(&scrambles.text)));
        let optimal = output_of(&ours).lines().map(length).collect_vec();
        let line = row(
            &format!("{count} optimal solves of {depth}-move scrambles, tables built"),
            (Some(&ours), &|output| scrambles.replay_optimal(&output.lines().collect_vec(), &optimal)),
            "vcube",
            (theirs.as_ref(), &|output| scrambles.replay_optimal(&vcube_solutions(output), &optimal)),
        );
        println!("{line}");
    }
}

/// About ten minutes of work.
pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    println!("{HEADER}");
    short_solves(folder.path());
    optimal_solves(folder.path());
}
