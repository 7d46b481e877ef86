//! Solving and tabulating, against twsearch and against GAP's words.

use std::time::Duration;

use itertools::Itertools;

use crate::gap::gap;
use crate::process::{Job, Verdict, same};
use crate::race::{HEADER, data, instead_of_time, output_of, pairs, permlog, race, row, time};
use crate::solutions::{Scrambles, length};
use crate::twsearch::{self, definition, twsearch};

const FACES: [&str; 6] = ["U", "R", "F", "D", "L", "B"];

fn on_threads(threads: &str, args: &[&str]) -> Job {
    permlog(&[args, &["--no-cache", "--threads", threads]].concat())
}

fn or_else(file: &str, own: &str) -> String {
    definition(file).unwrap_or_else(|| own.to_owned())
}

fn lines(output: &str) -> Vec<&str> {
    output.lines().collect()
}

fn two_threads(two: &Job, one: &Job, check: &dyn Fn(&str) -> Verdict) {
    println!("{}", row("the same on two threads", (Some(two), check), "one thread", (Some(one), check)));
}

fn optimal_solves(work: &str, scrambles: &Scrambles, optimal: &[usize], ours: &Job, theirs: Option<Job>) {
    let line = row(
        work,
        (Some(ours), &|output| scrambles.replay_optimal(&lines(output), optimal)),
        "twsearch",
        (theirs.map(|job| job.reading(&scrambles.text)).as_ref(), &|output| {
            scrambles.replay_optimal(&twsearch::solutions(output), optimal)
        }),
    );
    println!("{line}");
}

/// permlog's table must add up to the puzzle's known number of `states`, and twsearch's must equal it.
fn distance_table(
    name: &str,
    states: u64,
    args: &[&str],
    theirs: Option<Job>,
) -> impl Fn(&str) -> Verdict + use<> {
    let ours = on_threads("1", args);
    let table = output_of(&ours);
    let counts = table.lines().map(|line| line.split_once(' ').unwrap().1.to_owned()).collect_vec();
    assert_eq!(counts.iter().map(|count| count.parse::<u64>().unwrap()).sum::<u64>(), states, "{name}");
    let check = move |output: &str| same(&lines(output), &lines(&table));
    let line = row(
        &format!("{name} distance table"),
        (Some(&ours), &check),
        "twsearch",
        (theirs.as_ref(), &|output| {
            same(&twsearch::distances(output), &counts.iter().map(String::as_str).collect_vec())
        }),
    );
    println!("{line}");
    check
}

pub fn run() {
    println!("{HEADER}");
    let scrambles = Scrambles::new("cube2", std::fs::read_to_string(data("cube2-scrambles.txt")).unwrap());
    let ours = on_threads("1", &["solve", "cube2", "--optimal", "--batch", "-"]).reading(&scrambles.text);
    let optimal = output_of(&ours).lines().map(length).collect_vec();
    let theirs = twsearch(&["--quiet", "--startprunedepth", "7", "-s"], "2x2x2-reduced.tws");
    optimal_solves("1,000 optimal 2x2x2 solves", &scrambles, &optimal, &ours, theirs);

    let _ =
        distance_table("2x2x2", 3_674_160, &["distances", "cube2"], twsearch(&["-g"], "2x2x2-reduced.tws"));
    let skewb = definition("skewb.tws");
    let args = match &skewb {
        Some(path) => vec!["distances", path, "--moves", "DFR,UBR,UFL,DBL"],
        None => vec!["distances", concat!(env!("CARGO_MANIFEST_DIR"), "/examples/skewb.plg")],
    };
    let _ = distance_table("skewb", 3_149_280, &args, twsearch(&["-g"], "skewb-reduced.tws"));
    let args = ["distances", "cube3", "--moves", "R,U"];
    let check = distance_table("3x3x3 R,U", 73_483_200, &args, twsearch(&["-g"], "3x3x3-RU-reduced.tws"));
    two_threads(&on_threads("2", &args), &on_threads("1", &args), &check);
}

/// Minutes of work, so it is a section of its own.
pub fn run_deep() {
    println!("{HEADER}");
    let table = pairs("cube3-depth14.tsv");
    let optimal: Vec<usize> = table.iter().map(|(_, length)| length.parse().unwrap()).collect();
    let puzzle = or_else("3x3x3.tws", "cube3");
    let scrambles = Scrambles::new(&puzzle, table.into_iter().map(|(scramble, _)| scramble + "\n").collect());
    let ours = |threads| {
        on_threads(threads, &["solve", &puzzle, "--optimal", "--memory", "1024", "--batch", "-"])
            .reading(&scrambles.text)
    };
    let theirs = twsearch(&["-M", "1024", "-s"], "3x3x3-rotations.tws");
    optimal_solves("ten optimal 3x3x3 solves of 14 moves", &scrambles, &optimal, &ours("1"), theirs);
    two_threads(&ours("2"), &ours("1"), &|output| scrambles.replay_optimal(&lines(output), &optimal));
}

/// A script that prints GAP's solution for each of the scrambles, in quarter turns.
fn gap_words(scrambles: &str) -> Job {
    let perms = |words: &[&str]| {
        let queries = words.iter().map(|word| format!("moves(cube3, \"{word}\")\n")).join("");
        let printed = output_of(&permlog(&[]).reading(&queries));
        // GAP has no point 0.
        printed.lines().map(|perm| perm.replace("(0 ", "(54 ").replace(' ', ",")).join(",\n")
    };
    gap().stopped_after(Duration::from_secs(600)).reading(&format!(
        "SetPrintFormattingStatus(\"*stdout*\", false);; faces := {FACES:?};;
        h := EpimorphismFromFreeGroup(Group([{}]));;
        for state in [{}] do
            for letter in LetterRepAssocWord(PreImagesRepresentative(h, state)^-1) do
                Print(faces[AbsInt(letter)]); if letter < 0 then Print(\"'\"); fi; Print(\" \");
            od;
            Print(\"\\n\");
        od; QUIT;",
        perms(&FACES),
        perms(&lines(scrambles))
    ))
}

pub fn run_short() {
    let mean =
        |output: &str| output.lines().map(length).sum::<usize>() as f64 / output.lines().count() as f64;
    let scrambles = |args: &[&str]| output_of(&permlog(&[&["scramble", "--seed", "1"], args].concat()));
    let solve = |work: &str, puzzle: &str, flags: &[&str], text: &str, gap: &Job| {
        let job = on_threads("1", &[&["solve", "--batch", "-", puzzle], flags].concat()).reading(text);
        let scrambles = Scrambles::new(puzzle, text.to_owned());
        let check = |output: &str| scrambles.replay(&lines(output));
        let (ours, theirs) = race((Some(&job), &check), (Some(gap), &check));
        let theirs = match theirs {
            Ok(run) => format!("{:.1} quarter turns, {}", mean(&run.output), time(run.seconds)),
            Err(failure) => instead_of_time(&failure),
        };
        println!("| {work} | {:.1} | {} | {theirs} |", mean(&ours.output), time(ours.seconds));
    };
    println!("| work | mean moves | time in all | GAP |\n|---|---|---|---|");
    let cubes = scrambles(&["cube3", "--count", "100"]);
    let gap = gap_words(&cubes);
    solve("100 random `cube3` states", "cube3", &[], &cubes, &gap);
    let (work, qtm) = ("the same from `3x3x3.tws`, in `qtm`", ["--metric", "qtm"]);
    match definition("3x3x3.tws") {
        Some(path) => solve(work, &path, &qtm, &cubes, &gap),
        None => solve("the same in `qtm`", "cube3", &qtm, &cubes, &gap),
    }
}
