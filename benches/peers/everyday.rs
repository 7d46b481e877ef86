//! The everyday jobs of puzzle solvers: lists of algorithms, steps, sliding tiles and Square-1.
//!
//! twsearch gets the table sizes and depths that were the fastest of those tried.

use std::io::Write;
use std::time::Instant;

use itertools::Itertools;
use permlog::{Point, Puzzle, Session};
use tempfile::NamedTempFile;

use crate::manhattan;
use crate::process::{Job, same};
use crate::race::{HEADER, Ratio, data, output_of, permlog, row, time};
use crate::solutions::{Scrambles, length};
use crate::twsearch::{self, definition, twsearch_on};

const CORNERS: [&str; 8] = ["URF", "UFL", "ULB", "UBR", "DFR", "DLF", "DBL", "DRB"];
const EDGES: [&str; 12] = ["UR", "UF", "UL", "UB", "DR", "DF", "DL", "DB", "FR", "FL", "BL", "BR"];

fn cold(args: &[&str], input: &str) -> Job {
    permlog(&[&["solve"], args, &["--no-cache", "--threads", "1", "--batch", "-"]].concat()).reading(input)
}

/// The 3x3x3 as a user of twsearch would define it for one job: without the pieces that `faces` never move, and with
/// those that are not wanted all alike.
fn cube_definition(faces: &[&str], is_wanted: impl Fn(&str) -> bool) -> NamedTempFile {
    let cube: Puzzle = Session::new().puzzle("cube3").unwrap();
    let sets = [("CORNERS", &CORNERS[..]), ("EDGES", &EDGES[..])].map(|(set, names)| {
        let moved = names.iter().copied().filter(|name| faces.iter().any(|face| name.contains(face)));
        (set, moved.map(|name| (name, cube.piece_points(name).unwrap())).collect_vec())
    });
    let mut text = "Name cube\n".to_owned();
    sets.iter()
        .for_each(|(set, pieces)| text += &format!("Set {set} {} {}\n", pieces.len(), pieces[0].1.len()));
    text += "Solved\n";
    for (set, pieces) in &sets {
        let wanted = pieces.iter().map(|(name, _)| *name).filter(|name| is_wanted(name)).collect_vec();
        let label = |name: &str| 1 + wanted.iter().position(|own| *own == name).unwrap_or(wanted.len());
        let twists = pieces.iter().map(|(name, _)| if is_wanted(name) { "0" } else { "?" }).join(" ");
        text += &format!("{set}\n{}\n{twists}\n", pieces.iter().map(|(name, _)| label(name)).join(" "));
    }
    for face in faces {
        let back = cube.sequence(face).unwrap().inverse().perm();
        text += &format!("End\nMoveTransformation {face}\n");
        for (set, pieces) in &sets {
            let place = |point: Point| {
                let side = |(_, points): &(&str, Vec<Point>)| points.iter().position(|&own| own == point);
                pieces.iter().enumerate().find_map(|(slot, piece)| Some((slot, side(piece)?))).unwrap()
            };
            let (sources, twists): (Vec<_>, Vec<_>) =
                pieces.iter().map(|(_, points)| place(back.image(points[0]))).unzip();
            text += &format!("{set}\n{}\n{}\n", sources.iter().join(" "), twists.iter().join(" "));
        }
    }
    let mut file = NamedTempFile::new().unwrap();
    writeln!(file, "{text}End").unwrap();
    file
}

fn lengths<'a>(solutions: impl IntoIterator<Item = &'a str>) -> Vec<usize> {
    solutions.into_iter().map(length).collect()
}

/// The cases all need 14 moves, because twsearch takes a greatest depth and not a slack.
fn last_layer() {
    let (cases, file) = (
        std::fs::read_to_string(data("last-layer-ruf.txt")).unwrap(),
        cube_definition(&["R", "U", "F"], |_| true),
    );
    let ours = cold(&["cube3", "--moves", "R,U,F", "--slack", "3"], &cases);
    let printed = output_of(&ours);
    let expected = printed.lines().sorted().collect_vec();
    let check = |found: Vec<&str>| same(&found.into_iter().sorted().collect_vec(), &expected);
    let flags = [
        "--quiet",
        "--noearlysolutions",
        "-c",
        "1000000",
        "--maxdepth",
        "17",
        "-M",
        "32",
        "--startprunedepth",
        "9",
        "-s",
    ];
    let theirs = twsearch_on(&flags, &file.path().to_string_lossy()).reading(&cases);
    let work = format!(
        "all {} solutions within 3 moves of optimal, for ten last-layer cases in R, U and F",
        expected.len()
    );
    let line = row(
        &work,
        (Some(&ours), &|output| check(output.lines().collect())),
        "twsearch",
        (Some(&theirs), &|output| check(twsearch::solutions(output))),
    );
    println!("{line}");
}

fn same_lengths(work: &str, ours: &Job, theirs: &Job) {
    let expected = lengths(output_of(ours).lines());
    let work = format!(
        "{work}, of {:.1} moves on average",
        expected.iter().sum::<usize>() as f64 / expected.len() as f64
    );
    let line = row(
        &work,
        (Some(ours), &|output| same(&lengths(output.lines()), &expected)),
        "twsearch",
        (Some(theirs), &|output| same(&lengths(twsearch::solutions(output)), &expected)),
    );
    println!("{line}");
}

fn x_crosses() {
    let scrambles =
        output_of(&permlog(&["scramble", "cube3", "--length", "30", "--count", "1000", "--seed", "1"]));
    let is_wanted = |name: &str| ["DR", "DF", "DL", "DB", "FR", "DFR"].contains(&name);
    let file = cube_definition(&["U", "R", "F", "D", "L", "B"], is_wanted);
    let theirs =
        twsearch_on(&["--quiet", "-M", "8", "--startprunedepth", "6", "-s"], &file.path().to_string_lossy())
            .reading(&scrambles);
    same_lengths(
        "1,000 optimal x-crosses",
        &cold(&["cube3", "--goal", "xcross", "--optimal"], &scrambles),
        &theirs,
    );
}

fn square_one() {
    let Some(path) = definition("squareone.tws") else {
        return println!("| Square-1 | | squareone.tws is missing | |");
    };
    let text = output_of(&permlog(&["scramble", &path, "--length", "22", "--count", "10", "--seed", "1"]));
    let (ours, scrambles) = (cold(&[&path, "--optimal"], &text), Scrambles::new(&path, text.clone()));
    scrambles.replay(&output_of(&ours).lines().collect_vec()).unwrap();
    same_lengths(
        "ten optimal Square-1 solves",
        &ours,
        &twsearch_on(&["--quiet", "-M", "16", "--startprunedepth", "10", "-s"], &path).reading(&text),
    );
}

/// `KORF100` names a file with a heading, and then an id, the tiles and the optimal length on each line.
fn fifteen_puzzle() {
    let Some(table) = std::env::var_os("KORF100").and_then(|path| std::fs::read_to_string(path).ok()) else {
        return println!("| Korf's 100 15-puzzles | | the file is missing | |");
    };
    let rows = table.lines().skip(1).filter_map(|line| line.split('\t').collect_array::<3>());
    let (states, optimal): (Vec<&str>, Vec<usize>) =
        rows.map(|[_, tiles, moves]| (tiles, moves.parse::<usize>().unwrap())).unzip();
    let ours = cold(&["sliding4x4", "--goal", &(0..16).join(" "), "--optimal"], &states.join("\n"));
    let ours = ours.run(&|output| same(&lengths(output.lines()), &optimal)).expect("permlog failed");
    let (start, tiles) = (Instant::now(), |state: &str| {
        state.split(' ').map(|tile| tile.parse().unwrap()).collect_array().unwrap()
    });
    assert_eq!(states.iter().map(|state| manhattan::distance(tiles(state))).collect_vec(), optimal);
    let theirs = start.elapsed().as_secs_f64();
    let (cost, ratio) = (
        format!("{}, {:.0} MB", time(ours.seconds), ours.megabytes),
        Ratio::cell(Ratio::of(ours.seconds, Ok(theirs))),
    );
    println!(
        "| Korf's {} 15-puzzles | {cost} | IDA* with the Manhattan distance {} | {ratio} |",
        states.len(),
        time(theirs)
    );
}

pub fn run() {
    println!("{HEADER}");
    last_layer();
    x_crosses();
    square_one();
    fifteen_puzzle();
}
